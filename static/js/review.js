// The review queue by keypad. A settled case shrinks to one line in its place, ready to be undone.
import { ask, beep, keyOf } from "./entry-keys.js";

const list = document.getElementById("cases");
const settled = [];
let turn = Promise.resolve();

function show(element) {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "nearest" });
}

function step(from, by) {
  const stops = [...list.querySelectorAll(".case, #more")]
    .filter((stop) => stop === from || !stop.matches(".settled, [aria-busy]"));
  show(stops[stops.indexOf(from) + by]);
}

async function send(form, body) {
  const answer = await ask(form.action, { method: "POST", body });
  form.ariaBusy = null;
  document.getElementById("trouble").hidden = Boolean(answer?.ok);
  let next = form;
  if (answer?.ok) {
    form.insertAdjacentHTML("afterend", answer.body);
    next = form.nextElementSibling;
    // The answer does not know the case's place in the queue, so its heading is carried over.
    next.heading = form.heading ?? form.querySelector("h2");
    if (next.heading && !next.matches(".settled")) next.querySelector("h2")?.replaceWith(next.heading);
    form.remove();
  }
  const isRefused = !answer?.ok || next.querySelector("[role=alert]");
  if (isRefused) beep();
  if (next.matches(".settled")) settled.push(next);
  if (isRefused || !next.matches(".settled")) show(next);
}

list.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const body = new FormData(form, event.submitter);
  form.ariaBusy = "true";
  if (!form.matches(".settled")) step(form, 1);
  turn = turn.then(() => send(form, body));
});

function undoLast() {
  const last = settled.findLast((form) => form.isConnected && !form.ariaBusy);
  const button = (last ?? document.querySelector(".recent"))?.querySelector("[data-undo]");
  if (!last) beep();
  // One press too many must not reach into an earlier visit unnoticed.
  if (button && (last || window.confirm(button.dataset.undo))) button.click();
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = keyOf(event);
  const here = target.closest(".case, #more");
  if (target.matches("input")) {
    if (key !== "Enter" && key !== "Escape") return;
    if (key === "Enter" && target.name === "code" && target.value) target.nextElementSibling.click();
    else show(here);
  } else if (key === "Enter" && target.matches("a, button, summary")) {
    return;
  } else if (key === "Enter" || key === "/") {
    step(here, key === "/" && here ? -1 : 1);
  } else if (!/^[\d+*.-]$/.test(key) || event.repeat) {
    return;
  } else if (key === "-") {
    turn = turn.then(undoLast);
  } else if (key === ".") {
    here?.querySelector("input:not([type=hidden])")?.focus();
  } else {
    const button = here?.querySelector(`[data-key="${key}"]`);
    if (button) button.click();
    else beep();
  }
  event.preventDefault();
});

list.querySelector(".case")?.focus({ preventScroll: true });
