/** The table as the engine last gave it, and each seat's bets for the next deal, as typed. */
import { state, update } from "../app/state.js";
import { output } from "../app/widgets.js";
import { followTable, stakeFields } from "../desk/document.js";
import { followSavedSets, RULE_SETS, savedSets } from "../desk/games.js";
import { credits } from "../lib/money.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Engine, Question } from "../app/queue.js" */
/** @import { RulesJson, TableJson } from "../app/replies.js" */
/** @import { Fields } from "../app/state.js" */
/** @import { View } from "../main.js" */

/** Whole credits, with or without commas, and perhaps two decimals. */
const PLAIN_AMOUNT = /^(\d{1,9}|\d{1,3}(?:,\d{3})+)(?:\.(\d\d))?$/;

/** @type {Question} */
const TABLE = { name: "table", route: "GET api/v1/table", urgent: true, take: takeTable };

// Another window, or the terminal, may have played meanwhile.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  update(() => {
    delete state.answers.table;
    if (state.answers.sets) state.answers.sets.key = "";
  });
});

function takeSets() {
  followSavedSets();
  shareWithDesk();
}

/** @param {Record<string, number>} cents */
export const asTyped = (cents) =>
  Object.fromEntries(Object.entries(cents).map(([bet, stake]) => [bet, credits(stake)]));

/** The stakes that a game opens with: twice the least on its first bet, and the least on others. */
function openingBets(/** @type {RulesJson} */ { bets, has_ante, own_bet }) {
  const [first, ...others] = bets;
  // With no Ante, another main bet may be a bet against the first.
  const staked = others.filter(({ name, main }) => name === own_bet || (main && has_ante));
  return asTyped({
    [first.name]: Math.min(2 * first.min_cents, first.max_cents),
    ...Object.fromEntries(staked.map(({ name, min_cents }) => [name, min_cents])),
  });
}

/**
 * A seat's bets, once this table has taken the place of `state.table`.
 * @type {(table: TableJson, seat: number, typed: Fields | undefined) => Fields}
 */
function betsAt({ rules, round, seats }, seat, typed) {
  if (!typed) {
    // A browser that has not played here goes on with the bets of the round on the felt.
    const isNewBrowser = !Object.keys(state.bets).length;
    if (!isNewBrowser || !round || seat === round.banker) return openingBets(rules);
    return asTyped(round.hands.find((hand) => hand.seat === seat)?.cents ?? {});
  }
  const isEmpty = !Object.values(typed).some(Boolean);
  const sitsOut = isEmpty && seats.length > 1;
  if (sitsOut) return typed;
  const opening = openingBets(rules);
  if (!isEmpty && !rules.bets.some(({ name }) => typed[name])) return { ...typed, ...opening };
  // Another game brings its first bet and its own bet. The seat's other choices stand.
  const before = state.table?.rules ?? rules;
  const brought = [rules.bets[0].name, rules.own_bet].filter(
    (bet) => !before.bets.some(({ name }) => name === bet),
  );
  return { ...Object.fromEntries(brought.map((bet) => [bet, opening[bet]])), ...typed };
}

/** @param {TableJson} table */
export function takeTable(table) {
  const { round, seats, banker } = table;
  const bets = seats.map(({ seat }) => [seat, betsAt(table, seat, state.bets[seat])]);
  Object.assign(state.bets, Object.fromEntries(bets));
  state.table = table;
  const playing = seats.map(({ seat }) => seat).filter((seat) => seat !== banker);
  if (state.seat > seats.length || (!round && state.seat === banker)) state.seat = playing[0];
  if (state.linkedBets) {
    const seat = playing.includes(state.seat) ? state.seat : playing[0];
    state.bets[seat] = state.linkedBets;
    state.linkedBets = null;
  }
  shareWithDesk();
}

/** The name that the table's rules are saved under, if they are. @param {RulesJson} rules */
export function savedName({ name, line }) {
  const isSaved = savedSets().some((set) => set.name === name && set.line === line);
  return isSaved || state.fields.set === name ? name : "";
}

/** Odds and the Lab show the table's rules and this seat's bets, until they are given their own. */
export function shareWithDesk() {
  if (!state.table) return;
  const { rules } = state.table;
  const bets = state.bets[state.seat] ?? {};
  const hasStake = rules.bets.some(({ name }) => centsIn(bets[name]));
  followTable(state.table, { set: savedName(rules), bets: hasStake ? bets : undefined });
}

/** @type {(seat: number, bets: Fields) => void} */
export function setBets(seat, bets) {
  state.bets[seat] = bets;
  shareWithDesk();
}

/** The cents in a typed amount. Unless it is plain, it has none until the engine has read it. */
export function centsIn(text = "") {
  const plain = PLAIN_AMOUNT.exec(text.trim() || "0");
  if (!plain) return state.amounts.get(text);
  const [, whole, decimals = "0"] = plain;
  return Number(whole.replaceAll(",", "")) * 100 + Number(decimals);
}

/** @type {(engine: Engine, text?: string) => Promise<number>} */
export const readCents = async ({ ask }, text = "") =>
  centsIn(text) ?? (await ask("POST ui/amount", { amount: text })).cents;

/** @type {(seat: number, bet: string) => Question} */
export function amountQuestion(seat, bet) {
  const amount = state.bets[seat]?.[bet] ?? "";
  const take = (/** @type {{cents: number}} */ { cents }) => state.amounts.set(amount, cents);
  return { name: `amount ${seat} ${bet}`, route: "POST ui/amount", body: { amount }, take };
}

/** Ask for each typed amount that the engine has yet to read. @param {TableJson} table */
export const unreadAmounts = ({ seats, rules }) =>
  seats.flatMap(({ seat }) =>
    rules.bets
      .filter(({ name }) => centsIn(state.bets[seat]?.[name]) === undefined)
      .map(({ name }) => amountQuestion(seat, name)),
  );

/**
 * The rules and stakes that the drill and the card are for: a link's, or else the table's.
 * @param {TableJson} table
 * @returns {Fields}
 */
export function studied({ rules }) {
  if (state.study) return { rules: state.study.rules, ...stakeFields(state.study.stakes) };
  const stakes = stakeFields(state.bets[state.seat] ?? {});
  return { rules: rules.line, set: savedName(rules), ...stakes };
}

/**
 * Make a view that needs the table.
 * @param {string} title
 * @param {object} view
 * @param {(table: TableJson) => Question[]} view.questions
 * @param {(table: TableJson) => Child[]} view.draw
 * @param {(table: TableJson) => Child} [view.tools]
 * @param {() => Child[]} [view.without] what it shows if the table cannot be had
 * @returns {View}
 */
export const tableView = (title, { questions, draw, tools, without = () => [] }) => ({
  title,
  questions: () => [
    TABLE,
    ...(state.table ? questions(state.table) : []),
    { ...RULE_SETS, take: takeSets },
  ],
  draw: () => (state.table ? draw(state.table) : [output(TABLE, { id: "failure" }), ...without()]),
  tools: () => state.table && tools?.(state.table),
});
