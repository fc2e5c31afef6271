// The name and look: a picker beside the colour's code, and links that unfold one at a time.

const code = document.querySelector("[name=colour]");
const picker = Object.assign(document.createElement("input"), { type: "color" });
picker.setAttribute("aria-label", code.closest("[data-picker-label]").dataset.pickerLabel);
code.before(picker);

function follow() {
  const digits = (code.value.trim() || code.placeholder).replace("#", "");
  const whole = digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
  if (/^[0-9a-f]{6}$/i.test(whole)) picker.value = `#${whole}`;
}
follow();
code.addEventListener("input", follow);
picker.addEventListener("input", () => (code.value = picker.value));

const isEmpty = (row) => [...row.querySelectorAll("input")].every((input) => !input.value);
const spare = [...document.querySelectorAll(".link-row")].filter(isEmpty).slice(1);
const more = document.querySelector("#add-link");
for (const row of spare) row.hidden = true;
more.hidden = !spare.length;
more.addEventListener("click", () => {
  const row = spare.shift();
  row.hidden = false;
  row.querySelector("input").focus();
  more.hidden = !spare.length;
});
