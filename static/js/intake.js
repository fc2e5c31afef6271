// The pages work without this script; with it, they need fewer buttons.
"use strict";

(() => {
  for (const button of document.querySelectorAll("[data-without-script]")) button.remove();

  const search = document.querySelector("#id_q[hx-get]");
  search?.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });
})();
