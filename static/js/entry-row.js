// One row of the grid. Its `entry` is what stands in its boxes, complete or not, and null while
// they are empty; a `line` is a complete row as the server has it.
import { isCode } from "./entry-figures.js";

const DUEL_LAND = 25;

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function entryOf(line, calendar) {
  if (!line) return null;
  return {
    date: calendar.show(line.played_on),
    land: String(line.land),
    conceded: line.conceded,
    seats: line.opponents.map(([code, land, conceded]) => ({
      code: String(code), land: String(land), conceded, kept: !isCode(String(code)),
    })),
  };
}

export class Row {
  saved = null;
  status = null;
  clashes = false;
  fault = null;

  constructor(number, template) {
    this.number = number;
    this.element = template.content.firstElementChild.cloneNode(true);
    this.element.id = `row-${number}`;
    const part = (name) => this.element.querySelector(`[data-part=${name}]`);
    const parts = (name) => [...this.element.querySelectorAll(`[data-part=${name}]`)];
    part("number").textContent = number;
    this.element.ariaLabel = this.element.ariaLabel.replace("{number}", number);
    this.date = part("date");
    this.land = part("land");
    this.conceded = part("conceded");
    this.badge = part("status");
    this.note = part("note");
    this.strip = part("strip");
    this.seats = parts("code").map((code, index) => ({
      code,
      name: parts("name")[index],
      land: parts("their-land")[index],
      conceded: parts("they-conceded")[index],
      kept: "",
    }));
    this.isDuel = this.seats.length === 1;
    const theirs = this.seats.flatMap((seat) => [seat.code, seat.land]);
    // In the order of the paper.
    this.fields = this.isDuel
      ? [this.date, theirs[0], this.land, theirs[1]]
      : [this.date, this.land, ...theirs];
  }

  get taken() {
    return this.seats.filter((seat) => seat.code.value || seat.land.value);
  }

  get entry() {
    if (!this.land.value && !this.taken.length) return null;
    return {
      date: this.date.value,
      land: this.land.value,
      conceded: this.conceded.checked,
      seats: this.taken.map(({ code, land, conceded, kept }) => ({
        code: code.value,
        land: land.value,
        conceded: conceded.checked,
        kept: kept !== "" && kept === code.value,
      })),
    };
  }

  set entry(entry) {
    this.date.value = entry?.date ?? "";
    this.land.value = entry?.land ?? "";
    this.conceded.checked = entry?.conceded ?? false;
    this.seats.forEach((seat, index) => {
      const typed = entry?.seats[index];
      seat.code.value = typed?.code ?? "";
      seat.land.value = typed?.land ?? "";
      seat.conceded.checked = typed?.conceded ?? false;
      seat.kept = typed?.kept ? typed.code : "";
    });
  }

  get isChanged() {
    return !same(this.entry, this.saved);
  }

  get excessLand() {
    const players = this.taken.length + 1;
    const start = players * (players === 2 ? DUEL_LAND : 10 * players);
    const sum = [this, ...this.taken].reduce((total, seat) => total + Number(seat.land.value), 0);
    return players > (this.isDuel ? 1 : 2) && sum > start ? { sum, start } : null;
  }

  seatOf(field) {
    return this.seats.find((seat) => seat.code === field || seat.land === field);
  }

  // Somebody else has saved `theirs`. It comes in, unless this row has been changed here too.
  rebase(theirs) {
    if (!this.isChanged) this.entry = theirs;
    else if (!same(theirs, this.saved)) this.clashes = true;
    this.saved = theirs;
    this.clashes &&= this.isChanged;
  }

  line(playedOn) {
    const { land, conceded, seats } = this.entry;
    return {
      number: this.number,
      played_on: playedOn,
      land: Number(land),
      conceded,
      opponents: seats.map((seat) => [Number(seat.code), Number(seat.land), seat.conceded]),
      keep_codes: seats.some((seat) => seat.kept),
    };
  }
}
