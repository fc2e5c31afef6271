// The scorekeeper's game, which lives in this browser alone: { log, day, result }.
// `result` is there once the game is over.

const KEY = "vuk-game";
// Whose page sent the players here. It opens that child's pages, so it lasts only as long as the tab.
const SENDER_KEY = "vuk-sender";

// Storage can be switched off or full. The game then goes on, but does not survive a reload.
function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

function write(area, key, value) {
  try {
    if (value) window[area].setItem(key, JSON.stringify(value));
    else window[area].removeItem(key);
  } catch {
    // See above.
  }
}

export const keptGame = () => read("localStorage", KEY);
export const keepGame = (game) => write("localStorage", KEY, game);
export const keptSender = () => read("sessionStorage", SENDER_KEY);
export const keepSender = (sender) => write("sessionStorage", SENDER_KEY, sender);
