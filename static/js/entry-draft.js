// The rows typed and not yet saved, kept in the browser: dates, codes and figures, never a name.

// This tab's own copy comes first, so that two tabs on one booklet each get their own back.
const STORES = ["sessionStorage", "localStorage"];

export class Draft {
  constructor(key) {
    this.key = key;
  }

  load() {
    for (const store of STORES) {
      try {
        const rows = JSON.parse(window[store].getItem(this.key));
        if (Array.isArray(rows)) return rows;
      } catch {
        continue;
      }
    }
    return [];
  }

  // False if the browser keeps nothing for this site.
  keep(rows) {
    const changed = rows
      .filter((row) => row.isChanged)
      .map(({ number, entry, saved, clashes }) => ({ number, entry, saved, clashes }));
    try {
      for (const store of STORES) {
        if (changed.length) window[store].setItem(this.key, JSON.stringify(changed));
        else window[store].removeItem(this.key);
      }
      return true;
    } catch {
      return !changed.length;
    }
  }
}
