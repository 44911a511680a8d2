/** What is printed and dealt on the felt. */
import { state, update } from "../app/state.js";
import { cardBack, cardFace, groupCard, highFirst, tinyHand } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { isCovered, isPrivate, seatShown } from "./moves.js";
import { shareWithDesk } from "./seats.js";
import { centsStaked, mainSpots, printedPaytable, sideSpots } from "./spots.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { SeatJson, TableJson } from "../app/replies.js" */

/**
 * A card is drawn again only when it changes, so only then does it move.
 * @param {{id: string, label: string, size: number, deal?: string | false, cards: string[], marked: string[],
 *   wild?: string[], group?: string | null, turned?: boolean}} hand with no `deal`, its places are empty
 */
function laid({ id, label, size, deal, cards, marked, wild, group, turned }) {
  const places = Array.from({ length: size }, (_, at) => {
    if (!deal) return h("span", { class: "card slot" });
    const kind = `${turned ? "turned" : "dealt"}${marked.includes(cards[at]) ? " won" : ""}`;
    const card = cards[at]
      ? cardFace(cards[at], { kind, wild: wild?.includes(cards[at]) })
      : group && !at
        ? groupCard(group)
        : cardBack(kind);
    return {
      ...card,
      props: { ...card.props, key: `${deal} ${cards[at]}`, style: `--place: ${at}` },
    };
  });
  return h("div", { id, class: "hand", role: "group", "aria-label": label }, ...places);
}

/** @type {(who: string, what?: string | null | false) => string} */
const named = (who, what) => (what ? `${who}: ${what}` : who);

/** @type {(table: TableJson, seat: SeatJson) => Child} */
function seatPlate(table, { seat, name, balance_cents }) {
  const { round, banker } = table;
  const hand = round?.hands.find((one) => one.seat === seat);
  const staked = centsStaked(table, seat);
  const banking = round && round.banker !== banker ? "Banks next" : "Banker";
  const waiting = seat === banker ? banking : staked ? `Bets ${credits(staked)}` : "Sits out";
  const acted = round?.to_act && hand?.action && (hand.action === "fold" ? "Folded" : "Played");
  const net = seat === round?.banker ? round.banker_net_cents : hand?.net_cents;
  const onclick = () =>
    update(() => {
      state.seat = seat;
      shareWithDesk();
    });
  return h(
    "button",
    {
      type: "button",
      class: "seat",
      onclick,
      disabled: Boolean(round?.to_act),
      "aria-pressed": String(seat === seatShown(table)),
    },
    h("b", {}, name),
    h("span", {}, credits(balance_cents), net != null && ` (${credits(net, { sign: true })})`),
    hand && hand.cards.length > 0 && !isPrivate(table) && tinyHand(highFirst(hand.cards)),
    h("span", {}, round?.to_act === seat ? "To act" : acted || waiting),
  );
}

/** @param {string} words */
const arc = (words) =>
  h(
    "svg",
    { viewBox: "0 0 640 62", "aria-hidden": "true" },
    h("path", { id: "arc", d: "M10 12Q320 78 630 12", fill: "none" }),
    h("path", { d: "M10 21Q320 89 630 21", class: "rule" }),
    h(
      "text",
      {},
      h("textPath", { href: "#arc", startOffset: "50%", "text-anchor": "middle" }, words),
    ),
  );

/** @param {TableJson} table */
export function felt(table) {
  const { round, rules, seats, banker } = table;
  const [seat, covered, crowded] = [seatShown(table), isCovered(table), seats.length > 1];
  const hand = round?.hands.find((one) => one.seat === seat);
  const marked = hand?.lines.flatMap((line) => line.winning_cards) ?? [];
  const bank = round ? round.banker_name : banker && seats[banker - 1].name;
  const staked = (/** @type {string} */ name) => rules.bets.find((bet) => bet.name === name);
  const printed = rules.paytables.filter(({ bet }) => staked(bet)?.main);
  const right = rules.has_ante ? printed : printed.slice(-1);
  const left = rules.has_ante
    ? rules.paytables.filter(({ bet }) => !staked(bet))
    : printed.slice(0, -1);
  const dealers = {
    id: "dealer-cards",
    label: "Dealer's cards",
    size: rules.dealer_cards,
    cards: round?.dealer ?? [],
  };
  const own = {
    id: "seat-cards",
    label: "Your cards",
    size: rules.seat_cards,
    cards: covered ? [] : highFirst(hand?.cards ?? []),
  };
  const held = named(crowded ? seats[seat - 1].name : "You", !covered && hand?.description);
  const win = (hand?.net_cents ?? 0) > 0 ? " win" : "";
  return h(
    "div",
    { class: `felt${crowded ? " crowded" : ""}${rules.seat_cards > 3 ? " long-hands" : ""}` },
    h(
      "div",
      { id: "pays-left", class: "printed" },
      ...left.map((one) => printedPaytable(table, one)),
    ),
    h(
      "div",
      { class: "dealer" },
      laid({
        ...dealers,
        deal: round ? String(round.number) : false,
        marked,
        wild: round?.wild,
        group: round?.dealer_groups[0],
        turned: !round?.to_act,
      }),
      h(
        "p",
        { id: "dealer-label", class: "hand-label" },
        named(bank ? `${bank}, the banker` : "Dealer", round?.dealer_description),
      ),
    ),
    rules.board_cards > 0 &&
      h(
        "div",
        { class: "board" },
        laid({
          id: "board-cards",
          label: "The board",
          size: rules.board_cards,
          cards: round?.board ?? [],
          deal: round ? String(round.number) : false,
          marked,
          turned: !round?.to_act,
        }),
        h("p", { class: "hand-label" }, "Board"),
      ),
    h(
      "div",
      { id: "pays-right", class: "printed" },
      ...right.map((one) => printedPaytable(table, one)),
      rules.house_words && h("p", { class: "house" }, rules.house_words),
    ),
    h(
      "div",
      { class: "middle" },
      arc(rules.qualifier_words),
      h("p", { id: "qualifier", class: "unseen" }, rules.qualifier_words),
      h(
        "p",
        { id: "banner", class: `banner${win}`, "aria-hidden": "true" },
        hand?.result && (crowded ? named(hand.name, hand.result) : hand.result),
      ),
    ),
    h(
      "div",
      { class: "player" },
      laid({ ...own, deal: hand && `${round?.number} ${seat}`, marked, wild: round?.wild }),
      h(
        "p",
        { id: "seat-label", class: "hand-label" },
        held,
        hand?.action === "fold" && " (folded)",
      ),
    ),
    mainSpots(table),
    h(
      "div",
      { id: "seats", class: "seats", role: "group", "aria-label": "Seats" },
      ...(crowded ? seats : []).map((one) => seatPlate(table, one)),
    ),
    sideSpots(table),
  );
}
