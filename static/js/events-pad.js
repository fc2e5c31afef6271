// Entering one game: the names that are tapped, and a keypad for their lands.

import { isOffered, offerLand } from "./events-lands.js";

const MAX_PLAYERS = 6;
const MAX_DIGITS = 3;

export class Pad {
  // `onChange` hears of every tap.
  constructor(form, onChange) {
    this.form = form;
    this.onChange = onChange;
    this.tiles = form.querySelector(".seats");
    this.clear();
    form.addEventListener("click", ({ target }) => {
      const { code, key } = target.closest("button")?.dataset ?? {};
      if (code) this.toggle(target.closest("button"));
      else if (key) this.press(key);
      else if (target.matches(".land")) this.activate(target);
    });
    this.tiles.addEventListener("focusin", ({ target }) => target.matches(".land") && this.activate(target));
    this.tiles.addEventListener("change", () => this.update());
    form.addEventListener("keydown", (event) => {
      if (event.target.type === "search" || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!/^(\d|Backspace)$/.test(event.key)) return;
      event.preventDefault();
      this.press(event.key);
      this.active?.focus({ preventScroll: true });
    });
    form.addEventListener("reset", () => this.clear());
  }

  get inputs() {
    return [...this.tiles.querySelectorAll(".land")];
  }

  get isComplete() {
    return this.inputs.length > 1 && this.inputs.every((input) => input.value !== "");
  }

  get seats() {
    return [...this.tiles.children].map((tile) => ({
      code: tile.dataset.player,
      land: Number(tile.querySelector(".land").value),
      conceded: tile.querySelector("[type=checkbox]").checked,
    }));
  }

  clear() {
    this.tiles.replaceChildren();
    for (const name of this.form.querySelectorAll("[data-code]")) name.setAttribute("aria-pressed", "false");
    this.activate(null);
  }

  toggle(name) {
    const tile = this.tiles.querySelector(`[data-player="${name.dataset.code}"]`);
    if (!tile && this.inputs.length === MAX_PLAYERS) return;
    if (tile) tile.remove();
    else this.tiles.append(this.tileFor(name));
    name.setAttribute("aria-pressed", String(!tile));
    this.activate(this.inputs.find((input) => isOffered(input) || input.value === "") ?? this.inputs[0]);
  }

  tileFor(name) {
    const tile = this.form.querySelector("#seat").content.firstElementChild.cloneNode(true);
    tile.dataset.player = name.dataset.code;
    tile.querySelector("span").textContent = name.querySelector("span").textContent;
    return tile;
  }

  activate(input) {
    this.active = input;
    this.isFresh = true;
    for (const each of this.inputs) each.classList.toggle("active", each === input);
    this.update();
  }

  // The first key replaces what the box holds.
  press(key) {
    const input = this.active;
    if (this.inputs.length < 2) return;
    const before = this.isFresh || isOffered(input) ? "" : input.value;
    if (key === "Backspace") input.value = before.slice(0, -1);
    else if (before.length < MAX_DIGITS) input.value = Number(before + key);
    input.classList.remove("offered");
    this.isFresh = false;
    this.update();
  }

  update() {
    this.isOdd = offerLand(this.inputs);
    this.form.querySelector(".entry").hidden = this.inputs.length < 2;
    this.form.querySelector("[type=submit]").disabled = !this.isComplete;
    this.onChange(this);
  }
}
