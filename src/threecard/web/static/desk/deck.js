/** Cards are picked from the table's own deck: a shoe's may repeat, and removed ones are absent. */
import { state, update } from "../app/state.js";
import { textField } from "../app/widgets.js";
import { cardName, isRed, RANKS, SUIT_SYMBOLS } from "../lib/cards.js";
import { button, fold, h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Setup } from "../app/replies.js" */
/** @typedef {Record<string, string[]>} Picked the cards in each of the fields that share a deck */

/** In the order of the engine's numbers for them. */
export const WHOLE_DECK = [..."cdhs"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @type {(setup: Setup, card: string) => number} */
export const copiesOf = ({ copies }, card) => copies[WHOLE_DECK.indexOf(card)];

/** The cards in a text that need no engine to read them. @param {string} text */
export function plainCards(text) {
  const written = text.replaceAll("10", "T").match(/[2-9TJQKA][shdc]/gi) ?? [];
  return written.map((card) => card[0].toUpperCase() + card[1].toLowerCase());
}

/**
 * A press adds a copy of a card. With no copy left it puts them back, and with a whole hand
 * already picked it starts a new one.
 * @type {(setup: Setup, picked: Picked, field: string, most: number, card: string) => Child}
 */
function cardKey(setup, picked, field, most, card) {
  const copies = copiesOf(setup, card);
  if (!copies) return h("span");
  const own = picked[field];
  const count = (/** @type {string[]} */ cards) => cards.filter((one) => one === card).length;
  const held = count(own);
  const left = copies - count(Object.values(picked).flat());
  const press = () => {
    let cards = own.length < most ? [...own, card] : [card];
    if (left < 1) cards = own.filter((one) => one !== card);
    state.fields[field] = cards.join(" ");
  };
  const props = {
    type: "button",
    class: isRed(card) && "red",
    disabled: !held && left < 1,
    "aria-label": held > 1 ? `${cardName(card)}, ${held} copies` : cardName(card),
    "aria-pressed": String(held > 0),
    onclick: () => update(press),
  };
  const symbol = SUIT_SYMBOLS[/** @type {keyof typeof SUIT_SYMBOLS} */ (card[1])];
  const name = card[0].replace("T", "10") + symbol;
  return h("button", props, name, held > 1 && h("small", {}, `×${held}`));
}

/** @type {(setup: Setup, picked: Picked, field: string, title: string, most: number) => Child} */
export function deckFold(setup, picked, field, title, most) {
  const suits = Object.keys(SUIT_SYMBOLS);
  const isDealt = (/** @type {string} */ rank) =>
    suits.some((suit) => copiesOf(setup, rank + suit));
  const ranks = [...RANKS].reverse().filter(isDealt);
  const keys = suits.flatMap((suit) =>
    ranks.map((rank) => cardKey(setup, picked, field, most, rank + suit)),
  );
  const grid = { id: `${field}-deck`, class: "deck", style: `--ranks: ${ranks.length}` };
  const clear = () => update(() => (state.fields[field] = ""));
  return fold(
    title,
    { key: field },
    h("div", { ...grid, role: "group", "aria-label": title }, ...keys),
    button({ class: "clear-cards", disabled: !state.fields[field] }, clear, "Clear these cards"),
  );
}

/** The cards known to be out of the deck: a neighbour's hand, or what a shoe has dealt. */
export const goneField = () =>
  textField("gone", "Other cards seen", { placeholder: "e.g. As Kd 7h" });

/** @type {(setup: Setup, picked: Picked) => Child} */
export const goneFold = (setup, picked) =>
  deckFold(setup, picked, "gone", "Pick the other cards seen", Infinity);
