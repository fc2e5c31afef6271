// Typing a booklet with the numeric keypad. The legend in templates/entry/legend.html lists the keys.
import { advise, drawAdvice } from "./entry-advice.js";
import { Draft } from "./entry-draft.js";
import { isCode } from "./entry-figures.js";
import { ask, beep, keyOf, textsOf } from "./entry-keys.js";
import { same } from "./entry-row.js";
import { Sheet } from "./entry-sheet.js";

const PAUSE_MS = 300;
const SCANNER_GAP_MS = 80;

const byId = (id) => document.getElementById(id);
const setup = JSON.parse(byId("setup").textContent);
const text = textsOf(byId("texts"));
const [grid, adviceBox, goTo, notice] = ["grid", "advice", "go-to", "notice"].map(byId);
const saveButtons = [byId("save-finished"), byId("save-part")];
const draft = new Draft(setup.draft);
const sheet = new Sheet(setup, text, (answer) => {
  byId("offline").hidden = answer !== null;
  byId("signed-out").hidden = !answer?.signedOut;
  draw();
});

let advice = { choices: [] };
let chosen = 0;
let refusedAt = null;
let lastRow = sheet.rows[0];
let jumped = false;
let lastKey = null;
let passed = null;
const unanswered = [];
let heldKeys = null;
let pause;
let scannedAt = -Infinity;
let isDraftSafe = true;

function draw() {
  sheet.draw();
  const field = document.activeElement;
  const row = sheet.rowOf(field);
  const stopped = advice.stops;
  advice = row ? advise(sheet, row, field, refusedAt === field) : { choices: [] };
  chosen = advice.stops && stopped ? chosen % Math.max(advice.choices.length, 1) : 0;
  if (advice.stops && !stopped) beep();
  for (const invalid of grid.querySelectorAll("[aria-invalid]")) invalid.ariaInvalid = null;
  if (advice.stops || advice.isFault) field.ariaInvalid = "true";
  if (row && adviceBox.previousElementSibling !== row.element) row.element.after(adviceBox);
  drawAdvice(adviceBox, advice, chosen, take);
  byId("count").textContent = sheet.rows.filter((other) => other.entry).length;
  byId("discard").hidden = !sheet.rows.some((other) => other.isChanged);
}

function changed(row) {
  row.fault = refusedAt = null;
  const day = sheet.dateOf(row);
  if (row.entry && !row.date.value && day) row.date.value = sheet.calendar.show(day);
  isDraftSafe = draft.keep(sheet.rows);
  draw();
}

function focus(field) {
  field.focus({ preventScroll: true });
  field.select?.();
  field.scrollIntoView({ block: "nearest" });
}

function refuse(field) {
  focus(field);
  refusedAt = field;
  beep();
  if (sheet.rowOf(field).seatOf(field)?.code === field && field.value) sheet.lookUp(field.value);
  draw();
}

// A row starts after its date, since that mostly repeats.
function enter(row) {
  if (row) focus(sheet.dateOf(row) ? row.fields[1] : row.date);
  else focus(saveButtons[0]);
}

function leave(row) {
  const gap = sheet.gap(row);
  if (gap) return refuse(gap.field);
  if (row.excessLand && row.isChanged) beep();
  const later = sheet.rows.filter((other) => other.number > row.number);
  // An empty row ends its part of the booklet.
  const startsGroups = (other) => other.number === setup.duelRows + 1;
  return enter(row.entry ? later[0] : later.find((other) => other.entry || startsGroups(other)));
}

function forward(row, field) {
  const seat = row.seatOf(field);
  const next = row.fields[row.fields.indexOf(field) + 1];
  if (field === row.date) {
    if (!field.value && !row.entry) return sheet.dateOf(row) ? focus(next) : leave(row);
    if (!sheet.dateOf(row)) return refuse(field);
    field.value = sheet.calendar.show(sheet.dateOf(row));
    changed(row);
  } else if (!field.value) {
    const endsGroup = !row.isDuel && seat?.code === field && !seat.land.value;
    return !row.entry || endsGroup ? leave(row) : refuse(field);
  } else if (seat?.code === field && sheet.codeFault(row, seat)) {
    return refuse(field);
  }
  return next ? focus(next) : leave(row);
}

function back(row, field) {
  const before = row.fields[row.fields.indexOf(field) - 1];
  const above = sheet.rows.findLast((other) => other.number < row.number && other.entry);
  if (above && (!before || before === row.date)) focus(above.fields.findLast((box) => box.value));
  else if (before) focus(before);
}

// After any change to a box. A whole date or code moves on by itself.
function typed(row, field) {
  const { value } = field;
  const isCodeBox = row.seatOf(field)?.code === field;
  const isWhole = isCodeBox
    ? isCode(value) && (value.length === 7 || !setup.longCodes)
    : field === row.date && /^(\d{4}|\d{8}|\d\d?\.\d\d)$/.test(value) && sheet.dateOf(row);
  clearTimeout(pause);
  if (isCodeBox && value.length >= 6) sheet.lookUp(value);
  else if (isCodeBox && value.length >= 2) pause = setTimeout(() => sheet.lookUp(value), PAUSE_MS);
  changed(row);
  if (isWhole && !advice.stops) {
    forward(row, field);
    jumped = true;
  }
}

function insert(field, characters) {
  const { value, selectionStart, selectionEnd, maxLength } = field;
  if (value.length - (selectionEnd - selectionStart) >= maxLength) return beep();
  field.setRangeText(characters, selectionStart, selectionEnd, "end");
  return field.dispatchEvent(new Event("input", { bubbles: true }));
}

function erase(row, field) {
  const isSelected = field.selectionStart !== field.selectionEnd;
  if (field === row.date && /^\d\d?$/.test(field.value) && !isSelected) return insert(field, ".");
  if (!field.value && field === row.fields[1]) row.entry = null;
  else if (isSelected || advice.stops || field === row.date) field.value = "";
  else field.value = field.value.slice(0, -1);
  return changed(row);
}

function take(choice) {
  const row = sheet.rowOf(document.activeElement);
  const clashed = row.clashes;
  choice.take();
  changed(row);
  if (clashed) {
    enter(sheet.rows.find((other) => other.clashes));
  } else if (choice.seat) {
    sheet.lookUp(choice.seat.code.value);
    forward(row, choice.seat.code);
    jumped = true;
  } else {
    leave(row);
  }
}

// Fast fingers are ahead of the server, so the keys after a + wait with it for the answer.
async function takeChosen(row, field) {
  const code = (row.seatOf(field) ?? row.seats[0]).code.value;
  if (code && !row.clashes && !sheet.answerFor(code)) {
    heldKeys = [];
    await sheet.lookUp(code);
  }
  const keys = heldKeys ?? [];
  heldKeys = null;
  if (advice.choices[chosen]) take(advice.choices[chosen]);
  else if (!row.entry) enter(sheet.rows.find((other) => other.number > row.number));
  else return refuse(field);
  return keys.forEach(press);
}

function pressInRow(key, row, field) {
  const hasJumped = jumped;
  jumped = false;
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step) {
    const other = sheet.rows[sheet.rows.indexOf(row) + step];
    if (other) focus(other.fields[Math.min(row.fields.indexOf(field), 3)]);
  } else if (key === "+") {
    takeChosen(row, field);
  } else if (key === "-") {
    back(row, field);
  } else if (key === "/") {
    focus(field === row.date && lastKey === "/" ? goTo : row.date);
  } else if (key === "." && !row.clashes) {
    erase(row, field);
  } else if (advice.stops) {
    const replacesAll = field.value && field.selectionEnd - field.selectionStart === field.value.length;
    if (key === "*") chosen += 1;
    else if (/\d/.test(key) && replacesAll && !row.clashes && refusedAt !== field) insert(field, key);
    else beep();
    draw();
  } else if (key === "*") {
    const box = (row.seatOf(field) ?? row).conceded;
    box.checked = !box.checked;
    changed(row);
  } else if (key === "Enter") {
    // Many press Enter after a code out of habit, though the cursor has moved on already.
    if (!hasJumped || field.value) forward(row, field);
  } else {
    insert(field, key);
  }
}

function pressInGoTo(key) {
  const number = Number(goTo.value);
  if (/\d/.test(key)) return insert(goTo, key);
  goTo.value = "";
  if (key === "Enter") return enter(number ? sheet.row(Math.min(number, setup.lastRow)) : null);
  return key === "." ? null : enter(lastRow);
}

function pressOnButton(key, button) {
  if (key === "Enter") button.click();
  else if (key === "+") focus(saveButtons.find((other) => other !== button));
  else if (key === "/") focus(goTo);
  else if (key === "-") enter(sheet.rows.findLast((row) => row.entry) ?? sheet.rows[0]);
}

function press(key) {
  const field = document.activeElement;
  const row = sheet.rowOf(field);
  if (heldKeys) heldKeys.push(key);
  else if (row?.fields.includes(field)) pressInRow(key, row, field);
  else if (field === goTo) pressInGoTo(key);
  else if (saveButtons.includes(field)) pressOnButton(key, field);
  else enter(row ?? lastRow);
  lastKey = key;
}

function tell(tone, message, details = []) {
  notice.hidden = !message;
  notice.className = `notice ${tone}`;
  notice.querySelector("p").textContent = message;
  notice.querySelector("ul").replaceChildren(
    ...details.map((detail) => Object.assign(document.createElement("li"), { textContent: detail })),
  );
  if (["error", "warning"].includes(tone)) beep();
}

async function save(finished) {
  const clashing = sheet.rows.find((row) => row.clashes);
  const gap = sheet.rows.map((row) => sheet.gap(row)).find(Boolean);
  if (clashing || gap) return clashing ? enter(clashing) : refuse(gap.field);
  if (grid.ariaBusy) return null;

  const lines = sheet.rows.filter((row) => row.entry).map((row) => row.line(sheet.dateOf(row)));
  const request = { version: sheet.version, lines, finished, pass_warnings: same(passed, lines) };
  grid.ariaBusy = "true";
  const answer = await ask(location.pathname, { method: "POST", body: JSON.stringify(request) });
  if (answer?.body.next) {
    isDraftSafe = draft.keep([]);
    return location.assign(answer.body.next);
  }
  grid.ariaBusy = null;
  byId("offline").hidden = true;
  byId("signed-out").hidden = !answer?.signedOut;
  if (answer?.signedOut) return focus(byId("signed-out").querySelector("a"));
  const newer = answer?.body.sheet;
  if (newer && unanswered.splice(0).some((sent) => sheet.adopt(newer, sent))) return save(finished);
  // A page of text is a proxy's, or a fault's: the rows may have been saved all the same.
  if (typeof answer?.body !== "object") unanswered.push(lines);
  return refused(answer?.body ?? { message: text("noAnswer") }, lines);
}

function refused({ message, sheet: newer, faults, passable }, lines) {
  if (newer) {
    sheet.rebase(newer);
    const clashing = sheet.rows.find((row) => row.clashes);
    tell("warning", `${message} ${text(clashing ? "mergedWithClash" : "merged")}`);
    if (clashing) enter(clashing);
  } else if (faults) {
    for (const fault of faults) sheet.row(fault.number).fault = fault.message;
    const list = faults.map((fault) => text("inRow", fault));
    tell(passable ? "warning" : "error", text(passable ? "passWarnings" : "mendFaults"), list);
    passed = passable ? lines : null;
    const row = sheet.row(faults[0].number);
    if (!passable) focus({ played_on: row.date, land: row.land }[faults[0].field] ?? row.fields[1]);
  } else {
    tell("error", message ?? text("serverFault"));
  }
  isDraftSafe = draft.keep(sheet.rows);
  draw();
}

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const isOurs = grid.contains(event.target) || event.target === document.body;
  if (!key || !isOurs) return;
  // A scanner that goes off here types letters and digits in one burst. None of it is a figure.
  if (/^[a-z]$/i.test(key) || (key.length === 1 || key === "Enter") && event.timeStamp - scannedAt < SCANNER_GAP_MS) {
    scannedAt = event.timeStamp;
    event.preventDefault();
  } else if (/^([\d+\-*/.]|Enter|ArrowUp|ArrowDown)$/.test(key)) {
    if (key === "Enter" && event.target.matches("a, summary, #discard")) return;
    event.preventDefault();
    if (!event.repeat || key !== "Enter" || !saveButtons.includes(event.target)) press(key);
  }
});

// Pasting, Backspace, a tick and a phone's keyboard come here too.
grid.addEventListener("input", ({ target: field }) => {
  const row = sheet.rowOf(field);
  const unwanted = field === row?.date ? /[^\d.]/g : /\D/g;
  if (field.type === "text" && unwanted.test(field.value)) field.value = field.value.replace(unwanted, "");
  if (row) typed(row, field);
});

grid.addEventListener("focusin", ({ target: field }) => {
  const row = sheet.rowOf(field);
  // A day alone is understood from the row above, which may change later.
  if (lastRow.date.value && field !== lastRow.date && sheet.dateOf(lastRow)) {
    lastRow.date.value = sheet.calendar.show(sheet.dateOf(lastRow));
  }
  lastRow = row ?? lastRow;
  refusedAt = null;
  draw();
});

saveButtons.forEach((button, index) => button.addEventListener("click", () => save(index === 0)));

byId("discard").addEventListener("click", () => {
  if (!window.confirm(text("discard"))) return;
  isDraftSafe = draft.keep([]);
  location.reload();
});

window.addEventListener("beforeunload", (event) => {
  if (!isDraftSafe) event.preventDefault();
});

window.addEventListener("online", () => {
  byId("offline").hidden = true;
  nameOpponents();
});

function nameOpponents() {
  for (const { code } of sheet.rows.flatMap((row) => row.taken)) {
    if (isCode(code.value) && !sheet.nameOf(code.value)) sheet.lookUp(code.value);
  }
}

for (const { number, ...state } of draft.load()) {
  const seats = Math.max(state.entry?.seats.length ?? 1, 1);
  Object.assign(sheet.row(number, seats), state);
}
sheet.rebase(setup.sheet);
nameOpponents();
if (sheet.rows.some((row) => row.isChanged)) tell("", text("restored"));
else draft.keep([]);

const lastDuel = sheet.rows.findLast((row) => row.entry && row.number <= setup.duelRows);
// Not by a #fragment, to which the browser would move the focus once the page has loaded.
const linked = Number(new URLSearchParams(location.search).get("row"));
const wanted = sheet.rows.find((row) => row.clashes) ?? sheet.rows.find((row) => row.number === linked);
const brokenOff = sheet.rows.map((row) => sheet.gap(row)).find(Boolean);
if (brokenOff && !wanted) focus(brokenOff.field);
else enter(wanted ?? sheet.row((lastDuel?.number ?? 0) + 1));
draw();
