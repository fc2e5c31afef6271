// The list from which a card is chosen: the likeliest first, and each card once.
import { keptSender } from "./gamelogs-kept-game.js";
import { open } from "./gamelogs-sheets.js";
import { rememberedCards } from "./gamelogs-shelf.js";
import { csrfToken } from "./gamelogs-taps.js";

const TYPING_PAUSE_MS = 300;

export const picker = document.getElementById("picker");
const search = picker.querySelector("[type=search]");

let typingTimer;

export function fill(part, cards, within = picker) {
  const inOrder = [...cards].sort((one, other) => one.name.localeCompare(other.name, "hu"));
  const buttons = inOrder.map(({ name, key, kind, phrases, shown }) => {
    const button = picker.querySelector("template").content.firstElementChild.cloneNode(true);
    button.value = button.querySelector("strong").textContent = name;
    button.querySelector("small").textContent = shown;
    button.classList.add(`kind-${kind}`);
    Object.assign(button.dataset, { key, phrases });
    return button;
  });
  within.querySelector(`[data-part=${part}] div`)?.replaceChildren(...buttons);
}

export function openPicker() {
  fill("remembered", rememberedCards());
  fill("agreed", []);
  search.value = "";
  filterCards();
  open(picker);
  picker.querySelector(".picks").scrollTop = 0;
}

export function filterCards() {
  const typed = search.value.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = typed.split(/[\s#-]+/).filter(Boolean);
  const answersOnly = "answer" in picker.dataset && !words.length;
  const listed = new Set();
  for (const button of picker.querySelectorAll(".pick")) {
    const { key, number = "" } = button.dataset;
    button.hidden = listed.has(key)
      || (answersOnly && !button.matches(".kind-trap, .kind-trick"))
      || !words.every((word) => key.includes(word) || number.startsWith(word));
    listed.add(key);
  }
  picker.querySelector("[data-unlisted]").value = search.value;
}

async function fetchCards(address, options) {
  try {
    return (await (await fetch(address, options)).json()).cards;
  } catch {
    return []; // The other cards are there without them.
  }
}

// Other clubs' cards are never listed: only a name that is typed in full brings their facts.
function offerAgreedCard(input) {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(async () => {
    const name = input.value;
    const headers = { "X-CSRFToken": csrfToken(picker.closest(".tapped")) };
    const cards = name && (await fetchCards(picker.dataset.agreed, { method: "POST", body: new URLSearchParams({ name }), headers }));
    if (input.value !== name || !input.isConnected) return;
    fill("agreed", cards || [], input.closest("dialog"));
    filterCards();
  }, TYPING_PAUSE_MS);
}

document.addEventListener("input", ({ target }) => target.matches("#picker [type=search], #card-name") && offerAgreedCard(target));
document.addEventListener("describing", ({ target }) => offerAgreedCard(target.elements.name));
search.addEventListener("input", filterCards);
search.addEventListener("keydown", ({ key }) => key === "Enter" && search.blur());
// These are the club's own, so they are asked for with the child's key and never stored.
if (keptSender()?.cards) fetchCards(keptSender().cards).then((cards) => fill("club", cards)).then(filterCards);
