/** A round's result and the running totals, in words. */
import { cardName, tinyHand } from "../lib/cards.js";
import { byId, el, put } from "../lib/dom.js";
import { credits, sum } from "../lib/money.js";

/** @typedef {import("../lib/types.js").TableState} TableState */
/** @typedef {import("../lib/types.js").Hand} Hand */

/** @param {number} cents */
const signed = (cents) => credits(cents, { sign: true });

/** @param {Hand} hand */
export function settledLines({ lines }) {
  const items = lines.map((line) =>
    el(
      "li",
      {},
      el("b", {}, line.title, line.stake_cents > 0 && el("small", {}, ` ${credits(line.stake_cents)}`)),
      el("b", {}, signed(line.net_cents)),
      el("span", { class: "why" }, line.reason),
      line.winning_cards.length > 0 && tinyHand(line.winning_cards),
    ),
  );
  return el("ul", { class: "settled" }, ...items);
}

/** @param {Hand} hand */
export const coachNote = (hand) => hand.mistake && el("p", { class: "coach" }, `Coach: ${hand.mistake}`);

/**
 * @param {TableState} table
 * @param {number} seat
 * @param {boolean} coach
 */
export function drawResult({ round, seats }, seat, coach) {
  const hand = round?.hands.find((one) => one.seat === seat);
  const say = (/** @type {string} */ text) => el("p", {}, text);
  if (!round) {
    put(
      byId("result"),
      say("Pick a chip and click a spot, or type an amount. Then deal."),
      say("The Ante plays against the dealer. A side bet pays on the cards, and may be made alone."),
    );
  } else if (round.to_act) {
    const notes = coach
      ? round.hands.flatMap((one) =>
          one.mistake ? [coachNote({ ...one, mistake: `${one.name}. ${one.mistake}` })] : [],
        )
      : [];
    put(
      byId("result"),
      el("p", { class: "net" }, hand?.description),
      say("Fold and lose the Ante, or make the Play bet and face the dealer."),
      ...notes,
    );
  } else {
    const total = sum(round.hands.map((one) => one.net_cents ?? 0));
    const everyone = round.banker
      ? `${round.banker_name}, the banker: ${signed(-total)}.`
      : `All seats together: ${signed(total)}.`;
    const own = hand
      ? [
          el(
            "p",
            { class: `net ${(hand.net_cents ?? 0) > 0 ? "up" : ""}` },
            seats.length > 1 && `${hand.name}: `,
            hand.result,
          ),
          settledLines(hand),
          coach && coachNote(hand),
        ]
      : [];
    put(byId("result"), ...own, seats.length > 1 && say(`${everyone} Choose a seat to see its result.`));
  }
}

/** @param {import("../lib/types.js").Seat} seat */
export function drawTotals({ name, rounds, net_cents, house_edge_cents, mistakes_cents, luck_cents }) {
  const parts = Object.entries({ "House edge": house_edge_cents, Mistakes: mistakes_cents, Luck: luck_cents });
  put(
    byId("totals"),
    el(
      "p",
      {},
      `${name}: `,
      el("b", {}, signed(net_cents)),
      ` over ${rounds.toLocaleString("en-US")} round${rounds === 1 ? "" : "s"}, made of`,
    ),
    el(
      "dl",
      { class: "split" },
      ...parts.map(([label, cents]) => el("div", {}, el("dt", {}, label), el("dd", {}, signed(cents)))),
    ),
  );
}

/**
 * What a screen reader hears after a deal or a decision.
 * @param {TableState} table
 * @param {boolean} coach
 */
export function announcement({ round }, coach) {
  if (!round) return "";
  const spoken = (/** @type {string[]} */ cards) => cards.map(cardName).join(", ");
  const acting = round.hands.find((hand) => hand.seat === round.to_act);
  if (acting) {
    const shown = round.dealer.length ? ` The dealer shows ${spoken(round.dealer)}.` : "";
    return `${acting.name} has ${spoken(acting.cards)}: ${acting.description}.${shown} Fold or play?`;
  }
  const results = round.hands.map((hand) => {
    const lines = hand.lines.map((line) => `${line.title} ${signed(line.net_cents)}, ${line.reason}.`);
    return [`${hand.name}: ${hand.result}.`, ...lines, (coach && hand.mistake) || ""].join(" ");
  });
  return `${results.join(" ")} The dealer had ${spoken(round.dealer)}.`;
}
