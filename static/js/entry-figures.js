// Codes and dates as they are typed.

const DAMM = [
  "0317598642", "7092154863", "4206871359", "1750983426", "6123045978",
  "3674209581", "5869720134", "8945362017", "9438617205", "2581436790",
];

export function isCode(digits) {
  return /^[1-9]\d{5,6}$/.test(digits)
    && [...digits].reduce((interim, digit) => DAMM[interim][digit], "0") === "0";
}

function isoDate(year, month, day) {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === Number(day);
  return exists && year >= 1990 && year < 2100 ? date.toISOString().slice(0, 10) : null;
}

// The paper has only a month and a day; the season gives the year.
export class Calendar {
  constructor([first, last]) {
    this.first = first;
    this.last = last;
  }

  // Takes 1005, 10.5, 905, 20261005, or a day alone in the month of the date `above`.
  read(text, above) {
    const parts = /\D/.test(text)
      ? text.split(/\D+/).filter(Boolean)
      : (text.match(/^(?:(\d{4})(\d\d)|(\d\d?))(\d\d)$/)?.slice(1).filter(Boolean) ?? [text]);
    if (parts.length === 3) return isoDate(...parts);
    if (parts.length === 2) return this.#inSeason(...parts);
    return above && /^\d\d?$/.test(text) ? isoDate(...above.split("-").slice(0, 2), text) : null;
  }

  show(iso) {
    const [year, month, day] = iso.split("-");
    return this.#inSeason(month, day) === iso ? `${month}.${day}` : `${year}.${month}.${day}`;
  }

  #inSeason(month, day) {
    const days = [this.first, this.last]
      .map((bound) => isoDate(bound.slice(0, 4), month, day))
      .filter(Boolean);
    return days.find((iso) => this.first <= iso && iso <= this.last) ?? days.at(-1) ?? null;
  }
}
