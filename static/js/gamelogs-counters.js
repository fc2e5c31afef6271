// The plain counters. They need no connection: they keep turns, income and the end by themselves,
// and write each step into the log. Every function returns the game as it then stands.

const RULES = JSON.parse(document.getElementById("counting").textContent);
const { words } = RULES;

const isIn = (player) => player.land > 0 && !player.conceded;
const isDecided = ({ players }) => players.filter(isIn).length < 2;
const folded = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[. ]+$/, "");
const landLine = ({ players }) => `${words.land} ${players.map((player) => player.land).join(" ")}`;
const apLine = (player) => `(${player.name}: Ap ${player.ap})`;

function nextSeat({ players, turn }) {
  const seats = players.map((_player, step) => (turn + 1 + step) % players.length);
  return seats.find((seat) => isIn(players[seat])) ?? turn;
}

// `change` alters a copy of the table, and gives the lines that say so.
function step(game, change) {
  const { log, counting, history = [] } = game;
  const table = structuredClone(game.table);
  const lines = [change(table)].flat().join("\n");
  const before = { length: log.length, table: game.table, counting };
  return { ...game, table, counting: true, log: `${log}${lines}\n`, history: [...history, before] };
}

// The place of the first name that a log cannot hold, or -1.
export function badName(names) {
  const taken = [...RULES.heads.map(folded), ""];
  return names.findIndex((name, seat) =>
    /[#:;,()@>→]|^\d+ ?[.)]/.test(name) || [...taken, ...names.slice(0, seat).map(folded)].includes(folded(name)));
}

export function begin(names) {
  const land = RULES.land[names.length];
  const players = names.map((name, seat) => ({ name, land, ap: seat ? 0 : 1, turns: seat ? 0 : 1, conceded: false }));
  const log = `${words.Players}: ${names.join(", ")}\n${names[0]}: ${words["by-hand"]}\n`;
  return { log, table: { players, turn: 0 }, counting: true };
}

// In parentheses, so that an open attack stays unresolved: the card that answers it may be the reason.
export const takeOver = (game) => step(game, (table) => [
  `(${table.players[table.turn].name}: ${words["by-hand"]})`, landLine(table), ...table.players.map(apLine),
]);

export function undo(game) {
  const { length, table, counting } = game.history.at(-1);
  const log = game.log.slice(0, length);
  return { ...game, table, counting, log, result: false, history: game.history.slice(0, -1) };
}

export function count(game, action, seat) {
  const [what, change] = action.split(" ");
  const after = step(game, (table) => {
    if (what === "end") return `${words.End}: ${table.players.map(({ name, land }) => `${name} ${land}`).join(", ")}`;
    if (what === "next") table.turn = nextSeat(table);
    const player = table.players[what === "next" ? table.turn : seat];
    if (what === "next") {
      player.turns += 1;
      player.ap += Math.min(player.turns, RULES.fullIncome);
      return `${player.name}: Ap ${player.ap}`;
    }
    if (what === "concede") {
      player.conceded = true;
      return `(${player.name}: ${words.concede})`;
    }
    player[what] = Math.min(Math.max(player[what] + Number(change), 0), RULES.most);
    return what === "land" ? landLine(table) : apLine(player);
  });
  return what === "end" ? { ...after, result: scoreOf(after.table) } : after;
}

export const scoreOf = ({ players }) => players.map(({ name, land }) => `${name} ${land}`).join(" · ");

// At 0 km² the counters stay, since the winner may still have to add what she took.
export function draw(game) {
  const { table } = game;
  const view = document.getElementById("counters").content.firstElementChild.cloneNode(true);
  for (const part of view.querySelectorAll("[data-seat]")) {
    const seat = Number(part.dataset.seat);
    const player = table.players[seat];
    if (!player || (part.matches("button") && !isIn(player))) {
      part.remove();
      continue;
    }
    for (const slot of part.querySelectorAll("[data-shows]")) slot.textContent = player[slot.dataset.shows];
    if (!part.matches("form")) continue;
    part.setAttribute("aria-label", player.name);
    part.classList.toggle("has-turn", seat === table.turn && isIn(player) && !game.result);
    part.classList.toggle("is-out", !isIn(player));
    part.querySelector(".badge").hidden = isIn(player);
  }
  const stage = game.result ? "over" : isDecided(table) ? "decided" : "playing";
  for (const part of view.querySelectorAll("[data-stages]")) {
    if (!part.dataset.stages.includes(stage)) part.remove();
  }
  view.querySelector("[data-next]")?.append(table.players[nextSeat(table)].name);
  view.querySelector("[value=undo]").disabled = !game.history?.length;
  return view;
}
