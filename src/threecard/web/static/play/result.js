/** A round's result and the running totals, in words. */
import { handsAddress } from "../app/address.js";
import { state } from "../app/state.js";
import { tinyHand } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { credits, sum } from "../lib/money.js";
import { handOf, isCovered, isPrivate, seatShown } from "./moves.js";
import { asTyped } from "./seats.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { HandJson, LineJson, RoundJson, SeatJson, TableJson } from "../app/replies.js" */

/** @param {number} cents */
export const signed = (cents) => credits(cents, { sign: true });

/** @param {string} text */
const say = (text) => h("p", {}, text);

/** @param {LineJson} line */
const settledLine = ({ title, stake_cents, net_cents, reason, winning_cards }) =>
  h(
    "li",
    {},
    h("b", {}, title, stake_cents > 0 && h("small", {}, ` ${credits(stake_cents)}`)),
    h("b", {}, signed(net_cents)),
    h("span", { class: "why" }, reason),
    winning_cards.length > 0 && tinyHand(winning_cards),
  );

/** @param {HandJson} hand */
export const settledLines = ({ lines }) => h("ul", { class: "settled" }, ...lines.map(settledLine));

/**
 * A link to the working behind a hand's best action.
 * @type {(round: RoundJson, hand: HandJson) => Child}
 */
export function handsLink({ rules, seen }, { cards, cents }) {
  const href = handsAddress({ rules, stakes: asTyped(cents), hand: cards.join(" "), dealer: seen });
  return h("a", { href }, "See this hand in Odds");
}

/** @type {(round: RoundJson, hand: HandJson, who?: string) => Child} */
export const coachNote = (round, hand, who = "") =>
  hand.mistake &&
  h("p", { class: "coach" }, `Coach: ${who}${hand.mistake} `, handsLink(round, hand));

/** The banker's result, with the fee that makes the round add up. @param {RoundJson} round */
export function bankerWords({ banker_name, banker_net_cents, bank_fee_cents }) {
  const net = banker_net_cents ?? 0;
  const words = `${banker_name}, the banker: ${signed(net)}`;
  if (!bank_fee_cents) return `${words}.`;
  const fromSeats = signed(net + bank_fee_cents);
  return `${words} (${fromSeats} from the seats, ${signed(-bank_fee_cents)} for the bank's fee).`;
}

/** @type {(table: TableJson, round: RoundJson, hand: HandJson) => Child[]} */
function deciding(table, round, hand) {
  if (isCovered(table)) {
    return [say(`Pass the screen to ${hand.name}. Everyone else, look away until the showdown.`)];
  }
  const coached = state.options.coach && !isPrivate(table) ? round.hands : [];
  return [
    h("p", { class: "net" }, hand.description),
    say(hand.prompt ?? ""),
    ...coached.map((one) => coachNote(round, one, `${one.name}. `)),
  ];
}

/** @type {(table: TableJson, round: RoundJson, hand: HandJson) => Child[]} */
function settled({ seats }, round, hand) {
  const props = { class: (hand.net_cents ?? 0) > 0 ? "net up" : "net" };
  return [
    h("p", props, seats.length > 1 && `${hand.name}: `, hand.result),
    state.options.coach && coachNote(round, hand),
    settledLines(hand),
  ];
}

/** @param {RoundJson} round */
function wholeTableWords(round) {
  if (round.banker) return bankerWords(round);
  return `All seats together: ${signed(sum(round.hands.map((hand) => hand.net_cents ?? 0)))}.`;
}

/** @param {TableJson} table */
export function result(table) {
  const { round, seats } = table;
  if (!round) {
    return [
      say("Pick a chip and then a spot, or type an amount. Then deal."),
      !state.narrow && say(table.rules.first_words),
    ];
  }
  const hand = handOf(round, seatShown(table));
  if (round.to_act && hand) return deciding(table, round, hand);
  return [
    ...(hand ? settled(table, round, hand) : []),
    seats.length > 1 && say(`${wholeTableWords(round)} Choose a seat for its result and its bets.`),
  ];
}

/** @param {SeatJson} seat */
export function totals(seat) {
  const { name, rounds, net_cents, bank_fees_cents, topped_up_cents } = seat;
  const over = rounds === 1 ? "1 round" : `${rounds.toLocaleString("en-US")} rounds`;
  /** @type {(label: string, cents: number) => Child} */
  const part = (label, cents) => h("div", {}, h("dt", {}, label), h("dd", {}, signed(cents)));
  return h(
    "div",
    { id: "totals" },
    h("p", {}, `${name}: `, h("b", {}, signed(net_cents)), ` over ${over}, made of`),
    h(
      "dl",
      { class: "split" },
      part("House edge", seat.house_edge_cents + bank_fees_cents),
      bank_fees_cents > 0 && part("Bank's fees", -bank_fees_cents),
      part("Mistakes", seat.mistakes_cents),
      part("Luck", seat.luck_cents),
    ),
    topped_up_cents > 0 &&
      h("p", { class: "note" }, `New stacks taken, apart from this: ${credits(topped_up_cents)}.`),
  );
}
