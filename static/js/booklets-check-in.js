// Checking booklets in without leaving the page, so that no key of the next scan is lost.
import { ask, beep, keyOf } from "./entry-keys.js";

const form = document.getElementById("check-in");
const log = document.getElementById("scanned");
const box = form.elements.scan;
let turn = Promise.resolve();

form.addEventListener("submit", (event) => {
  const body = new FormData(form, event.submitter);
  if (body.has("type")) return;
  event.preventDefault();
  box.value = "";
  box.focus();
  turn = turn.then(async () => {
    const answer = await ask(form.action, { method: "POST", body });
    if (answer?.ok) log.insertAdjacentHTML("afterbegin", answer.body);
    else log.prepend(document.getElementById(answer?.signedOut ? "signed-out" : "not-sent").content.cloneNode(true));
    log.scrollTop = 0;
    if (!log.firstElementChild.matches(".success")) beep();
    if (answer?.ok) document.body.dispatchEvent(new Event("checked-in"));
  });
});

function typeLastScanned() {
  const link = log.firstElementChild?.querySelector("a");
  if (link) link.click();
  else beep();
}

// Only after a serial, or nothing: in a scanned address, a foreign layout may make a + of anything.
box.addEventListener("keydown", (event) => {
  if (!/^\d*$/.test(box.value)) return;
  const key = keyOf(event);
  if (key === "+" && !box.value) turn = turn.then(typeLastScanned);
  else if (key === "+") form.requestSubmit(form.querySelectorAll("button")[1]);
  else if (key === ".") box.value = box.value.slice(0, -1);
  else return;
  event.preventDefault();
});
