// The scorekeeper's games, which live in this browser alone.
//
// A game is { log, day, kept, table, counting, result } as the site or the counters last left it,
// `decks` by seat, and the player codes of those whose it is (`codes`) and who have `handedIn`.
// `result` is there once the game is over. One from the first release has only log, day and result.

const KEY = "vuk-game";
const FINISHED_KEY = "vuk-finished-games";
// Whose page sent the players here. It opens that child's pages, so it lasts only as long as the tab.
const SENDER_KEY = "vuk-sender";
const MAX_FINISHED = 30;
const DAYS_KEPT = 30;

// Storage can be switched off or full. The game then goes on, but does not survive a reload.
export function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

export function write(area, key, value) {
  try {
    if (value) window[area].setItem(key, JSON.stringify(value));
    else window[area].removeItem(key);
  } catch {
    // See above.
  }
}

export const keptGame = () => read("localStorage", KEY);
export const keepGame = (game) => write("localStorage", KEY, game);
export const keepSender = (sender) => write("sessionStorage", SENDER_KEY, sender);

export function keptSender() {
  const sender = read("sessionStorage", SENDER_KEY);
  return sender?.code ? sender : null;
}

export function earlierGames() {
  const oldest = Date.now() - DAYS_KEPT * 24 * 3600 * 1000;
  const games = (read("localStorage", FINISHED_KEY) ?? []).filter((game) => Date.parse(game.day) > oldest);
  keepEarlier(games);
  return games;
}

export const keepEarlier = (games) => write("localStorage", FINISHED_KEY, games.length && games.slice(0, MAX_FINISHED));
export const finishedGames = () => [keptGame(), ...earlierGames()].filter((game) => game?.result);

// Makes room for a new game. A finished one waits until all its players have handed it in.
export function putAway() {
  const { log, day, result, codes, handedIn, claimedAt } = keptGame() ?? {};
  if (result && (handedIn?.length ?? 0) < result.split(" · ").length) {
    keepEarlier([{ log, day, result, codes, handedIn, claimedAt }, ...earlierGames()]);
  }
  keepGame(null);
}

// `change` gives the fields to alter in a finished game, if any.
export function changeFinished(change) {
  const current = keptGame();
  if (current?.result) keepGame({ ...current, ...change(current) });
  keepEarlier(earlierGames().map((game) => ({ ...game, ...change(game) })));
}

export const joined = (...lists) => [...new Set(lists.flatMap((list) => list ?? []))];
