// The sheets that slide up, and the one in which a card is described. Back closes a sheet and
// stays on the page, and what has been said of a card outlasts both Back and a reload.
import { read, write } from "./gamelogs-kept-game.js";

const DRAFT_KEY = `vuk-draft ${location.pathname}`;

const draft = () => read("localStorage", DRAFT_KEY);
const subjectOf = (form) => form.elements.mends?.value ?? form.elements.completes?.value ?? "";
export const dropDraft = () => write("localStorage", DRAFT_KEY, null);

// The tap that leads back to a half-described card, if things stand as they did then.
export const wayToDraft = (moment) => (draft()?.moment === moment ? draft().tap : null);

export function open(dialog) {
  if (!history.state?.sheet) history.pushState({ ...history.state, sheet: true }, "");
  document.querySelector("dialog[open]")?.close();
  dialog.showModal();
}

// Opens the question that a new screen has brought. `moment` names the state that `tap` has led to.
export function ask(screen, { tap, moment }) {
  const form = screen.querySelector("form.description");
  const wasDescribed = tap.some(([name]) => name === "described");
  const wasOffered = tap.some(([name]) => name === "known") && tap.some(([name]) => name === "kind");
  if (wasOffered || (wasDescribed && !form?.querySelector(".errorlist"))) dropDraft();
  if (form) {
    if (!wasDescribed) restore(form);
    showWhatCounts(form);
    form.dispatchEvent(new Event("describing", { bubbles: true }));
    form.addEventListener("keydown", (event) => {
      // Enter only puts the keyboard away: the card is not done yet.
      if (event.key !== "Enter" || event.target.name !== "name") return;
      event.preventDefault();
      event.target.blur();
    });
    form.addEventListener("input", () => {
      showWhatCounts(form);
      write("localStorage", DRAFT_KEY, { tap, moment, subject: subjectOf(form), answers: [...new FormData(form)] });
    });
  }
  const question = screen.querySelector("[data-question]");
  if (question) open(question);
  if (form?.elements.name.value === "") form.elements.name.focus();
  screen.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
}

function restore(form) {
  const kept = draft();
  if (kept?.subject !== subjectOf(form)) return;
  const answers = new URLSearchParams(kept.answers);
  const isAnother = ![answers.get("name"), ""].includes(form.elements.name.value);
  if (isAnother && !kept.subject && !kept.tap.some(([, value]) => value === form.elements.name.value)) return;
  for (const field of form.querySelectorAll("select, input:not([type=hidden])")) {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = answers.getAll(field.name).includes(field.value);
    else field.value = answers.get(field.name) ?? "";
  }
}

function showWhatCounts(form) {
  const answers = new Set([`kind=${new FormData(form).get("kind")}`]);
  for (const field of form.querySelectorAll("[data-when]")) {
    field.hidden = !field.dataset.when.split(" ").some((answer) => answers.has(answer));
    for (const input of field.hidden ? [] : field.querySelectorAll("input:checked")) answers.add(`${input.name}=${input.value}`);
  }
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("dialog:not([data-question])") && event.clientY < target.getBoundingClientRect().top) target.close();
  const asked = target.closest("button")?.dataset ?? {};
  if ("open" in asked) open(document.getElementById(asked.open));
  if ("close" in asked) {
    if (target.closest("dialog").querySelector("form.description")) dropDraft();
    target.closest("dialog").close();
  }
});

window.addEventListener("popstate", () => document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close()));
