// A tournament table's result: the last land is offered, and too much land is asked about.

import { isOffered, offerLand } from "./events-lands.js";

const form = document.querySelector("[data-result]");
const lands = [...form.querySelectorAll("[type=number]")];

form.addEventListener("input", ({ target }) => {
  if (!lands.includes(target)) return;
  target.classList.remove("offered");
  if (target.value === "") return;
  if (offerLand(lands)) form.dataset.confirm = form.dataset.question;
  else delete form.dataset.confirm;
});

form.addEventListener("focusin", ({ target }) => {
  if (lands.includes(target) && isOffered(target)) target.select();
});
