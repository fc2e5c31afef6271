// A tournament table's result: the last land is offered, and too much land is asked about.

import { isOffered, offerLand } from "./events-lands.js";

const form = document.querySelector("[data-result]");
const lands = [...form.querySelectorAll("[type=number]")];

function offer() {
  if (offerLand(lands)) form.dataset.confirm = form.dataset.question;
  else delete form.dataset.confirm;
}

form.addEventListener("input", ({ target }) => {
  if (!lands.includes(target)) return;
  target.classList.remove("offered");
  if (target.value !== "") offer();
});

// On a slow connection, a land may have been typed before this script arrived.
offer();

form.addEventListener("focusin", ({ target }) => {
  if (lands.includes(target) && isOffered(target)) target.select();
});
