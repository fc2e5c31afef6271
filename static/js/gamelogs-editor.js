// Line numbers for the box in which a log is mended. A copy of the text lies behind the box
// and wraps as it does, so a number stays beside its line.

function numberLines(form) {
  const box = form.elements.text;
  const checked = box.value.split("\n");
  const faults = new Set(form.dataset.faults.split(" ").map(Number));
  const frame = Object.assign(document.createElement("div"), { className: "editor" });
  const copy = Object.assign(document.createElement("div"), { className: "editor-lines" });
  copy.setAttribute("aria-hidden", "true");
  box.before(frame);
  frame.appendChild(document.createElement("div")).append(copy, box);

  function draw() {
    const lines = box.value.split("\n").map((text, index) => {
      const line = Object.assign(document.createElement("div"), { textContent: text });
      line.classList.toggle("at-fault", faults.has(index + 1) && text === checked[index]);
      return line;
    });
    copy.replaceChildren(...lines);
    box.scrollTop = 0; // It scrolled to a new last line before there was room for that.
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
