/** A round's result and the running totals, in words. */
import { state } from "../app/state.js";
import { tinyHand } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { credits, sum } from "../lib/money.js";
import { isCovered, isPrivate, seatShown } from "./moves.js";

/** @import { HandJson, RoundJson, SeatJson, TableJson } from "../app/replies.js" */

/** @param {number} cents */
export const signed = (cents) => credits(cents, { sign: true });

/** @param {string} text */
const say = (text) => h("p", {}, text);

/** @param {HandJson} hand */
export function settledLines({ lines }) {
  const items = lines.map((line) =>
    h(
      "li",
      {},
      h(
        "b",
        {},
        line.title,
        line.stake_cents > 0 && h("small", {}, ` ${credits(line.stake_cents)}`),
      ),
      h("b", {}, signed(line.net_cents)),
      h("span", { class: "why" }, line.reason),
      line.winning_cards.length > 0 && tinyHand(line.winning_cards),
    ),
  );
  return h("ul", { class: "settled" }, ...items);
}

/** @type {(hand: HandJson, who?: string) => import("../lib/dom.js").Child} */
export const coachNote = (hand, who = "") =>
  hand.mistake && h("p", { class: "coach" }, `Coach: ${who}${hand.mistake}`);

/** @type {(table: TableJson, round: RoundJson, hand: HandJson) => import("../lib/dom.js").Child[]} */
function deciding(table, round, hand) {
  if (isCovered(table))
    return [say(`Pass the screen to ${hand.name}. Everyone else, look away until the showdown.`)];
  const notes =
    state.options.coach && !isPrivate(table)
      ? round.hands.map((one) => coachNote(one, `${one.name}. `))
      : [];
  return [h("p", { class: "net" }, hand.description), say(hand.prompt ?? ""), ...notes];
}

/** @param {TableJson} table */
export function result(table) {
  const { round, seats } = table;
  const hand = round?.hands.find((one) => one.seat === seatShown(table));
  if (!round) {
    return [
      say("Pick a chip and then a spot, or type an amount. Then deal."),
      !state.narrow && say(table.rules.first_words),
    ];
  }
  if (round.to_act && hand) return deciding(table, round, hand);
  const everyone = round.banker
    ? `${round.banker_name}, the banker: ${signed(round.banker_net_cents ?? 0)}.`
    : `All seats together: ${signed(sum(round.hands.map((one) => one.net_cents ?? 0)))}.`;
  const up = (hand?.net_cents ?? 0) > 0 ? " up" : "";
  return [
    hand && h("p", { class: `net${up}` }, seats.length > 1 && `${hand.name}: `, hand.result),
    hand && state.options.coach && coachNote(hand),
    hand && settledLines(hand),
    seats.length > 1 && say(`${everyone} Choose a seat to see its result.`),
  ];
}

/** @param {SeatJson} seat */
export function totals({
  name,
  rounds,
  topped_up_cents,
  net_cents,
  house_edge_cents,
  mistakes_cents,
  luck_cents,
}) {
  const parts = Object.entries({
    "House edge": house_edge_cents,
    Mistakes: mistakes_cents,
    Luck: luck_cents,
  });
  const over = ` over ${rounds.toLocaleString("en-US")} round${rounds === 1 ? "" : "s"}, made of`;
  return h(
    "div",
    { id: "totals" },
    h("p", {}, `${name}: `, h("b", {}, signed(net_cents)), over),
    h(
      "dl",
      { class: "split" },
      ...parts.map(([label, cents]) =>
        h("div", {}, h("dt", {}, label), h("dd", {}, signed(cents))),
      ),
    ),
    topped_up_cents > 0 &&
      h("p", { class: "note" }, `New stacks taken, apart from this: ${credits(topped_up_cents)}.`),
  );
}
