// A spreadsheet stays in this tab between its preview and its import, so the site need not keep it.
// It comes back, with the answers given, after a reload, another language, Back or a new sign-in.
import { ask } from "./entry-keys.js";

// The longest file, on a slow line and a busy site.
const TIMEOUT_MS = 300000;
const KEY = `sheet:${location.pathname}`;

const byId = (id) => document.getElementById(id);
const [form, preview, reading] = ["spreadsheet", "preview", "reading"].map(byId);
const [file, paste] = [form.elements.file, form.querySelector("textarea")];

// Rises with each new file, so that a late reply about the one before is not shown.
let choice = 0;

function showBusy(isBusy) {
  form.ariaBusy = preview.ariaBusy = isBusy ? "true" : null;
  reading.hidden = !isBusy;
}

function forget() {
  choice += 1;
  showBusy(false);
  preview.replaceChildren();
  try {
    sessionStorage.removeItem(KEY);
  } catch {
    // The browser keeps nothing anyway.
  }
}

function encode(chosen) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = reject;
    reader.readAsDataURL(chosen);
  });
}

async function keep(answers) {
  const [chosen] = file.files;
  try {
    sessionStorage.removeItem(KEY);
    const content = chosen && (await encode(chosen));
    sessionStorage.setItem(KEY, JSON.stringify({ name: chosen?.name, content, pasted: paste?.value, answers }));
  } catch {
    // Too large for the browser's store: it lasts until the page is left.
  }
}

function restore() {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  if (!kept) return;
  if (kept.name) {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(kept.content), (byte) => byte.charCodeAt(0))], kept.name));
    file.files = files.files;
  } else if (paste) {
    paste.value = kept.pasted;
  }
  send(kept.answers);
}

// The token is left to `ask`, since the form's own is stale after a new sign-in.
async function send(fields) {
  const body = new FormData();
  for (const [name, value] of fields) if (name !== "csrfmiddlewaretoken") body.append(name, value);
  // As a file, pasted cells may be as large as one.
  if (file.files.length) body.append("file", file.files[0]);
  else if (paste?.value.trim()) body.append("file", new Blob([paste.value]));

  const asked = choice;
  showBusy(true);
  await keep(fields.filter(([name]) => name.startsWith("answer:")));
  const answer = await ask(form.action, { method: "POST", body, timeout: TIMEOUT_MS });
  if (answer?.body.next) {
    forget();
    form.reset();
    return location.assign(answer.body.next);
  }
  if (asked !== choice) return undefined;
  showBusy(false);
  const shown = answer?.ok && new DOMParser().parseFromString(answer.body, "text/html").getElementById("preview");
  preview.querySelector("[data-unsent]")?.remove();
  if (shown) {
    if (shown.querySelector("[data-done]")) forget();
    preview.innerHTML = shown.innerHTML;
  } else {
    preview.prepend(byId(answer?.signedOut ? "signed-out" : "not-sent").content.cloneNode(true));
  }
  return preview.scrollIntoView({ block: "start" });
}

document.addEventListener("submit", (event) => {
  if (event.target !== form && !preview.contains(event.target)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  const forms = event.target === form ? [...preview.querySelectorAll("form")] : [event.target];
  const fields = forms.flatMap((each) => [...new FormData(each, each === event.target ? event.submitter : null)]);
  send(fields);
});

// Only one of the two is read, and a preview holds only for what it was made from.
form.addEventListener("input", ({ target }) => {
  const other = target === file ? paste : file;
  if (other) other.value = "";
  forget();
});

// What is shown was read without this answer, so it cannot be confirmed any more.
preview.addEventListener("input", () => {
  for (const button of preview.querySelectorAll("button")) button.disabled = !button.closest(".account");
});

// A browser reports no change when the same file, mended, is chosen again.
file.addEventListener("click", () => {
  file.value = "";
  forget();
});

form.addEventListener("reset", forget);

restore();
