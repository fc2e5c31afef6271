// Sends each tap to the server with the log so far, and shows the screen that comes back.
// It knows no rule of the game.
import { keepGame, keptGame, keptSender } from "./gamelogs-kept-game.js";

const PATIENCE_MS = 15000;

const root = document.getElementById("scorekeeper");
const screen = document.getElementById("screen");
const picker = document.getElementById("picker");
const search = picker.querySelector("[type=search]");
const who = picker.querySelector("select");
const trouble = document.getElementById("trouble");

let game = keptGame();
let taps = [];

function send(fields) {
  taps.push(fields);
  if (taps.length === 1) sendNext();
}

async function sendNext() {
  root.setAttribute("aria-busy", "true");
  const body = new URLSearchParams(taps[0]);
  if (game) body.set("log", game.log);
  try {
    const response = await fetch(root.dataset.url, {
      method: "POST",
      body,
      headers: { "X-CSRFToken": root.dataset.csrf },
      signal: AbortSignal.timeout?.(PATIENCE_MS),
    });
    if (!response.ok) return explain(response.status === 429 ? "busy" : "failed");
    show(await response.text());
  } catch {
    return explain("offline");
  }
  taps.shift();
  if (taps.length) sendNext();
  else root.removeAttribute("aria-busy");
}

// The tap stays in the queue until the child tries again, or closes the message.
function explain(reason) {
  const message = trouble.querySelector("p");
  message.textContent = message.dataset[reason];
  root.removeAttribute("aria-busy");
  trouble.returnValue = "";
  trouble.showModal();
}

function show(html) {
  const pressed = [...screen.querySelectorAll("button")].indexOf(document.activeElement);
  picker.close();
  screen.innerHTML = html;
  screen.hidden = false;
  const shown = screen.querySelector("[data-log]")?.dataset;
  game = shown ? { log: shown.log, result: shown.result, day: game?.day ?? today() } : null;
  keepGame(game);
  offerOwnPage();
  showFieldsOfKind();
  document.getElementById("announcer").textContent = screen.querySelector("[data-news]")?.textContent ?? "";

  if (screen.querySelector("[data-counters]")) screen.querySelectorAll("button")[pressed]?.focus({ preventScroll: true });
  else screen.querySelector(".dock .big:enabled")?.focus({ preventScroll: true });
  screen.querySelector(".has-turn, .podium")?.scrollIntoView({ block: "nearest" });
  screen.querySelector("[data-question]")?.showModal();
  screen.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
}

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

function offerOwnPage() {
  const form = screen.querySelector("[data-own-page]");
  const sender = keptSender();
  if (!form || !sender) return;
  form.action = sender.address;
  form.elements.played_on.value = game.day;
  form.querySelector("[data-who]").textContent = sender.name;
  form.hidden = false;
}

function showFieldsOfKind() {
  const kind = screen.querySelector("[name=kind]:checked")?.value;
  for (const field of screen.querySelectorAll("[data-kinds]")) {
    field.hidden = !field.dataset.kinds.split(" ").includes(kind);
  }
}

function openPicker(seat) {
  who.innerHTML = screen.querySelector("template[data-seats]").innerHTML;
  who.value = seat;
  picker.querySelector("[data-seen]").innerHTML = screen.querySelector("template[data-seen]").innerHTML;
  search.value = "";
  filterCards();
  open(picker);
  picker.querySelector(".picks").scrollTop = 0;
}

function filterCards() {
  const typed = search.value.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = typed.split(/[\s#-]+/).filter(Boolean);
  const listed = new Set();
  for (const button of picker.querySelectorAll(".pick")) {
    const { key, number } = button.dataset;
    button.hidden = listed.has(key) || !words.every((word) => key.includes(word) || number.startsWith(word));
    listed.add(key);
  }
  const player = who.selectedOptions[0].dataset;
  picker.classList.toggle("for-answer", "answer" in player && !words.length);
  picker.querySelector("[data-open=hide]").hidden = !("mayHide" in player);
  picker.querySelector("[data-unlisted]").value = search.value;
}

function open(dialog) {
  root.querySelector("dialog[open]")?.close();
  dialog.showModal();
}

function download(name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([game.log], { type: "text/plain;charset=utf-8" }));
  link.download = name;
  link.click();
}

root.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method === "post") return;
  event.preventDefault();
  // A counter can be tapped as fast as a child likes. Any other second tap is a slip.
  if (taps.length && !form.matches("[data-counters]")) return;
  send([...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])]);
});

root.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("dialog:not([data-question])") && event.clientY < target.getBoundingClientRect().top) target.close();
  const asked = target.closest("button")?.dataset ?? {};
  if ("open" in asked) open(document.getElementById(asked.open));
  if ("pick" in asked) openPicker(asked.pick);
  if ("close" in asked) target.closest("dialog").close();
  if ("retry" in asked) trouble.close("retry");
  if ("download" in asked) download(asked.download);
  if ("newGame" in asked && window.confirm(asked.newGame)) {
    keepGame(null);
    window.location.reload();
  }
});

root.addEventListener("change", showFieldsOfKind);
picker.addEventListener("input", filterCards);
search.addEventListener("keydown", ({ key }) => key === "Enter" && search.blur());
trouble.addEventListener("close", () => {
  if (trouble.returnValue === "retry" || screen.hidden) sendNext();
  else taps = [];
});
// Another tab has played on, or started afresh.
window.addEventListener("storage", () => keptGame()?.log !== game?.log && window.location.reload());

if (game) {
  screen.hidden = true;
  send([]);
}
