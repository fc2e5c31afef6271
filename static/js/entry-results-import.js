// The file stays in the form between its preview and its import, so the site need not keep it.
import { ask } from "./entry-keys.js";

// The longest file, on a slow line and a busy site.
const TIMEOUT_MS = 300000;

const byId = (id) => document.getElementById(id);
const [form, preview, reading] = ["spreadsheet", "preview", "reading"].map(byId);

// Only one of the two is read, and a preview holds only for what it was made from.
form.addEventListener("input", ({ target }) => {
  form.elements[target.name === "file" ? "pasted" : "file"].value = "";
  preview.replaceChildren();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new FormData(form, event.submitter);
  form.ariaBusy = "true";
  reading.hidden = false;
  const answer = await ask(form.action, { method: "POST", body, timeout: TIMEOUT_MS });
  if (answer?.body.next) return location.assign(answer.body.next);
  form.ariaBusy = null;
  reading.hidden = true;
  preview.innerHTML = answer?.ok ? answer.body : byId(answer?.signedOut ? "signed-out" : "not-sent").innerHTML;
  return preview.scrollIntoView({ block: "start" });
});

// A browser reports no change when the same file, mended, is chosen again.
form.elements.file.addEventListener("click", ({ target }) => {
  target.value = "";
  preview.replaceChildren();
});
