// Line numbers for the box in which a log is mended. A copy of the text lies behind the box
// and wraps as it does, so a number stays beside its line.

function numberLines(form) {
  const box = form.elements.text;
  const faults = new Set(form.dataset.faults.split(" ").map((line) => box.value.split("\n")[line - 1]));
  const frame = Object.assign(document.createElement("div"), { className: "editor" });
  const copy = Object.assign(document.createElement("div"), { className: "editor-lines" });
  copy.setAttribute("aria-hidden", "true");
  box.before(frame);
  frame.append(copy, box);
  const numbers = new Set(form.dataset.faults.split(" ").map(Number));

  function draw() {
    const lines = box.value.split("\n").map((text, index) => {
      const line = Object.assign(document.createElement("div"), { textContent: text });
      line.classList.toggle("at-fault", numbers.has(index + 1) && faults.has(text));
      return line;
    });
    copy.replaceChildren(...lines);
  }

  function scrollTo(line) {
    if (line) frame.scrollTop = line.offsetTop - frame.clientHeight / 3;
  }

  box.addEventListener("input", draw);
  draw();
  scrollTo(copy.querySelector(".at-fault"));
  form.closest("details")?.addEventListener("toggle", () => scrollTo(copy.querySelector(".at-fault")));

  document.addEventListener("click", (event) => {
    const number = Number(event.target.closest("a[data-line]")?.dataset.line);
    if (!number) return;
    event.preventDefault();
    form.closest("details")?.setAttribute("open", "");
    const end = box.value.split("\n").slice(0, number).join("\n").length;
    box.focus({ preventScroll: true });
    box.setSelectionRange(end, end);
    scrollTo(copy.children[number - 1]);
    frame.scrollIntoView({ block: "nearest" });
  });
}

document.querySelectorAll(".log-form").forEach(numberLines);
