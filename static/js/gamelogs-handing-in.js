// Offers the phone's finished games to those who played them, each until they have handed it in.
import { changeFinished, finishedGames, joined, keepSender, keptSender, read, write } from "./gamelogs-kept-game.js";

const SENDING_KEY = "vuk-sending";
const CLAIM_MS = 10 * 60 * 1000;
const SHORTEST_NICKNAME = 3;

const wordsOf = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/\p{L}+/gu) ?? [];
const sameLog = (one, other) => one.split(/\s+/).join(" ").trim() === other.split(/\s+/).join(" ").trim();

// "Bea" in a game may be Kiss Beáta. Once somebody has handed it in, the players' codes are known.
function isNamedIn(game, name) {
  const typed = game.handedIn?.length ? [] : wordsOf(game.result).filter((word) => word.length >= SHORTEST_NICKNAME);
  return typed.some((word) => wordsOf(name).some((own) => own.startsWith(word)));
}

// `name` is given on a child's own page. The page for handing in lists every game, since it was asked for.
function offer(template) {
  const { child, name } = template.dataset;
  if (name) {
    if (keptSender()?.code !== child) keepSender(null);
    changeFinished((game) => Date.now() - game.claimedAt < CLAIM_MS && !game.handedIn?.includes(child)
      && { claimedAt: 0, codes: joined(game.codes, [child]) });
  }
  for (const game of finishedGames()) {
    const isTheirs = !name || game.codes?.includes(child) || isNamedIn(game, name);
    if (!isTheirs || game.handedIn?.includes(child)) continue;
    const form = template.content.firstElementChild.cloneNode(true);
    form.elements.text.value = game.log;
    form.elements.played_on.value = game.day;
    form.querySelector("[data-result]").textContent = game.result;
    template.before(form);
  }
}

// A log counts as handed in when the page after the form is the stored log's.
function noteHandedIn() {
  const sending = read("sessionStorage", SENDING_KEY);
  const child = document.querySelector("[data-log-of]")?.dataset.logOf;
  write("sessionStorage", SENDING_KEY, null);
  if (!sending || !child) return;
  changeFinished((game) => sameLog(game.log, sending.log) && {
    codes: joined(game.codes, sending.codes, [child]),
    handedIn: joined(game.handedIn, [child]),
  });
}

document.addEventListener("submit", ({ target: form }) => {
  if (!form.matches(".which-game")) return;
  const codes = [...form.querySelectorAll("[data-seat] input")].map((input) => input.value.replace(/\s/g, ""));
  write("sessionStorage", SENDING_KEY, { log: form.elements.text.value, codes: codes.filter(Boolean) });
});

document.addEventListener("click", ({ target }) => {
  const { playAs, child, submit, cards, decks } = target.closest("[data-play-as]")?.dataset ?? {};
  if (playAs) keepSender({ name: playAs, code: child, address: submit, cards, decks });
});

noteHandedIn();
document.querySelectorAll("template[data-kept-games]").forEach(offer);
