// A tournament table's result: the last land is offered, and too much land is asked about.

import { keepOffering, offerLand } from "./events-lands.js";

const form = document.querySelector("[data-result]");
const lands = [...form.querySelectorAll("[type=number]")];

function offer() {
  if (offerLand(lands)) form.dataset.confirm = form.dataset.question;
  else delete form.dataset.confirm;
}

keepOffering(lands, offer);
