// Sends each tap to the site with the game so far, and shows the screen that comes back.
import * as counters from "./gamelogs-counters.js";
import { earlierGames, joined, keepEarlier, keepGame, keptGame, keptSender, putAway, read, write } from "./gamelogs-kept-game.js";
import { fill, filterCards, openPicker, picker } from "./gamelogs-picker.js";
import { ask, dropDraft, open, wayToDraft } from "./gamelogs-sheets.js";
import * as shelf from "./gamelogs-shelf.js";
import { Taps, fieldsOf } from "./gamelogs-taps.js";

// The second half of a double tap lands within this, on whatever has come under the finger.
const SLIP_MS = 500;
const AGAIN_KEY = "vuk-again";

const root = document.getElementById("scorekeeper");
const screen = document.getElementById("screen");
const who = picker.querySelector("select");
const sender = keptSender();
const taps = new Taps(root, { state: () => (game ? { log: game.log, kept: game.kept ?? "" } : {}), show });

let game = keptGame();
let seating = {};
let slipTimer;

function keep(next) {
  game = { day: today(), codes: joined(sender && [sender.code]), ...seating, ...game, ...next };
  keepGame(game);
  for (const line of root.querySelectorAll("[data-score]")) line.textContent = game.table ? counters.scoreOf(game.table) : "";
}

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

function show(html, tap) {
  const fresh = document.createRange().createContextualFragment(html);
  const pocket = fresh.querySelector("[data-pocket]")?.dataset.pocket;
  if (!pocket && game?.table) return game.counting ? showCounters() : count(counters.takeOver(game));
  const told = pocket && JSON.parse(pocket);
  // The counters' undo goes by the length of the log as they wrote it.
  if (told && !(game?.counting && game.history?.length)) keep(told);
  if (game?.counting && !game.result) return showCounters();
  if (!told) keepGame((game = null));
  shelf.learnFrom(fresh);
  put(fresh, tap);
  if (told) offerOwnPage();
  else prepareSetup();
}

function put(view, tap = []) {
  const pressed = [...screen.querySelectorAll("button")].indexOf(document.activeElement);
  const isCounting = document.activeElement.closest("[data-counters]");
  const scrolled = screen.querySelector("#adjust[open]")?.scrollTop ?? 0;
  picker.close();
  screen.replaceChildren(view);
  screen.hidden = false;
  document.getElementById("announcer").textContent = screen.querySelector("[data-news]")?.textContent ?? "";
  if (!isCounting) screen.querySelector(".has-turn, .podium")?.scrollIntoView({ block: "nearest" });
  screen.querySelector(".dock .big:enabled")?.focus({ preventScroll: true });
  ask(screen, { tap, moment: game?.log });
  screen.querySelector("#adjust")?.scrollTo(0, scrolled);
  if (isCounting) screen.querySelectorAll("button")[pressed]?.focus({ preventScroll: true });
  settle();
}

// After anything has changed under the finger.
function settle() {
  const buttons = [...screen.querySelectorAll("[data-once]")];
  for (const button of buttons) button.setAttribute("aria-disabled", "true");
  clearTimeout(slipTimer);
  slipTimer = setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), SLIP_MS);
  screen.querySelector("[data-resume]")?.toggleAttribute("hidden", !wayToDraft(game.log));
}

const showCounters = () => put(counters.draw(game));

function count(next) {
  keep(next);
  if (!game.counting) return taps.send([]);
  showCounters();
  if (game.result) taps.send([], { quiet: true });
}

function beginCounting() {
  const form = screen.querySelector(".setup form");
  const inputs = [...form.querySelectorAll(".seat-name input")].slice(0, Number(form.elements.players.value));
  const names = inputs.map((input) => input.value.trim().split(/\s+/).join(" ") || input.placeholder);
  const bad = inputs[counters.badName(names)];
  if (!bad) return count(counters.begin(names));
  bad.setCustomValidity(form.dataset.badName);
  bad.reportValidity();
  form.addEventListener("input", () => bad.setCustomValidity(""), { once: true });
}

function goOnCounting() {
  root.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
  if (!game) beginCounting();
  else if (game.counting) showCounters();
  else if (game.table) count(counters.takeOver(game));
}

function prepareSetup() {
  const form = screen.querySelector(".setup form");
  const again = read("sessionStorage", AGAIN_KEY) ?? seating;
  write("sessionStorage", AGAIN_KEY, null);
  if (again.names) form.elements.players.value = again.names.length;
  again.names?.forEach((name, seat) => { form.elements[`name${seat}`].value = name; });
  form.querySelectorAll("select").forEach((select, seat) => {
    for (const deck of shelf.decks()) select.add(new Option(`${deck.name} (${shelf.sizeOf(deck)})`, deck.id));
    select.value = shelf.deckOf(again.decks?.[seat])?.id ?? "";
    select.hidden = select.length < 2;
  });
  const waiting = screen.querySelector("[data-waiting]");
  waiting.hidden = !earlierGames().length;
  waiting.querySelector("strong").textContent = earlierGames().length;
  seatPlayers();
}

function seatPlayers() {
  const form = screen.querySelector(".setup form");
  if (!form) return;
  const decks = [...form.querySelectorAll("select")].slice(0, Number(form.elements.players.value)).map((it) => it.value);
  const warning = form.querySelector("[data-smallest]");
  warning.hidden = decks.length < 3 || !decks.some((id) => id && shelf.sizeOf(shelf.deckOf(id)) < warning.dataset.smallest);
  seating = { decks };
}

function offerOwnPage() {
  const form = screen.querySelector("[data-own-page]");
  if (!form || !sender || game.handedIn?.includes(sender.code)) return;
  form.action = sender.address;
  form.elements.text.value = game.log;
  form.elements.played_on.value = game.day;
  form.querySelector("[data-who]").textContent = sender.name;
  form.hidden = false;
}

function keepShownCards(button) {
  const { seat, name, shown } = button.dataset;
  const decks = [...(game.decks ?? [])];
  const deck = shelf.deckOf(decks[seat]) ?? { name, cards: [] };
  decks[seat] = shelf.keepDeck(shelf.withShown(deck, JSON.parse(shown)));
  keep({ decks });
  button.textContent = `✓ ${deck.name}`;
  button.disabled = true;
}

function listCardsOfPlayer() {
  const player = who.selectedOptions[0].dataset;
  fill("deck", shelf.deckOf(game.decks?.[who.value])?.cards ?? []);
  picker.toggleAttribute("data-answer", "answer" in player);
  picker.querySelector("[data-open=hide]").hidden = !("mayHide" in player);
  filterCards();
}

function pick(seat) {
  who.innerHTML = screen.querySelector("template[data-seats]").innerHTML;
  who.value = seat;
  picker.querySelector("[data-part=seen] div").innerHTML = screen.querySelector("template[data-seen]").innerHTML;
  listCardsOfPlayer();
  openPicker();
}

function download(name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([game.log], { type: "text/plain;charset=utf-8" }));
  link.download = name;
  link.click();
}

function startAfresh() {
  putAway();
  dropDraft();
  window.location.reload();
}

function resume() {
  keep({ codes: joined(game.codes, sender && [sender.code]) });
  if (game.counting) count({});
  else taps.send(wayToDraft(game.log) ?? []);
}

root.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method === "post") return;
  event.preventDefault();
  if (submitter?.hasAttribute("aria-disabled")) return;
  // A counter can be tapped as fast as a child likes. Any other second tap is a slip.
  if (taps.isBusy && !form.matches("[data-counters]")) return;
  const fields = fieldsOf(event);
  const { do: action, seat } = Object.fromEntries(fields);
  if (!game?.counting || !action) taps.send(fields);
  else if (action !== "undo") count(counters.count(game, action, seat));
  else if (game.history?.length) count(counters.undo(game));
  else taps.send(fields);
});

root.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const asked = button?.dataset ?? {};
  if ("pick" in asked) pick(asked.pick);
  if ("count" in asked) goOnCounting();
  if ("download" in asked) download(asked.download);
  if ("resume" in asked) taps.send(wayToDraft(game.log) ?? []);
  if ("shown" in asked) keepShownCards(button);
  if ("claim" in asked) keep({ claimedAt: Date.now() });
  if ("again" in asked) {
    write("sessionStorage", AGAIN_KEY, { names: game.table.players.map(({ name }) => name), decks: game.decks });
    startAfresh();
  }
  if ("newGame" in asked && (!game || game.result || window.confirm(asked.newGame))) startAfresh();
  if ("forget" in asked && window.confirm(asked.forget)) {
    keepEarlier([]);
    button.closest("[data-waiting]").hidden = true;
  }
});

root.addEventListener("change", seatPlayers);
root.addEventListener("close", settle, true);
who.addEventListener("change", listCardsOfPlayer);
// With nothing on the screen, closing the message can only mean trying again.
taps.trouble.addEventListener("close", () => screen.hidden && !taps.isBusy && taps.send([]));
document.getElementById("whose").addEventListener("close", resume);
// Another tab has played on, or started afresh.
window.addEventListener("storage", () => {
  if (keptGame()?.log === game?.log) game = keptGame();
  else window.location.reload();
});
navigator.serviceWorker?.register(root.dataset.worker).catch(() => {}); // Play works without it.
navigator.serviceWorker?.ready.then(({ active }) => active.postMessage({ language: document.documentElement.lang }));

const isAnothers = game && sender && !game.codes?.includes(sender.code);
if (game?.result && (isAnothers || game.handedIn?.includes(sender?.code))) {
  putAway();
  game = null;
}
screen.hidden = Boolean(game);
if (!game) prepareSetup();
else if (!isAnothers) resume();
else {
  keep({ codes: game.codes });
  open(document.getElementById("whose"));
}
