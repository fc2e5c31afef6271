// The phone's decks. The open one goes to the site with each tap, and comes back with its screen.
import { keptSender } from "./gamelogs-kept-game.js";
import { openPicker, picker } from "./gamelogs-picker.js";
import { ask, wayToDraft } from "./gamelogs-sheets.js";
import * as shelf from "./gamelogs-shelf.js";
import { Taps, fieldsOf } from "./gamelogs-taps.js";

const root = document.getElementById("decks");
const list = document.getElementById("shelf");
const screen = document.getElementById("screen");
const BLANK = { name: "", cards: [] };
const taps = new Taps(root, { state: () => ({ deck: shelf.asSent(shelf.deckOf(openId) ?? BLANK) }), show });

let openId;

function fillList(place, template, items, fill) {
  place.replaceChildren(...items.map((item) => {
    const line = template.content.firstElementChild.cloneNode(true);
    line.querySelector("strong").textContent = item.name;
    fill(line, item);
    return line;
  }));
}

function showShelf() {
  const remembered = list.querySelector("[data-remembered]");
  fillList(list.querySelector("[data-decks]"), list.querySelector("[data-deck]"), shelf.decks(), (line, deck) => {
    line.querySelector("[data-size]").textContent = shelf.sizeOf(deck);
    line.dataset.edit = deck.id;
  });
  fillList(remembered.querySelector("ul"), remembered.querySelector("template"), shelf.rememberedCards(), (line, card) => {
    line.querySelector("small").textContent = card.shown;
    line.querySelector("button").dataset.forget = card.key;
    line.classList.add(`kind-${card.kind}`);
  });
  remembered.hidden = !shelf.rememberedCards().length;
  screen.replaceChildren();
  list.hidden = false;
}

function show(html, tap) {
  const pressed = [...screen.querySelectorAll("button")].indexOf(document.activeElement);
  picker.close();
  screen.innerHTML = html;
  const shown = screen.querySelector("[data-pocket]")?.dataset;
  list.hidden = Boolean(shown);
  if (shown && !("received" in shown)) {
    shelf.learnFrom(screen);
    openId = shelf.keepDeck({ ...JSON.parse(shown.pocket), id: openId });
    history.replaceState({ ...history.state, deck: openId }, "");
    offerOwnPage();
  }
  screen.querySelectorAll("button")[pressed]?.focus({ preventScroll: true });
  ask(screen, { tap, moment: openId });
}

function offerOwnPage() {
  const form = screen.querySelector("[data-own-page]");
  const sender = keptSender();
  if (!form || !sender?.decks) return;
  form.action = sender.decks;
  form.querySelector("[data-who]").textContent = `(${sender.name})`;
  form.hidden = false;
  screen.querySelector("[data-no-page]").remove();
}

function edit(id) {
  openId = id;
  history.pushState({ deck: id }, "");
  taps.send([]);
}

// The phone's own descriptions stand, and a deck that it has already is not kept twice.
function takeReceived() {
  const { pocket, described } = screen.querySelector("[data-pocket]").dataset;
  const known = new Set(shelf.rememberedCards().map((card) => card.key));
  shelf.remember(JSON.parse(described).filter((card) => !known.has(card.key)));
  const deck = JSON.parse(pocket);
  const contents = ({ name, cards }) => JSON.stringify([name, cards.map(({ key, count }) => [key, count]).sort()]);
  edit(shelf.decks().find((it) => contents(it) === contents(deck))?.id ?? shelf.keepDeck(deck));
}

// What the address and the history say is open.
function follow() {
  const code = location.hash.slice(1);
  const id = shelf.deckOf(history.state?.deck)?.id;
  if (id && id === openId) return;
  openId = id;
  showShelf();
  if (id) taps.send(wayToDraft(id) ?? []);
  else if (code && !document.getElementById(code)) taps.send([["code", code]]);
}

root.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method === "post") {
    submitter.value = shelf.asSent(shelf.deckOf(openId));
    return;
  }
  event.preventDefault();
  if (!taps.isBusy || form.matches("[data-counters]")) taps.send(fieldsOf(event));
});

// Kept as it is typed: a tap that redrew the screen would swallow the child's next one.
root.addEventListener("input", ({ target }) => {
  if (target.name === "title") shelf.keepDeck({ ...shelf.deckOf(openId), name: target.value });
});

root.addEventListener("click", ({ target }) => {
  const asked = target.closest("button")?.dataset ?? {};
  if ("new" in asked && !taps.isBusy) edit(undefined);
  if ("edit" in asked) edit(asked.edit);
  if ("add" in asked) openPicker();
  if ("take" in asked) takeReceived();
  if ("resume" in asked) taps.send(wayToDraft(openId) ?? []);
  if ("forget" in asked) shelf.forget(asked.forget);
  if ("drop" in asked && !window.confirm(asked.drop)) return;
  if ("drop" in asked) shelf.dropDeck(openId);
  if ("forget" in asked || "drop" in asked) showShelf();
});

root.addEventListener("close", () => screen.querySelector("[data-resume]")?.toggleAttribute("hidden", !wayToDraft(openId)), true);
window.addEventListener("popstate", follow);
follow();
