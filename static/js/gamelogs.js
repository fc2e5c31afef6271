// The replay's buttons, and the form that hands a game in.
import "./gamelogs-handing-in.js";

function askOnlyWhatIsNeeded() {
  const form = document.querySelector(".which-game");
  if (!form) return;
  const answers = new FormData(form);
  form.querySelector("[data-new-row]").hidden = Boolean(answers.get("row"));
  for (const code of form.querySelectorAll("[data-seat]")) {
    code.hidden = !answers.has("seat") || code.dataset.seat === answers.get("seat");
  }
}

function markReplayedLine() {
  const line = document.getElementById("moment")?.dataset.line;
  for (const item of document.querySelectorAll(".log-lines > li")) {
    item.classList.toggle("replayed", String(item.value) === line);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const slider = button.form.elements.step;
  const wanted = slider.valueAsNumber + Number(button.dataset.step);
  // A replay opens on its last step, where "on" can only mean "from the start".
  slider.valueAsNumber = wanted > Number(slider.max) ? 1 : wanted;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
});
document.addEventListener("change", askOnlyWhatIsNeeded);
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.matches(".stepper")) document.getElementById("replay-offline").hidden = detail.successful === true;
});
document.addEventListener("htmx:afterSettle", markReplayedLine);

askOnlyWhatIsNeeded();
markReplayedLine();
