// The cards that have been described on this phone, and its decks.
//
// A card is { name, key, kind, phrases, shown }, and a deck { id, name, cards }, each with a `count`.
// The phone has one description of a card: the remembered one stands in for a deck's own.
import { read, write } from "./gamelogs-kept-game.js";

const CARDS_KEY = "vuk-cards";
const DECKS_KEY = "vuk-decks";

export const rememberedCards = () => read("localStorage", CARDS_KEY) ?? [];
const storedDecks = () => read("localStorage", DECKS_KEY) ?? [];
export const sizeOf = (deck) => deck.cards.reduce((sum, card) => sum + card.count, 0);
export const asSent = ({ name, cards }) => JSON.stringify([name, cards.map((it) => [it.count, it.name, it.phrases])]);
export const deckOf = (id) => decks().find((deck) => deck.id === id);

export function decks() {
  const known = new Map(rememberedCards().map((card) => [card.key, card]));
  return storedDecks().map((deck) => ({ ...deck, cards: deck.cards.map((card) => ({ ...card, ...known.get(card.key) })) }));
}

export function remember(cards) {
  const keys = new Set(cards.map((card) => card.key));
  if (keys.size) write("localStorage", CARDS_KEY, [...cards, ...rememberedCards().filter((card) => !keys.has(card.key))]);
}

export function forget(key) {
  write("localStorage", CARDS_KEY, rememberedCards().filter((card) => card.key !== key));
}

// A mended card takes the old one's place in every deck.
export function rename({ from, to }) {
  if (from === to.key) return;
  forget(from);
  for (const deck of storedDecks()) {
    const count = sizeOf({ cards: deck.cards.filter((card) => [from, to.key].includes(card.key)) });
    const others = deck.cards.filter((card) => ![from, to.key].includes(card.key));
    if (count) keepDeck({ ...deck, cards: [...others, { ...to, count }] });
  }
}

// Returns its id.
export function keepDeck(deck) {
  const all = storedDecks();
  const id = deck.id ?? `${Date.now()}-${all.length}`;
  const place = all.findIndex((it) => it.id === id);
  all[place < 0 ? all.length : place] = { ...deck, id };
  write("localStorage", DECKS_KEY, all);
  return id;
}

export function dropDeck(id) {
  write("localStorage", DECKS_KEY, storedDecks().filter((deck) => deck.id !== id));
}

// The deck with at least as many of each card as a game has shown.
export function withShown(deck, shown) {
  const cards = new Map(deck.cards.map((card) => [card.key, card]));
  for (const card of shown) cards.set(card.key, { ...card, count: Math.max(card.count, cards.get(card.key)?.count ?? 0) });
  return { ...deck, cards: [...cards.values()] };
}

// Takes from a screen what it says has been described or mended.
export function learnFrom(screen) {
  const { described, renamed } = screen.querySelector("[data-described]")?.dataset ?? {};
  if (renamed) rename(JSON.parse(renamed));
  if (described) remember(JSON.parse(described));
}
