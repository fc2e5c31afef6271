// Gathers photos, since a phone's camera gives one at a time, and shows how the sending goes.
import { textsOf } from "./entry-keys.js";

const [form, note, sent] = ["upload", "upload-note", "sent"].map((id) => document.getElementById(id));
const input = form.elements.files;
const text = textsOf(form);
let chosen = [];

function say(message, isFault = false) {
  note.textContent = message;
  note.className = isFault ? "notice error" : "";
}

function isTooMuch() {
  const bytes = chosen.reduce((sum, file) => sum + file.size, 0);
  return chosen.length > Number(form.dataset.maxFiles) || bytes > Number(form.dataset.maxBytes);
}

function show() {
  const all = new DataTransfer();
  for (const file of chosen) all.items.add(file);
  input.files = all.files;
  if (isTooMuch()) say(text("tooMuch"), true);
  else say(chosen.length ? text("chosen", { count: chosen.length }) : "");
}

input.addEventListener("change", () => {
  const isNew = (file) => !chosen.some((other) => other.name === file.name && other.size === file.size);
  chosen.push(...[...input.files].filter(isNew));
  show();
});

form.addEventListener("reset", () => {
  chosen = [];
  show();
});

// Only XMLHttpRequest reports the progress of an upload in every browser.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (isTooMuch()) return;
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.setRequestHeader("X-Requested-With", "fetch");
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => Object.assign(sent, { max: total, value: loaded });
  request.onloadend = () => {
    if (request.response?.next) return location.assign(request.response.next);
    form.ariaBusy = null;
    sent.hidden = true;
    return say(text("notSent"), true);
  };
  form.ariaBusy = "true";
  sent.hidden = false;
  request.send(new FormData(form));
});
