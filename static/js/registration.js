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

  // What the server has not heard of yet waits in this tab, through a reload or a new sign-in.
  const unsavedKey = `class-list:${form.elements.draft.value}`;
  let unsaved = JSON.parse(sessionStorage.getItem(unsavedKey) ?? "{}");
  function forgetUnsaved() {
    unsaved = {};
    sessionStorage.removeItem(unsavedKey);
  }

  // The answer to a check must not overwrite what was typed while it was on its way.
  let typedSinceCheck = false;
  form.addEventListener("input", ({ target }) => {
    typedSinceCheck = true;
    target.closest("[data-mendable]")?.classList.add("is-edited");
    if (target.name === "more") return;
    unsaved[target.name] = target.type === "checkbox" ? target.checked : target.value;
    sessionStorage.setItem(unsavedKey, JSON.stringify(unsaved));
  });
  form.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const isPreview = detail.serverResponse.includes('id="preview"');
    if (isPreview && !typedSinceCheck) return forgetUnsaved();
    detail.shouldSwap = false;
    // The sign-in has run out. A reload asks for it, and comes back here.
    if (!isPreview && [200, 403].includes(detail.xhr.status)) location.reload();
  });

  // A button's request leaves the page, so the mends are made safe before it.
  form.addEventListener("submit", async (event) => {
    if (event.defaultPrevented || !Object.keys(unsaved).length) return;
    event.preventDefault();
    const body = new FormData(form);
    body.delete("more");
    const response = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (!(await response.text()).includes('id="preview"')) return location.reload();
    forgetUnsaved();
    event.submitter?.removeAttribute("data-confirm");
    form.requestSubmit(event.submitter);
  });

  function recheck() {
    typedSinceCheck = false;
    htmx.trigger("#preview", "recheck");
  }
  form.addEventListener("change", ({ target }) => {
    if (target.matches("select, [type=radio], [type=checkbox]")) recheck();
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
    const asked = form.querySelector(".account .notice");
    if (asked) return asked.scrollIntoView({ block: "center" });
    const faulty = form.querySelector("[data-mendable]:not(.is-edited):has(.fault)");
    if (!faulty) return recheck();
    faulty.scrollIntoView({ block: "center" });
    (faulty.querySelector("[aria-invalid], [type=radio]") ?? faulty.querySelector("input")).focus();
  });

  addEventListener("load", () => {
    if (!Object.keys(unsaved).length) return;
    for (const [name, value] of Object.entries(unsaved)) {
      const field = form.elements[name];
      if (field) field[typeof value === "boolean" ? "checked" : "value"] = value;
    }
    recheck();
  });
})();
