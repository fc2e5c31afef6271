// Games that the server has not confirmed yet, kept in the browser: days, codes and figures, never a
// name. Each has a key of its own, by which the server knows one that comes twice.

const TIMEOUT_MS = 15000;

export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The page's own token goes stale when the teacher signs in again in another tab.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export class Outbox {
  // Storage can be switched off or full. These games then last only as long as the page.
  unstored = new Map();

  constructor(url) {
    this.url = url;
    this.prefix = `vuk-outbox:${url}:`;
  }

  // One item for each game, so that two tabs cannot overwrite each other's.
  get games() {
    const games = new Map();
    try {
      for (const name of Object.keys(localStorage).filter((it) => it.startsWith(this.prefix))) {
        const game = JSON.parse(localStorage.getItem(name));
        if (game) games.set(game.key, game);
      }
    } catch {
      // See above.
    }
    return [...new Map([...games, ...this.unstored]).values()].sort((a, b) => a.at - b.at);
  }

  put(game) {
    try {
      localStorage.setItem(this.prefix + game.key, JSON.stringify(game));
    } catch {
      this.unstored.set(game.key, game);
    }
  }

  drop({ key }) {
    this.unstored.delete(key);
    try {
      localStorage.removeItem(this.prefix + key);
    } catch {
      // See above.
    }
  }

  // Gives "sent", "refused", "signedOut" or "offline". Only the first takes the game out.
  async send(game) {
    const body = new URLSearchParams({ key: game.key, day: game.day });
    game.seats.forEach(({ code, land, conceded }, n) => {
      body.set(`player_${n}`, code);
      body.set(`land_${n}`, land);
      if (conceded) body.set(`conceded_${n}`, "on");
    });
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
    try {
      const headers = { "X-CSRFToken": csrfToken() };
      const reply = await fetch(this.url, { method: "POST", body, headers, signal: abort.signal });
      if (reply.redirected || [403, 404].includes(reply.status)) return "signedOut";
      const { recorded, refusal } = await reply.json();
      if (refusal) {
        this.put({ ...game, refusal });
        return "refused";
      }
      // A school's network may answer with a page of its own.
      if (recorded !== game.key) return "offline";
      this.drop(game);
      return "sent";
    } catch {
      return "offline";
    } finally {
      clearTimeout(timer);
    }
  }
}
