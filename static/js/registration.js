// The pages work without this script; with it, they need fewer buttons.
"use strict";

(() => {
  for (const button of document.querySelectorAll("[data-without-script]")) button.remove();

  const search = document.querySelector("#id_q[hx-get]");
  search?.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });

  const form = document.querySelector("#class-list");
  if (!form) return;

  // The answer to a check must not overwrite what was typed while it was on its way.
  let typedSinceCheck = false;
  form.addEventListener("input", ({ target }) => {
    typedSinceCheck = true;
    target.closest("[data-mendable]")?.classList.add("is-edited");
  });
  form.addEventListener("htmx:beforeSwap", ({ detail }) => {
    // Nor may a sign-in page, after the session has run out, empty the list.
    if (typedSinceCheck || !detail.serverResponse.includes('id="preview"')) detail.shouldSwap = false;
  });

  function recheck() {
    typedSinceCheck = false;
    htmx.trigger("#preview", "recheck");
  }
  form.addEventListener("change", ({ target }) => {
    if (target.matches("select, [type=radio]")) recheck();
  });
  // Not while moving on within the list, whose rows would shift under the cursor.
  form.addEventListener("focusout", ({ target, relatedTarget }) => {
    const hasLeft = document.hasFocus() && !relatedTarget?.closest("form");
    if (typedSinceCheck && hasLeft && target.matches("[data-mendable] input")) recheck();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    recheck();
  });

  form.addEventListener("click", (event) => {
    if (!event.target.matches("[data-next-fault]")) return;
    event.preventDefault();
    const faulty = form.querySelector("[data-mendable]:not(.is-edited):has(.fault)");
    if (!faulty) return recheck();
    faulty.scrollIntoView({ block: "center" });
    (faulty.querySelector("[aria-invalid], [type=radio]") ?? faulty.querySelector("input")).focus();
  });
})();
