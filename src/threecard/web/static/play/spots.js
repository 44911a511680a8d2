/** The betting spots and chips. */
import { act, isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { h } from "../lib/dom.js";
import { credits, sum } from "../lib/money.js";
import { seatShown } from "./moves.js";
import { amountQuestion, asTyped, centsIn, readCents, setBets } from "./seats.js";

/** @import { BetJson, PaytableJson, TableJson } from "../app/replies.js" */

/** @type {[cents: number, colour: string][]} */
const CHIPS = [
  [100, "#2b5f9e"],
  [500, "#b3261e"],
  [1000, "#9a5200"],
  [2500, "#14704a"],
  [10_000, "#22252b"],
];

/** @param {number} cents */
const chipStyle = (cents) =>
  `--chip: ${(CHIPS.findLast(([size]) => size <= cents) ?? CHIPS[0])[1]}`;

/** @param {number} cents */
const chip = (cents) =>
  cents > 0 && h("span", { class: "chip", style: chipStyle(cents) }, credits(cents));

export function chips() {
  const buttons = CHIPS.map(([cents]) => {
    const marks = {
      "aria-label": `${credits(cents)} chip`,
      "aria-pressed": String(cents === state.chip),
    };
    const onclick = () => update(() => (state.chip = cents));
    return h(
      "button",
      { type: "button", class: "chip", style: chipStyle(cents), onclick, ...marks },
      credits(cents),
    );
  });
  return h(
    "div",
    { id: "chips", class: "chips", role: "group", "aria-label": "Chip to bet with" },
    ...buttons,
  );
}

/** While a round is open, what was dealt; else what is typed for the next. @type {(table: TableJson, seat: number) => Record<string, string>} */
function betsShown({ round, banker }, seat) {
  if (round?.to_act) return asTyped(round.hands.find((hand) => hand.seat === seat)?.cents ?? {});
  return seat === banker ? {} : state.bets[seat];
}

/** @type {(table: TableJson, seat: number, bets?: BetJson[]) => number} */
export const centsStaked = (table, seat, bets = table.rules.bets) =>
  sum(bets.map(({ name }) => centsIn(betsShown(table, seat)[name]) ?? 0));

/** @type {(seat: number, bet: BetJson) => void} */
function addChip(seat, { name, min_cents, max_cents }) {
  const [typed, added] = [state.bets[seat][name], state.chip];
  const raise = (/** @type {number} */ now) => {
    const raised =
      min_cents === now && now === max_cents
        ? 0
        : Math.min(Math.max(now + added, min_cents), max_cents);
    if (state.bets[seat][name] === typed)
      setBets(seat, { ...state.bets[seat], [name]: raised ? credits(raised) : "" });
  };
  const now = centsIn(typed);
  if (now !== undefined) update(() => raise(now));
  else
    act("move", (engine) => readCents(engine, typed).then((cents) => update(() => raise(cents))), {
      repeatable: true,
    });
}

/** @type {(table: TableJson, bet: BetJson) => import("../lib/dom.js").Child} */
function spot(table, bet) {
  const { name, title, min_cents, max_cents } = bet;
  const seat = seatShown(table);
  const value = betsShown(table, seat)[name] ?? "";
  const [cents, reading] = [centsIn(value) ?? 0, amountQuestion(seat, name)];
  const disabled = Boolean(table.round?.to_act) || seat === table.banker;
  const ring = {
    type: "button",
    class: "ring",
    disabled,
    "aria-label": `${title}: ${credits(cents)}. Add a chip`,
  };
  const input = h("input", {
    ...{ name, value, disabled, inputmode: "decimal", autocomplete: "off" },
    placeholder:
      min_cents === max_cents
        ? `${credits(min_cents)} only`
        : `${credits(min_cents)} to ${credits(max_cents)}`,
    "aria-invalid": isAnswered(reading) && Boolean(state.answers[reading.name].fault) && "true",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      update(() => setBets(seat, { ...state.bets[seat], [name]: target.value })),
  });
  return h(
    "div",
    { class: "spot", key: name },
    h("button", { ...ring, onclick: () => addChip(seat, bet) }, chip(cents) || title),
    h("label", {}, input, h("span", {}, title)),
  );
}

/** A spot that takes no chips of its own. @type {(title: string, cents: number) => import("../lib/dom.js").Child} */
const followingSpot = (title, cents) =>
  h(
    "div",
    { class: "spot" },
    h("div", { class: "ring" }, chip(cents) || title),
    h("span", {}, cents > 0 && title),
  );

/** With its meters as they stand. @param {TableJson} table @param {PaytableJson} paytable */
export function printedPaytable({ meters }, { bet, title, lines, envy_words }) {
  const rows = lines.map(([hand, pay]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, hand),
      h("td", { class: pay.length > 12 && "long" }, pay),
    ),
  );
  const own = meters.filter((meter) => meter.bet === bet);
  return h(
    "div",
    {},
    h("table", { class: "paytable" }, h("caption", {}, title), h("tbody", {}, ...rows)),
    ...own.map((meter) => h("p", { class: "meter" }, `${meter.title} ${credits(meter.cents)}`)),
    envy_words && h("p", { class: "house" }, envy_words),
  );
}

/** @param {TableJson} table */
export function mainSpots(table) {
  const { rules, round } = table;
  const [first, ...main] = rules.bets.filter((bet) => bet.main);
  const tied = rules.paytables.filter(({ bet }) => rules.tied_bets.includes(bet));
  const raised = round?.hands.find((hand) => hand.seat === seatShown(table))?.raised_cents ?? 0;
  return h(
    "div",
    { id: "main-spots", class: "spots", role: "group", "aria-label": "Bets" },
    ...(rules.has_ante ? [...main, first] : [first, ...main]).map((bet) => spot(table, bet)),
    ...tied.map(({ title }) => followingSpot(title, centsStaked(table, seatShown(table), [first]))),
    rules.has_ante && followingSpot("Play", raised),
  );
}

/** @param {TableJson} table */
export function sideSpots(table) {
  const { rules } = table;
  const others = rules.bets.filter((bet) => !bet.main);
  const spots = others.map((bet) => {
    const paytable = rules.paytables.find((one) => one.bet === bet.name);
    return h("div", {}, spot(table, bet), paytable && printedPaytable(table, paytable));
  });
  const staked = centsStaked(table, seatShown(table), others);
  const summary = h("summary", {}, "More side bets", staked > 0 && ` (stakes: ${credits(staked)})`);
  return (
    spots.length > 0 &&
    h("details", { id: "more", class: "more" }, summary, h("div", { id: "side-spots" }, ...spots))
  );
}
