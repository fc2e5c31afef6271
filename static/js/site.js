// Conveniences for every page, asked for with data- attributes. The pages work without them.
"use strict";

(() => {
  // A form whose answer is a download never leaves the page, so the guard must lift by itself.
  const GUARD_MS = 5000;
  const COPIED_MS = 2000;
  const WATCH_MS = 1000;

  function boxesOf(master) {
    const name = master.dataset.checkAll;
    const scope = master.closest("table, fieldset, form") ?? document;
    return [...scope.querySelectorAll("input[type=checkbox]:enabled:not([data-check-all])")]
      .filter((box) => !name || box.name === name);
  }

  document.addEventListener("change", ({ target }) => {
    if (target.type !== "checkbox") return;
    if (target.matches("[data-check-all]")) {
      for (const box of boxesOf(target)) box.checked = target.checked;
    }
    for (const master of document.querySelectorAll("[data-check-all]")) {
      const boxes = boxesOf(master);
      const ticked = boxes.filter((box) => box.checked).length;
      master.checked = ticked > 0 && ticked === boxes.length;
      master.indeterminate = ticked > 0 && ticked < boxes.length;
    }
  });

  // While capturing, so that a refusal comes before htmx and the page's own scripts.
  document.addEventListener("submit", (event) => {
    const form = event.target;
    const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
    if (form.hasAttribute("aria-busy") || (question && !window.confirm(question))) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  // The button is not disabled, because that would drop its name and value from the request.
  window.addEventListener("submit", ({ target: form, defaultPrevented }) => {
    if (defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
    form.setAttribute("aria-busy", "true");
    setTimeout(() => form.removeAttribute("aria-busy"), GUARD_MS);
  });

  window.addEventListener("pageshow", () => {
    for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
  });

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    const source = document.querySelector(button.dataset.copy);
    if (source.select) source.select();
    else window.getSelection().selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.value ?? source.textContent.trim());
    } catch {
      // Plain HTTP has no clipboard API. If this fails too, the text is at least selected.
      if (!document.execCommand("copy")) return;
    }
    if (!button.dataset.copied) return;
    button.dataset.label ??= button.textContent;
    button.setAttribute("aria-live", "polite");
    button.textContent = button.dataset.copied;
    setTimeout(() => { button.textContent = button.dataset.label; }, COPIED_MS);
  });

  // A table that scrolls sideways must be reachable with the keyboard.
  function reachScrollingTables() {
    for (const wrap of document.querySelectorAll(".table-wrap")) {
      if (wrap.scrollWidth > wrap.clientWidth) wrap.tabIndex = 0;
    }
  }
  for (const name of ["load", "resize", "htmx:afterSettle"]) {
    window.addEventListener(name, reachScrollingTables);
  }

  // Presses its button once the job at `src` has ended. It also works in HTML that is put in later.
  customElements.define("job-watch", class extends HTMLElement {
    async connectedCallback() {
      while (this.isConnected) {
        await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
        const job = await fetch(this.getAttribute("src")).then((reply) => reply.json()).catch(() => null);
        this.querySelector("[data-stuck]").hidden = !job?.is_stuck;
        if (job?.has_ended) return this.querySelector("button").click();
      }
    }
  });

  const current = document.querySelector(".section-nav [aria-current]");
  if (current) {
    const strip = current.closest("ul");
    strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
  }

  document.querySelector("form [aria-invalid=true]")?.focus();
})();
