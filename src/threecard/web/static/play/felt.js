/** What is printed and dealt on the felt. */
import { state, update } from "../app/state.js";
import { cardBack, cardFace, groupCard, heldCards, highFirst, tinyHand } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { handOf, isCovered, isPrivate, seatShown } from "./moves.js";
import { signed } from "./result.js";
import { shareWithDesk } from "./seats.js";
import { centsStaked, mainSpots, printedPaytable, sideSpots } from "./spots.js";

/** @import { Child, Tag } from "../lib/dom.js" */
/** @import { HeldCard } from "../lib/cards.js" */
/** @import { RulesJson, SeatJson, TableJson } from "../app/replies.js" */
/**
 * @typedef {object} Row a row of places for cards
 * @property {string} id
 * @property {string} label
 * @property {number} size
 * @property {string} deal names what was dealt there. With none, the places are empty
 * @property {HeldCard[]} faceUp
 * @property {string[]} [groups] what the seat has read of the first cards
 * @property {boolean} [turned] whether the cards are turned over, and not dealt face up
 */

/** @type {(table: TableJson, row: Row, place: number) => Tag} */
function cardAt(table, { faceUp, groups = [], turned }, place) {
  const motion = turned ? "turned" : "dealt";
  if (!faceUp[place]) return groups[place] ? groupCard(groups[place]) : cardBack(motion);
  const { card, counts, wild } = faceUp[place];
  const lines = handOf(table.round, seatShown(table))?.lines ?? [];
  const won = lines.some((line) => line.winning_cards.includes(card));
  return cardFace(card, { kind: won ? `${motion} won` : motion, wild, counts });
}

/** @type {(table: TableJson, row: Row) => Child} */
function cardRow(table, row) {
  const places = Array.from({ length: row.size }, (_, place) => {
    if (!row.deal) return h("span", { class: "card slot" });
    const card = cardAt(table, row, place);
    // A card is drawn again only when its key changes, so only then does it move.
    const key = `${row.deal} ${row.faceUp[place]?.card}`;
    return { ...card, props: { ...card.props, key, style: `--place: ${place}` } };
  });
  return h("div", { id: row.id, class: "hand", role: "group", "aria-label": row.label }, ...places);
}

/** @type {(who: string, what?: string | null) => string} */
const named = (who, what) => (what ? `${who}: ${what}` : who);

/** The dealer's cards stay in the order in which they were dealt. @param {TableJson} table */
function dealerArea(table) {
  const { round, rules, seats, banker } = table;
  const bank = round ? round.banker_name : banker && seats[banker - 1].name;
  const who = bank ? `${bank}, the banker` : "Dealer";
  const cards = cardRow(table, {
    id: "dealer-cards",
    label: "Dealer's cards",
    size: rules.dealer_cards,
    deal: round ? String(round.number) : "",
    faceUp: heldCards(round?.dealer_hand, { sorted: false }),
    groups: round?.dealer_groups,
    turned: !round?.to_act,
  });
  const label = named(who, round?.dealer_hand.description);
  return h(
    "div",
    { class: "dealer" },
    cards,
    h("p", { id: "dealer-label", class: "hand-label" }, label),
  );
}

/** @param {TableJson} table */
function boardArea(table) {
  const { round, rules } = table;
  const cards = cardRow(table, {
    id: "board-cards",
    label: "The board",
    size: rules.board_cards,
    deal: round ? String(round.number) : "",
    faceUp: heldCards({ cards: round?.board }, { sorted: false }),
    turned: !round?.to_act,
  });
  return h("div", { class: "board" }, cards, h("p", { class: "hand-label" }, "Board"));
}

/** @param {TableJson} table */
function playerArea(table) {
  const { round, rules, seats } = table;
  const seat = seatShown(table);
  const hand = handOf(round, seat);
  const shown = isCovered(table) ? undefined : hand;
  const cards = cardRow(table, {
    id: "seat-cards",
    label: "Your cards",
    size: rules.seat_cards,
    deal: hand ? `${round?.number} ${seat}` : "",
    faceUp: heldCards(shown),
  });
  const label = named(seats.length > 1 ? seats[seat - 1].name : "You", shown?.description);
  const folded = hand?.action === "fold" && " (folded)";
  return h(
    "div",
    { class: "player" },
    cards,
    h("p", { id: "seat-label", class: "hand-label" }, label, folded),
  );
}

/**
 * The game's main rule is printed in an arc, which a round's result covers.
 * @param {TableJson} table
 */
function middleArea(table) {
  const words = table.rules.qualifier_words;
  const hand = handOf(table.round, seatShown(table));
  const textPath = h(
    "textPath",
    { href: "#arc", startOffset: "50%", "text-anchor": "middle" },
    words,
  );
  const arc = h(
    "svg",
    { viewBox: "0 0 640 62", "aria-hidden": "true" },
    h("path", { id: "arc", d: "M10 12Q320 78 630 12", fill: "none" }),
    h("path", { d: "M10 21Q320 89 630 21", class: "rule" }),
    h("text", {}, !hand?.result && textPath),
  );
  const kind = (hand?.net_cents ?? 0) > 0 ? "banner win" : "banner";
  const result =
    table.seats.length > 1 && hand?.result ? named(hand.name, hand.result) : hand?.result;
  const banner = h("p", { id: "banner", class: kind, "aria-hidden": "true" }, result);
  return h(
    "div",
    { class: "middle" },
    arc,
    h("p", { id: "qualifier", class: "unseen" }, words),
    banner,
  );
}

/** @type {(table: TableJson, seat: number) => string} */
function seatStatus(table, seat) {
  const { round, banker } = table;
  const action = handOf(round, seat)?.action;
  if (round?.to_act === seat) return "To act";
  if (round?.to_act && action) return action === "fold" ? "Folded" : "Played";
  if (seat === banker) return round && round.banker !== banker ? "Banks next" : "Banker";
  const staked = centsStaked(table, seat);
  return staked ? `Bets ${credits(staked)}` : "Sits out";
}

/** @type {(table: TableJson, seat: SeatJson) => Child} */
function seatPlate(table, { seat, name, balance_cents }) {
  const { round } = table;
  const hand = handOf(round, seat);
  const net = seat === round?.banker ? round.banker_net_cents : hand?.net_cents;
  const choose = () => {
    state.seat = seat;
    shareWithDesk();
  };
  const props = {
    type: "button",
    class: "seat",
    onclick: () => update(choose),
    disabled: Boolean(round?.to_act),
    "aria-pressed": String(seat === seatShown(table)),
  };
  return h(
    "button",
    props,
    h("b", {}, name),
    h("span", {}, credits(balance_cents), net != null && ` (${signed(net)})`),
    hand && hand.cards.length > 0 && !isPrivate(table) && tinyHand(highFirst(hand.cards)),
    h("span", {}, seatStatus(table, seat)),
  );
}

/**
 * Share out the paytables that are printed on the felt. Those of the bets that come with the Ante
 * go on the left, and each of the others goes to the side that has fewer lines so far.
 * @param {RulesJson} rules
 */
function printedSides({ bets, paytables }) {
  const left = paytables.filter(({ bet }) => !bets.some(({ name }) => name === bet));
  const main = paytables.filter(({ bet }) => bets.some(({ name, main }) => main && name === bet));
  /** @type {typeof paytables} */
  const right = [];
  const height = (/** @type {typeof paytables} */ side) =>
    side.flatMap(({ lines }) => lines).length;
  for (const paytable of main) (height(left) <= height(right) ? left : right).push(paytable);
  return { left, right };
}

/** @param {TableJson} table */
export function felt(table) {
  const { rules, seats } = table;
  const crowded = seats.length > 1;
  const { left, right } = printedSides(rules);
  const classes = [
    "felt",
    crowded && "crowded",
    rules.seat_cards > 3 && "long-hands",
    !rules.dealer_cards && "no-dealer",
    !right.length && "one-sided",
  ];
  return h(
    "div",
    { class: classes.filter(Boolean).join(" ") },
    h(
      "div",
      { id: "pays-left", class: "printed" },
      ...left.map((one) => printedPaytable(table, one)),
    ),
    rules.dealer_cards > 0 && dealerArea(table),
    rules.board_cards > 0 && boardArea(table),
    h(
      "div",
      { id: "pays-right", class: "printed" },
      ...right.map((one) => printedPaytable(table, one)),
    ),
    middleArea(table),
    playerArea(table),
    mainSpots(table),
    h(
      "div",
      { id: "seats", class: "seats", role: "group", "aria-label": "Seats" },
      ...(crowded ? seats.map((seat) => seatPlate(table, seat)) : []),
    ),
    rules.house_words && h("p", { id: "house-words", class: "house" }, rules.house_words),
    sideSpots(table),
  );
}
