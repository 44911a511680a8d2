/** The betting spots and chips. */
import { act, isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { h } from "../lib/dom.js";
import { credits, sum } from "../lib/money.js";
import { handOf, seatShown } from "./moves.js";
import { amountQuestion, asTyped, centsIn, readCents, setBets } from "./seats.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { BetJson, PaytableJson, TableJson } from "../app/replies.js" */
/** @import { Fields } from "../app/state.js" */

const CHIPS = [
  { cents: 100, colour: "#2b5f9e" },
  { cents: 500, colour: "#b3261e" },
  { cents: 1000, colour: "#9a5200" },
  { cents: 2500, colour: "#14704a" },
  { cents: 10_000, colour: "#22252b" },
];
/** A pay with more characters than this may wrap. */
const LONG_PAY = 12;

/** An amount takes the colour of the largest chip in it. @param {number} cents */
function chipStyle(cents) {
  const { colour } = CHIPS.findLast((chip) => chip.cents <= cents) ?? CHIPS[0];
  return `--chip: ${colour}`;
}

/**
 * What a ring shows: its chips, or with none its title.
 * @type {(title: string, cents: number) => Child}
 */
const ringFace = (title, cents) =>
  cents > 0 ? h("span", { class: "chip", style: chipStyle(cents) }, credits(cents)) : title;

export function chips() {
  const buttons = CHIPS.map(({ cents }) => {
    const props = {
      type: "button",
      class: "chip",
      style: chipStyle(cents),
      onclick: () => update(() => (state.chip = cents)),
      "aria-label": `${credits(cents)} chip`,
      "aria-pressed": String(cents === state.chip),
    };
    return h("button", props, credits(cents));
  });
  const props = { id: "chips", class: "chips", role: "group", "aria-label": "Chip to bet with" };
  return h("div", props, ...buttons);
}

/**
 * A seat's bets: while a round is open those that were dealt, and otherwise those for the next.
 * @type {(table: TableJson, seat: number) => Fields}
 */
function betsShown({ round, banker }, seat) {
  if (round?.to_act) return asTyped(handOf(round, seat)?.cents ?? {});
  return seat === banker ? {} : state.bets[seat];
}

/** @type {(table: TableJson, seat: number, bets?: BetJson[]) => number} */
export const centsStaked = (table, seat, bets = table.rules.bets) =>
  sum(bets.map(({ name }) => centsIn(betsShown(table, seat)[name]) ?? 0));

/**
 * A fixed stake is put on by one click, and taken off by the next.
 * @type {(bet: BetJson, cents: number, chip: number) => number}
 */
function withChip({ min_cents, max_cents }, cents, chip) {
  if (min_cents === max_cents && cents === max_cents) return 0;
  return Math.min(Math.max(cents + chip, min_cents), max_cents);
}

/** @type {(seat: number, bet: BetJson) => void} */
function addChip(seat, bet) {
  const typed = state.bets[seat][bet.name];
  const { chip } = state;
  /** @param {number} cents */
  function addTo(cents) {
    // The field may have been typed in while the engine read it.
    if (state.bets[seat][bet.name] !== typed) return;
    const raised = withChip(bet, cents, chip);
    update(() => setBets(seat, { ...state.bets[seat], [bet.name]: raised ? credits(raised) : "" }));
  }
  const cents = centsIn(typed);
  if (cents !== undefined) addTo(cents);
  else act("move", async (engine) => addTo(await readCents(engine, typed)), { repeatable: true });
}

/** @param {BetJson} bet */
function limitWords({ min_cents, max_cents }) {
  if (min_cents === max_cents) return `${credits(min_cents)} only`;
  return `${credits(min_cents)} to ${credits(max_cents)}`;
}

/** @type {(table: TableJson, bet: BetJson) => Child} */
function spot(table, bet) {
  const { name, title } = bet;
  const seat = seatShown(table);
  const value = betsShown(table, seat)[name] ?? "";
  const cents = centsIn(value) ?? 0;
  const disabled = Boolean(table.round?.to_act) || seat === table.banker;
  const reading = amountQuestion(seat, name);
  const isUnreadable = isAnswered(reading) && Boolean(state.answers[reading.name].fault);
  const ring = {
    type: "button",
    class: "ring",
    disabled,
    onclick: () => addChip(seat, bet),
    "aria-label": `${title}: ${credits(cents)}. Add a chip`,
  };
  const input = h("input", {
    name,
    value,
    disabled,
    inputmode: "decimal",
    autocomplete: "off",
    placeholder: limitWords(bet),
    "aria-invalid": isUnreadable && "true",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      update(() => setBets(seat, { ...state.bets[seat], [name]: target.value })),
  });
  return h(
    "div",
    { class: "spot", key: name },
    h("button", ring, ringFace(title, cents)),
    h("label", {}, input, h("span", {}, title)),
  );
}

/** A spot that takes no chips of its own. @type {(title: string, cents: number) => Child} */
const followingSpot = (title, cents) =>
  h(
    "div",
    { class: "spot" },
    h("div", { class: "ring" }, ringFace(title, cents)),
    h("span", {}, cents > 0 && title),
  );

/**
 * A paytable, with its meters as they stand.
 * @type {(table: TableJson, paytable: PaytableJson) => Child}
 */
export function printedPaytable({ meters }, { bet, title, lines, envy_words }) {
  const rows = lines.map(([hand, pay]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, hand),
      h("td", { class: pay.length > LONG_PAY && "long" }, pay),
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

/**
 * The Ante comes last of the main bets, so that it is beside those that follow it.
 * @param {TableJson} table
 */
export function mainSpots(table) {
  const { rules, round } = table;
  const seat = seatShown(table);
  const main = rules.bets.filter((bet) => bet.main);
  const spots = main.map((bet) => spot(table, bet));
  if (rules.has_ante) {
    const ante = centsStaked(table, seat, [main[0]]);
    const tied = rules.paytables.filter((paytable) => paytable.tied);
    spots.push(spots.shift());
    spots.push(...tied.map(({ title }) => followingSpot(title, ante)));
    spots.push(followingSpot("Play", handOf(round, seat)?.raised_cents ?? 0));
  }
  const props = { id: "main-spots", class: "spots", role: "group", "aria-label": "Bets" };
  return h("div", props, ...spots);
}

/** @param {TableJson} table */
export function sideSpots(table) {
  const { bets, paytables } = table.rules;
  const others = bets.filter((bet) => !bet.main);
  if (!others.length) return null;
  const spots = others.map((bet) => {
    const paytable = paytables.find((one) => one.bet === bet.name);
    return h("div", {}, spot(table, bet), paytable && printedPaytable(table, paytable));
  });
  const staked = centsStaked(table, seatShown(table), others);
  return h(
    "details",
    { id: "more", class: "more" },
    h("summary", {}, "More side bets", staked > 0 && ` (stakes: ${credits(staked)})`),
    h("div", { id: "side-spots" }, ...spots),
  );
}
