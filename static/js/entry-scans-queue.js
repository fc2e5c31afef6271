// Checking scanned rows by keypad. Each row is a page of its own, and works without this too.
import { ask, beep, keyOf } from "./entry-keys.js";

const form = document.getElementById("scanned-row");
const [accept, dismiss] = ["accept", "dismiss"].map((id) => document.getElementById(id));
const all = [...(form?.querySelectorAll("input:not([type=hidden])") ?? [])];
const tickOf = (field) => form.elements[field.name?.replace("land", "conceded")];
const isDoubtful = (field) => [field, tickOf(field)].some((each) => each?.matches("[data-doubtful]"));
const figures = all.filter((field) => field.type === "text");
const stops = [...figures.filter(isDoubtful), ...figures.filter((field) => !isDoubtful(field))];

function choose(field) {
  field.focus({ preventScroll: true });
  field.select();
}

function press(key, target) {
  if (form && key === "Enter") {
    // A row cannot be accepted before its strip has been seen.
    if (form.querySelector("img").complete) form.querySelector(".button:not(.secondary, .quiet)").click();
    else beep();
  } else if (form && key === "+") {
    choose(stops[(stops.indexOf(target) + 1) % stops.length]);
  } else if (form && key === "*" && target.name?.startsWith("land")) {
    tickOf(target).click();
  } else {
    const button = document.querySelector(`[data-key="${key}"]`);
    if (button) button.click();
    else beep();
  }
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = keyOf(event);
  if (/^\d$/.test(key) && event.key !== key && figures.includes(target)) {
    // Num Lock is off.
    event.preventDefault();
    target.setRangeText(key, target.selectionStart, target.selectionEnd, "end");
    target.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (key === "Enter" ? form && !target.matches("a, button") : /^[-+*/.]$/.test(key)) {
    event.preventDefault();
    if (!event.repeat) press(key, target);
  }
});

form?.addEventListener("input", async ({ target }) => {
  // Whoever types a figure has found a game in the row.
  accept.classList.remove("secondary");
  dismiss.classList.add("secondary");
  const name = target.name.startsWith("code") && target.parentElement.querySelector("output");
  if (!name) return;
  const code = target.value;
  name.value = "";
  const answer = /^\d{6,7}$/.test(code) && (await ask(`${form.dataset.lookUp}?code=${code}`));
  if (answer?.ok && target.value === code) {
    name.value = answer.body.people.find((person) => person.code === Number(code)).name;
  }
});

// A phone's keyboard would cover the buttons.
if (form && matchMedia("(hover: hover)").matches) choose(form.querySelector("[aria-invalid=true]") ?? stops[0]);
