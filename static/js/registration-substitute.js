// The substitution form asks only for what the chosen pupil lacks. Without this it asks for all.
"use strict";

(() => {
  const form = document.querySelector("#substitution");
  const joining = form.elements.joining;
  const known = new Set(joining.dataset.registered.match(/\w+/g));

  function show() {
    form.elements.name.closest(".field").hidden = joining.value !== "";
    form.elements.class_label.closest(".field").hidden = known.has(joining.value);
  }

  joining.addEventListener("change", show);
  show();
})();
