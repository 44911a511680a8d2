/** The table as the engine last gave it, and each seat's bets for the next deal, as they were typed. */
import { state, update } from "../app/state.js";
import { output } from "../app/widgets.js";
import { followSavedSets, RULE_SETS, ruleSets, stakeFields } from "../desk/rules.js";
import { credits } from "../lib/money.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Engine, Question } from "../app/queue.js" */
/** @import { RulesJson, TableJson } from "../app/replies.js" */
/** @import { Fields } from "../app/state.js" */
/** @import { View } from "../main.js" */

/** @type {Question} */
const TABLE = { name: "table", route: "GET api/v1/table", urgent: true, take: takeTable };

// Another window, or the terminal, may have played meanwhile.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  delete state.answers.table;
  update(() => Object.assign(state.answers.sets ?? {}, { key: "" }));
});

function takeSets() {
  followSavedSets();
  shareWithDesk();
}

/** @param {Record<string, number>} cents */
export const asTyped = (cents) =>
  Object.fromEntries(Object.entries(cents).map(([bet, stake]) => [bet, credits(stake)]));

/** @param {RulesJson} rules */
function usualBets({ bets, has_ante }) {
  const main = bets.filter((bet) => bet.main).slice(0, has_ante ? undefined : 1); // the others may be against it
  return asTyped(
    Object.fromEntries(
      main.map((bet, at) => [bet.name, Math.min(bet.min_cents * (at ? 1 : 2), bet.max_cents)]),
    ),
  );
}

/** @param {TableJson} table */
export function takeTable(table) {
  const { round, seats, banker, rules } = table;
  const knewNoBets = !Object.keys(state.bets).length;
  const anotherGame =
    state.table?.rules.bets[0].name !== rules.bets[0].name &&
    !(state.table === null && rules.has_ante);
  state.table = table;
  for (const { seat } of seats) {
    const asLastDealt = knewNoBets && round && seat !== round.banker;
    state.bets[seat] ??= asLastDealt
      ? asTyped(round.hands.find((hand) => hand.seat === seat)?.cents ?? {})
      : usualBets(rules);
    const [typed, offered] = [state.bets[seat], rules.bets.map(({ name }) => name)];
    const forOtherRules = Object.keys(typed).some((bet) => typed[bet] && !offered.includes(bet));
    if (forOtherRules && anotherGame && !(offered[0] in typed))
      state.bets[seat] = { ...usualBets(rules), ...typed };
  }
  const playing = seats.map(({ seat }) => seat).filter((seat) => seat !== banker);
  if (state.seat > seats.length || (!round && state.seat === banker)) state.seat = playing[0];
  if (state.linkedBets)
    state.bets[playing.includes(state.seat) ? state.seat : playing[0]] = state.linkedBets;
  state.linkedBets = null;
  shareWithDesk();
}

/** The name that the table's rules are saved under, if they are. @param {RulesJson} rules */
export const savedName = ({ name, line }) =>
  ruleSets().some((set) => set.saved && set.name === name && set.line === line) ||
  state.fields.set === name
    ? name
    : "";

/** Odds and the Lab show the table's rules and this seat's bets, until they are given their own. */
export function shareWithDesk() {
  if (!state.following || !state.table) return;
  const bets = state.bets[state.seat] ?? {};
  Object.assign(state.fields, { rules: state.table.rules.line, set: savedName(state.table.rules) });
  if (state.table.rules.bets.some(({ name }) => centsIn(bets[name]))) state.stakes = { ...bets };
}

/** @type {(seat: number, bets: Fields) => void} */
export function setBets(seat, bets) {
  state.bets[seat] = bets;
  shareWithDesk();
}

/** Plain amounts need no reader. Any other has no value until the engine has read it. */
export function centsIn(text = "") {
  const plain = /^(?=.)(\d{1,9}|\d{1,3}(?:,\d{3})+)(?:\.(\d\d))?$/.exec(text.trim() || "0");
  return plain
    ? Number(plain[1].replaceAll(",", "")) * 100 + Number(plain[2] ?? 0)
    : state.amounts.get(text);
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

/** @param {TableJson} table */
export const unreadAmounts = ({ seats, rules }) =>
  seats.flatMap(({ seat }) =>
    rules.bets.flatMap(({ name }) =>
      centsIn(state.bets[seat]?.[name]) === undefined ? [amountQuestion(seat, name)] : [],
    ),
  );

/** The rules and stakes that the drill and the card are for: a link's, or else the table's. @param {TableJson} table */
export function studied({ rules }) {
  const own = {
    rules: rules.line,
    set: savedName(rules),
    ...stakeFields(state.bets[state.seat] ?? {}),
  };
  return state.study ? { rules: state.study.rules, ...stakeFields(state.study.stakes) } : own;
}

/**
 * A view that needs the table.
 * @param {string} title
 * @param {{questions: (table: TableJson) => Question[], draw: (table: TableJson) => Child[],
 *   tools?: (table: TableJson) => Child, without?: () => Child[]}} view `without` is what it shows if there is none
 * @returns {View}
 */
export const tableView = (title, { questions, draw, tools, without }) => ({
  title,
  questions: () => [
    TABLE,
    ...(state.table ? questions(state.table) : []),
    { ...RULE_SETS, take: takeSets },
  ],
  draw: () =>
    state.table ? draw(state.table) : [output(TABLE, { id: "failure" }), ...(without?.() ?? [])],
  tools: () => state.table && tools?.(state.table),
});
