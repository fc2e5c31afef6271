// The list from which a card is chosen: the likeliest first, and each card once.
import { keptSender } from "./gamelogs-kept-game.js";
import { open } from "./gamelogs-sheets.js";
import { rememberedCards } from "./gamelogs-shelf.js";

export const picker = document.getElementById("picker");
const search = picker.querySelector("[type=search]");

export function fill(part, cards) {
  const buttons = cards.map(({ name, key, kind, phrases, shown }) => {
    const button = picker.querySelector("template").content.firstElementChild.cloneNode(true);
    button.value = button.querySelector("strong").textContent = name;
    button.querySelector("small").textContent = shown;
    button.classList.add(`kind-${kind}`);
    Object.assign(button.dataset, { key, phrases });
    return button;
  });
  picker.querySelector(`[data-part=${part}] div`).replaceChildren(...buttons);
}

export function openPicker() {
  fill("remembered", rememberedCards().sort((one, other) => one.name.localeCompare(other.name, "hu")));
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

// These are the club's own, so they are asked for with the child's key and never stored.
async function fetchClubmatesCards(address) {
  try {
    const response = await fetch(address);
    if (response.ok) fill("club", (await response.json()).cards);
    filterCards();
  } catch {
    // The other cards are there without them.
  }
}

search.addEventListener("input", filterCards);
search.addEventListener("keydown", ({ key }) => key === "Enter" && search.blur());
if (keptSender()?.cards) fetchClubmatesCards(keptSender().cards);
