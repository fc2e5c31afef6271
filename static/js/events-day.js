// A club day's page. A game goes to the outbox first, so the next one can be entered at once.

import { newKey, Outbox } from "./events-outbox.js";
import { Pad } from "./events-pad.js";

const RETRY_MS = 4000;
const REFRESH_MS = 20000;

const form = document.getElementById("recorder");
const { url, day, now, timeZone } = form.dataset;
const status = form.querySelector("[role=status]");
const texts = status.dataset;
const games = document.getElementById("games");
const outbox = new Outbox(url);
// The server's clock, since a phone's may be wrong.
const clockError = Date.parse(now) - Date.now();
let outcome = "";
let lastSent = null;
let isSending = false;

const pad = new Pad(form, tell);

// Today's page may have been left open since last week.
function dayOfPlay() {
  if (!("today" in form.dataset)) return day;
  return new Date(Date.now() + clockError).toLocaleDateString("sv-SE", { timeZone });
}

function inWords({ seats }) {
  const name = (code) => form.querySelector(`[data-code="${code}"] span`)?.textContent ?? code;
  return seats.map(({ code, land }) => `${name(code)} ${land}`).join(" – ");
}

function tell({ inputs, isOdd }) {
  const kept = outbox.games;
  const unsent = kept.filter((game) => !game.refusal).length;
  let [text, tone] = [texts.start, ""];
  if (isOdd) [text, tone] = [texts.odd, "warn"];
  else if (unsent && outcome in texts) [text, tone] = [`${texts[outcome]} ${unsent}`, "warn"];
  else if (kept.length > unsent) [text, tone] = [texts.notRecorded, "bad"];
  else if (inputs.length) text = inputs.length === 1 ? texts.more : texts.land;
  else if (unsent) text = texts.sending;
  else if (lastSent) [text, tone] = [`${texts.recorded} ${inWords(lastSent)}`, "good"];
  if (status.textContent !== text) status.textContent = text;
  status.className = tone;
}

function showOutbox() {
  const items = outbox.games.filter((game) => game.refusal || outcome in texts).map((game) => {
    const item = document.getElementById("unsent").content.firstElementChild.cloneNode(true);
    item.dataset.key = game.key;
    item.querySelector("strong").textContent = inWords(game);
    if (game.day !== day) item.querySelector("time").textContent = game.day;
    item.querySelector(".errorlist").textContent = game.refusal ?? "";
    // One that is not refused may have arrived, so discarding it here would mislead.
    item.querySelector(".actions").hidden = !game.refusal;
    return item;
  });
  const section = document.getElementById("outbox");
  const list = section.querySelector("ul");
  if (list.innerHTML !== items.map((item) => item.outerHTML).join("")) list.replaceChildren(...items);
  section.hidden = !items.length;
  form.querySelector(".sign-in").hidden = outcome !== "signedOut";
  tell(pad);
}

function showClaims() {
  const count = games.querySelectorAll("#claims li").length;
  const link = form.querySelector(".to-claims");
  link.hidden = !count;
  link.querySelector("b").textContent = count;
}

async function refresh() {
  if (document.hidden) return;
  try {
    const reply = await fetch(`${url}?day=${day}`);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const [fresh, shown] = [page, games].map((root) => root.querySelector("[data-games]"));
    if (fresh && fresh.textContent !== shown.textContent) shown.replaceWith(fresh);
    showClaims();
    // Only now is it known that the new day's page would load.
    const isIdle = !pad.inputs.length && !outbox.games.length;
    if (fresh && isIdle && dayOfPlay() !== day) location.replace(location.pathname);
  } catch {
    // The list stays as it is, and the outbox says what is missing from it.
  }
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  let game;
  let hasSent = false;
  while ((game = outbox.games.find((it) => !it.refusal))) {
    outcome = await outbox.send(game);
    if (outcome === "sent") [lastSent, hasSent] = [game, true];
    else if (outcome !== "refused") break;
  }
  if (!game) outcome = "";
  isSending = false;
  showOutbox();
  if (hasSent) refresh();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!pad.isComplete) return;
  outbox.put({ key: newKey(), day: dayOfPlay(), seats: pad.seats, at: Date.now() });
  form.reset();
  narrow("");
  showOutbox();
  sendAll();
});

document.getElementById("outbox").addEventListener("click", ({ target }) => {
  const game = outbox.games.find(({ key }) => key === target.closest("li")?.dataset.key);
  if (!game || !target.value) return;
  if (target.value === "again") outbox.put({ ...game, refusal: undefined });
  else if (window.confirm(target.dataset.question)) outbox.drop(game);
  sendAll();
});

function narrow(query) {
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  for (const name of form.querySelectorAll("[data-code]")) {
    name.hidden = !folded(name.textContent).includes(folded(query.trim()));
  }
}

form.querySelector("[type=search]")?.addEventListener("input", ({ target }) => narrow(target.value));
window.addEventListener("beforeunload", (event) => {
  if (outbox.unstored.size) event.preventDefault();
});
window.addEventListener("online", sendAll);
document.addEventListener("visibilitychange", refresh);
setInterval(sendAll, RETRY_MS);
setInterval(refresh, REFRESH_MS);
showClaims();
sendAll();
