// What the box under the cursor has to say, and the choices that the + key can take.
import { isCode } from "./entry-figures.js";

const MAX_OFFERS = 3;
const NOTHING = { choices: [] };

// `refused` says that Enter was pressed here in vain. Advice that `stops` lets no typing through.
export function advise(sheet, row, field, refused) {
  const { text } = sheet;
  if (row.clashes) return clash(sheet, row);
  const seat = row.seatOf(field);
  if (!row.entry && row.saved) {
    return { message: text("wasSaved"), choices: [entryChoice(sheet, row, row.saved)] };
  }
  if (seat?.code === field && field.value) {
    const isWhole = refused || field.value.length >= (sheet.setup.longCodes ? 7 : 6);
    const fault = sheet.codeFault(row, seat);
    if (fault && isWhole) return { message: fault, stops: true, choices: waysOut(sheet, seat) };
    if (fault) return { choices: likely(sheet, seat) };
  }
  if (refused) {
    const missing = field === row.date ? "badDate" : seat?.code === field ? "noCode" : "noLand";
    return { message: text(missing), isFault: true, choices: [] };
  }
  return field === row.date ? NOTHING : aboutOpponent(sheet, row, seat ?? row.seats[0]);
}

function aboutOpponent(sheet, row, seat) {
  if (seat.land.value || !isCode(seat.code.value)) return NOTHING;
  const guesses = likely(sheet, seat);
  if (guesses.length) return { message: sheet.text("nobody"), choices: guesses };
  const offers = row.taken.length === 1 ? sheet.offersFor(row).slice(0, MAX_OFFERS) : [];
  if (!offers.length) return NOTHING;
  const choices = offers.map((entry) => entryChoice(sheet, row, entry));
  return { message: sheet.text("offered"), choices };
}

function clash(sheet, row) {
  const settle = (label, entry) => ({
    label: `${sheet.text(label)} ${sheet.describe(entry)}`,
    take: () => Object.assign(row, { entry, clashes: false }),
  });
  const choices = [settle("theirs", row.saved), settle("mine", row.entry)];
  return { message: sheet.text("clash"), stops: true, choices };
}

function entryChoice(sheet, row, entry) {
  return { label: sheet.describe(entry), take: () => Object.assign(row, { entry }) };
}

function likely(sheet, seat) {
  return (sheet.answerFor(seat.code.value)?.likely ?? []).map((code) => ({
    label: `${code} · ${sheet.nameOf(code).name}`,
    detail: sheet.nameOf(code).detail,
    take: () => Object.assign(seat.code, { value: code }),
    seat,
  }));
}

function waysOut(sheet, seat) {
  if (isCode(seat.code.value)) return [];
  const take = () => Object.assign(seat, { kept: seat.code.value });
  return [...likely(sheet, seat), { label: sheet.text("keep"), take, seat }];
}

export function drawAdvice(box, { message, stops, isFault, choices }, chosen, onTake) {
  box.hidden = !message && !choices.length;
  box.classList.toggle("stops", Boolean(stops || isFault));
  box.querySelector("p").textContent = message ?? "";
  const template = document.getElementById("choice");
  box.querySelector("ul").replaceChildren(...choices.map((choice, index) => {
    const item = template.content.firstElementChild.cloneNode(true);
    const next = (chosen + 1) % choices.length;
    item.querySelector("kbd").textContent = index === chosen ? "+" : stops && index === next ? "*" : "";
    item.querySelector("span").textContent = choice.label;
    item.querySelector("small").textContent = choice.detail ?? "";
    item.classList.toggle("is-chosen", index === chosen);
    // On the way down, so that the box keeps the cursor and the advice stays as it is.
    item.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      onTake(choice);
    });
    return item;
  }));
}
