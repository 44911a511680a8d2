/** What is printed and dealt on the felt. */
import { cardBack, cardFace, highFirst, tinyHand } from "../lib/cards.js";
import { button, byId, el, put } from "../lib/dom.js";
import { credits, sum } from "../lib/money.js";

/** @typedef {import("../lib/types.js").TableState} TableState */

/** @param {import("../lib/types.js").Paytable} paytable */
export function printedPaytable({ title, lines }) {
  const rows = lines.map(([hand, pay]) =>
    el("tr", {}, el("th", { scope: "row" }, hand), el("td", { class: pay.length > 12 && "long" }, pay)),
  );
  return el("table", { class: "paytable" }, el("caption", {}, title), el("tbody", {}, ...rows));
}

/** @param {import("../lib/types.js").Rules} rules */
export function printRules(rules) {
  const staked = (/** @type {string} */ name) => rules.bets.find((bet) => bet.name === name);
  put(byId("pays-left"), ...rules.paytables.filter(({ bet }) => !staked(bet)).map(printedPaytable));
  put(byId("pays-right"), ...rules.paytables.filter(({ bet }) => staked(bet)?.main).map(printedPaytable));
  byId("qualifier-arc").textContent = rules.qualifier_words;
  byId("qualifier").textContent = rules.qualifier_words;
  byId("rules-name").textContent = rules.name;
}

/**
 * Lay a hand out. Only cards that have changed are drawn again, so only they move.
 * @param {HTMLElement} place
 * @param {string[]} cards the face-up ones
 * @param {number} size
 * @param {number | undefined} round none for an empty place
 * @param {string[]} marked
 */
function layHand(place, cards, size, round, marked) {
  const laid = Array.from({ length: size }, (_, at) => {
    const [old, key] = [place.children[at], `${round} ${cards[at]}`];
    if (old?.getAttribute("data-key") === key) return old;
    const card = round ? (cards[at] ? cardFace(cards[at]) : cardBack()) : el("span", { class: "card slot" });
    if (round) card.classList.add(old?.getAttribute("data-key")?.startsWith(`${round} `) ? "turned" : "dealt");
    card.setAttribute("data-key", key);
    card.style.setProperty("--place", String(at));
    return card;
  });
  laid.forEach((card, at) => {
    card.classList.toggle("won", marked.includes(cards[at]));
    if (!place.children[at]) place.append(card);
    else if (place.children[at] !== card) place.children[at].replaceWith(card);
  });
  while (place.children.length > size) place.lastElementChild?.remove();
}

/**
 * @param {TableState} table
 * @param {number} seat the one shown large
 */
export function drawHands({ round, rules, seats, banker }, seat) {
  const hand = round?.hands.find((one) => one.seat === seat);
  const marked = hand?.lines.flatMap((line) => line.winning_cards) ?? [];
  const bank = round ? round.banker_name : banker && seats[banker - 1].name;
  const named = (/** @type {string} */ who, /** @type {string | null | undefined} */ what) =>
    what ? `${who}: ${what}` : who;
  layHand(byId("dealer-cards"), round?.dealer ?? [], rules.dealer_cards, round?.number, marked);
  layHand(byId("seat-cards"), highFirst(hand?.cards ?? []), rules.seat_cards, hand && round?.number, marked);
  byId("dealer-label").textContent = named(bank ? `${bank}, the banker` : "Dealer", round?.dealer_description);
  const who = seats.length > 1 ? seats[seat - 1].name : "You";
  byId("seat-label").textContent = named(who, hand?.description) + (hand?.action === "fold" ? " (folded)" : "");
  byId("banner").textContent = hand?.result ? (seats.length > 1 ? named(hand.name, hand.result) : hand.result) : "";
  byId("banner").classList.toggle("win", (hand?.net_cents ?? 0) > 0);
  byId("stack-name").textContent = seats.length > 1 ? who : "Your credits";
  byId("stack").textContent = credits(seats[seat - 1].balance_cents);
}

/**
 * The row of seats, when there is more than one.
 * @param {TableState} table
 * @param {number} chosen
 * @param {(seat: number) => Record<string, number>} stakes
 * @param {(seat: number) => void} choose
 */
export function drawSeats({ round, seats, banker }, chosen, stakes, choose) {
  const row = byId("seats");
  const shown = seats.length > 1 ? seats : [];
  while (row.children.length > shown.length) row.lastElementChild?.remove();
  shown.forEach(({ seat, name, balance_cents }, at) => {
    const hand = round?.hands.find((one) => one.seat === seat);
    const staked = sum(Object.values(stakes(seat)));
    const doing =
      round?.to_act === seat
        ? "To act"
        : round?.to_act && hand?.action
          ? hand.action === "fold"
            ? "Folded"
            : "Played"
          : "";
    // The buttons are kept, since one replaced between a press and its release would lose the click.
    const plate = row.children[at] ?? row.appendChild(button({ class: "seat" }, () => choose(seat)));
    plate.ariaPressed = String(seat === chosen);
    plate.toggleAttribute("disabled", Boolean(round?.to_act));
    put(
      plate,
      el("b", {}, name),
      el(
        "span",
        {},
        credits(balance_cents),
        hand?.net_cents != null && ` (${credits(hand.net_cents, { sign: true })})`,
      ),
      hand?.cards.length ? tinyHand(highFirst(hand.cards)) : null,
      el("span", {}, doing || (seat === banker ? "Banker" : staked ? `Bets ${credits(staked)}` : "Sits out")),
    );
  });
  row.parentElement?.classList.toggle("crowded", seats.length > 1);
}
