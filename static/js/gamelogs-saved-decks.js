// Offers the phone's decks on a child's own page, to be saved there.
import { asSent, decks, sizeOf } from "./gamelogs-shelf.js";

const form = document.querySelector("[data-phone-decks]");
for (const deck of decks().filter(sizeOf)) {
  const item = form.querySelector("template").content.cloneNode(true);
  item.querySelector("strong").textContent = deck.name;
  item.querySelector("[data-size]").textContent = sizeOf(deck);
  item.querySelector("button").value = asSent(deck);
  form.querySelector("ul").append(item);
  form.hidden = false;
}
