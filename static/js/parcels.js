// Conveniences for the packer. The pages work without them.
"use strict";

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());

for (const form of document.querySelectorAll("[data-tracking]")) {
  const fields = [...form.querySelectorAll("[name^=tracking-]")];
  fields.forEach((field, index) => {
    field.addEventListener("input", () => {
      const box = field.closest("tr").querySelector("[type=checkbox]");
      if (field.value && !box.checked) box.click();
    });
    // A barcode scanner ends with Enter, which would post the parcels after the first scan.
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      (fields[index + 1] ?? form.querySelector(".bulk button")).focus();
    });
  });
}
