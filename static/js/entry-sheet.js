// The booklet on the screen: its rows, what is known of the opponents, and what is wrong.
import { Calendar, isCode } from "./entry-figures.js";
import { ask } from "./entry-keys.js";
import { entryOf, Row, same } from "./entry-row.js";

const LOOK_UP_MS = 4000;

// Every key redraws the sheet, and even writing the same text again costs a layout.
function set(target, property, value) {
  if (target[property] !== value) target[property] = value;
}

export class Sheet {
  rows = [];
  #people = new Map();
  #answers = new Map();
  #asking = new Map();

  constructor(setup, text, onAnswer) {
    Object.assign(this, { setup, text, onAnswer, calendar: new Calendar(setup.season) });
    for (let number = 1; number <= setup.duelRows + setup.groupRows; number++) this.row(number);
  }

  // Made if need be. A spreadsheet may have put a game of several into any row.
  row(number, opponents = 1) {
    const old = this.rows.find((row) => row.number === number);
    if (old && old.seats.length >= opponents) return old;
    const isEarly = number <= this.setup.duelRows;
    const template = isEarly && opponents === 1 ? "duel-row" : "group-row";
    const row = new Row(number, document.getElementById(template));
    if (this.setup.strips[number]) Object.assign(row.strip, { src: this.setup.strips[number], hidden: false });
    if (old) {
      Object.assign(row, { entry: old.entry, saved: old.saved });
      old.element.remove();
    }
    const earlier = this.rows.filter((other) => other.number < number);
    const later = this.rows.filter((other) => other.number > number);
    const section = document.getElementById(isEarly ? "duels" : "groups");
    const next = later[0]?.element;
    section.insertBefore(row.element, section.contains(next) ? next : null);
    this.rows = [...earlier, row, ...later];
    return row;
  }

  rowOf(field) {
    return this.rows.find((row) => row.element.contains(field));
  }

  // Takes in the booklet as the server has it now.
  rebase({ version, lines, people }) {
    this.version = version;
    this.#learn(people);
    for (const line of lines) this.row(line.number, line.opponents.length);
    for (const row of this.rows) {
      const line = lines.find(({ number }) => number === row.number);
      row.rebase(entryOf(line, this.calendar));
      row.status = line;
    }
  }

  // If the server's booklet is what was `sent` from here, goes on from it with all typed since.
  adopt({ version, lines }, sent) {
    const told = (some) => some.map((line) => [line.number, entryOf(line, this.calendar)]);
    if (!same(told(lines), told(sent))) return false;
    this.version = version;
    for (const row of this.rows) {
      row.status = lines.find(({ number }) => number === row.number);
      row.saved = entryOf(row.status, this.calendar);
    }
    return true;
  }

  // Games of several have their own pages, and their own run of dates.
  dateAbove(row) {
    const above = this.rows.filter((other) => other.number < row.number && other.date.value);
    const alike = above.filter((other) => other.isDuel === row.isDuel);
    return alike.map((other) => this.calendar.read(other.date.value)).findLast(Boolean) ?? null;
  }

  dateOf(row) {
    const above = this.dateAbove(row);
    return row.date.value ? this.calendar.read(row.date.value, above) : above;
  }

  answerFor(code) {
    return this.#answers.get(code);
  }

  nameOf(code) {
    return this.#people.get(String(code));
  }

  lookUp(code) {
    if (!this.#asking.has(code)) this.#asking.set(code, this.#ask(code));
    return this.#asking.get(code);
  }

  async #ask(code) {
    const met = new Set(this.rows.flatMap((row) => row.taken.map((seat) => seat.code.value)));
    const query = new URLSearchParams({ code, ...(isCode(code) ? {} : { met: [...met].filter(isCode) }) });
    const answer = await ask(`${this.setup.lookUp}?${query}`, { timeout: LOOK_UP_MS });
    if (answer?.ok) {
      this.#learn(answer.body.people);
      this.#answers.set(code, answer.body);
    } else {
      this.#asking.delete(code);
    }
    this.onAnswer(answer);
  }

  #learn(people) {
    for (const person of people) this.#people.set(String(person.code), person);
  }

  // The games in the opponent's booklet that no other row here tells yet, the nearest first.
  offersFor(row) {
    const code = row.seats[0].code.value;
    const offers = (this.answerFor(code)?.offers ?? [])
      .filter((line) => (line.opponents.length === 1) === row.isDuel)
      .map((line) => ({ day: Date.parse(line.played_on), entry: entryOf(line, this.calendar) }));
    const told = (entry) => String([entry.land, ...entry.seats.map((s) => `${s.code}:${s.land}`).sort()]);
    const nearestTo = (other) => {
      const day = Date.parse(this.dateOf(other));
      return offers.toSorted((a, b) => Math.abs(a.day - day) - Math.abs(b.day - day) || 0);
    };
    for (const other of this.rows.filter((other) => other !== row && other.entry)) {
      const twin = nearestTo(other).find(({ entry }) => told(entry) === told(other.entry));
      if (twin) offers.splice(offers.indexOf(twin), 1);
    }
    return nearestTo(row).map(({ entry }) => entry).filter(({ land }) => land.startsWith(row.land.value));
  }

  // Why the seat's code cannot stand, if it is taken as finished.
  codeFault(row, seat) {
    const code = seat.code.value;
    if (!code) return this.text("noCode");
    if (code === this.setup.ownCode) return this.text("ownCode", { code });
    if (row.seats.some((other) => other !== seat && other.code.value === code)) {
      return this.text("codeTwice", { code });
    }
    if (isCode(code) || code === seat.kept) return null;
    return this.text(code.length < 6 ? "shortCode" : "wrongCode", { code });
  }

  // The first box of a begun row that keeps it from being saved.
  gap(row) {
    if (!row.entry) return null;
    if (!this.dateOf(row)) return { field: row.date, message: this.text("badDate") };
    const seats = row.taken.length ? row.taken : [row.seats[0]];
    for (const seat of seats) {
      const message = this.codeFault(row, seat);
      if (message) return { field: seat.code, message };
    }
    const field = [row, ...seats].find((seat) => !seat.land.value)?.land;
    return field ? { field, message: this.text("noLand") } : null;
  }

  describe(entry) {
    if (!entry) return this.text("emptyRow");
    const figure = ({ land, conceded }) => (conceded ? `${land} (${this.text("gaveUp")})` : land);
    const opponents = entry.seats.map((seat) => `${figure(seat)} ${this.nameOf(seat.code)?.name ?? seat.code}`);
    return `${entry.date} · ${[`${this.text("ownLand")} ${figure(entry)}`, ...opponents].join(" : ")}`;
  }

  draw() {
    let above = {};
    for (const row of this.rows) {
      const day = this.calendar.read(row.date.value);
      set(row.date, "placeholder", above.isDuel === row.isDuel ? this.calendar.show(above.day) : "");
      if (day) above = { day, isDuel: row.isDuel };
      this.#drawRow(row);
    }
  }

  #drawRow(row) {
    const { isChanged, status, excessLand } = row;
    const lastTaken = row.seats.indexOf(row.taken.at(-1));
    row.element.classList.toggle("is-empty", !row.entry);
    row.element.classList.toggle("clashes", row.clashes);
    row.seats.forEach((seat, index) => {
      const code = seat.code.value;
      const person = (isCode(code) || code === seat.kept) && this.nameOf(code);
      set(seat.name.firstElementChild, "textContent", person?.name ?? "");
      set(seat.name.lastElementChild, "textContent", person?.detail ?? "");
      seat.name.classList.toggle("holds-row", Boolean(person?.holds_row));
      if (index > 1) set(seat.code.closest(".seat"), "hidden", index > lastTaken + 1);
    });

    const change = row.entry ? "unsaved" : "toRemove";
    set(row.badge, "textContent", isChanged ? this.text(change) : (status?.label ?? ""));
    set(row.badge.dataset, "status", isChanged ? "unsaved" : (status?.status ?? ""));
    if (!isChanged && status?.url) row.badge.href = status.url;
    else row.badge.removeAttribute("href");
    const excess = excessLand && isChanged ? this.text("excess", excessLand) : "";
    set(row.note, "textContent", row.fault ?? excess);
  }
}
