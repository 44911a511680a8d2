/** The rules that Odds and the Lab share, and the edits to them that have not yet been taken. */
import { Refusal } from "../app/engine.js";
import { isAnswered, keyOf } from "../app/queue.js";
import { state } from "../app/state.js";

/** @import { Editor, RuleSet, Setup } from "../app/replies.js" */
/** @import { Question } from "../app/queue.js" */
/** @import { Fault, Fields } from "../app/state.js" */
/** @import { Binding } from "../app/widgets.js" */

/** @type {Question} */
export const RULE_SETS = { name: "sets", route: "GET api/v1/rules", take: followSavedSets };

/** A saved set that was chosen in Compare is compared as it is now. */
export function followSavedSets() {
  for (const [letter, name] of Object.entries(state.comparedSets)) {
    const saved = ruleSets().find((set) => set.saved && set.name === name);
    if (saved && state.fields[`${letter}-set`] === name) state.fields[letter] = saved.line;
  }
}

/** @returns {RuleSet[]} */
export const ruleSets = () => state.answers.sets?.reply?.rule_sets ?? [];

/** @type {(line: string, name: string) => RuleSet | undefined} */
export const knownSet = (line, name) =>
  ruleSets().find(
    (set) => set.line === line && (name ? set.saved && set.name === name : !set.saved),
  );

/** A saved set may have the name of a bundled one. @param {RuleSet} set */
export const optionFor = (set) => [set.saved ? `saved:${set.name}` : set.name, set.name];

/** @param {string} value */
export const setChosen = (value) => ruleSets().find((set) => optionFor(set)[0] === value);

/** @returns {Question} */
export const setupQuestion = () => ({
  name: "setup",
  route: "POST ui/setup",
  body: { rules: state.fields.rules, set: state.fields.set },
  urgent: true,
  take: takeSetup,
});

/** The last rules that could be read. @returns {Setup | undefined} */
export const setup = () => state.answers.setup?.reply;

export const setupIsCurrent = () => isAnswered(setupQuestion()) && !state.answers.setup.fault;

/** @param {Setup} reply */
export function takeSetup(reply) {
  Object.assign(state.fields, { rules: reply.line, set: reply.set });
  if (!reply.bets.some(({ name }) => name in state.stakes)) state.stakes[reply.bets[0].name] = "10";
  state.answers.setup = { key: keyOf(setupQuestion()), reply };
}

/** Other rules altogether, so no edit of the old ones stands. @type {(line: string, name: string) => void} */
export function chooseRules(line, name) {
  Object.assign(state.fields, { rules: line, set: name });
  Object.assign(state, { edits: {}, following: false });
}

/** @param {Fields} stakes */
export const stakeFields = (stakes) =>
  Object.fromEntries(Object.entries(stakes).map(([bet, text]) => [`bet.${bet}`, text]));

/** What a question about these rules and stakes carries. @param {string[]} names of further fields */
export function deskFields(...names) {
  const fields = ["rules", "set", "strategy", "pace", ...names].map((name) => [
    name,
    state.fields[name],
  ]);
  return { ...Object.fromEntries(fields), ...stakeFields(state.stakes) };
}

/**
 * An edit's field says what it changes: `rule:KEY`, `paste:BET`, `known:BET` or `line:BET:LINE`.
 * @param {string} field
 */
function parts(field) {
  const [kind, subject, line] = field.split(":");
  return { kind, subject, line, group: `${kind === "rule"} ${subject}` };
}

/** @param {string} field @param {string} text */
export function edit(field, text) {
  const { kind, group } = parts(field);
  const before = state.edits[field]?.before;
  for (const other of Object.keys(state.edits)) {
    const sameLines = kind === "line" && parts(other).kind === "line";
    if (parts(other).group === group && !sameLines)
      delete state.edits[other]; // the new edit replaces it
    else if (parts(other).group === group)
      state.edits[other] = { ...state.edits[other], fault: undefined, taken: true };
  }
  if (kind !== "paste" || text.trim()) state.edits[field] = { text, before };
  state.following = false;
}

/**
 * Binds a control to a rule or a pay. What was typed stays as it was typed, with how it was read beside it.
 * @param {string} field
 * @param {string} read
 * @returns {Binding}
 */
export function editing(field, read) {
  const typed = state.edits[field];
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/\s|,(?=\d{3})/g, "");
  const note = typed?.taken && read && plain(typed.text) !== plain(read) && `Read as ${read}`;
  return {
    value: typed?.text ?? read,
    set: (text) => edit(field, text),
    fault: typed?.fault ?? null,
    note,
  };
}

/** @param {Editor} editor */
function typedPays({ bet, lines }) {
  const typed = Object.keys(state.edits).flatMap((field) =>
    field.startsWith(`line:${bet}:`) ? [parts(field).line] : [],
  );
  const read = Object.fromEntries(lines.map(({ line, pay }) => [line, pay]));
  const names = [...new Set([...Object.keys(read), ...typed])];
  const pays = names.map((line) => [
    line,
    (state.edits[`line:${bet}:${line}`]?.text ?? read[line]).trim(),
  ]);
  const filled = pays.filter(([, pay]) => !/^(no line|none|)$/i.test(pay));
  return filled.length ? Object.fromEntries(filled) : "none";
}

/** The first edit that waits. @returns {Question[]} */
function editQuestion() {
  const waiting = Object.entries(state.edits).find(([, { taken, fault }]) => !taken && !fault);
  if (!waiting) return [];
  const [field, { text, before = state.fields.rules }] = waiting;
  const { kind, subject } = parts(field);
  const editor = setup()?.editors.find(({ bet }) => bet === subject);
  const pays = kind === "line" && editor ? typedPays(editor) : text;
  const change = kind === "rule" ? { changes: { [subject]: text } } : { pays: { [subject]: pays } };
  const body = { rules: state.fields.rules, set: state.fields.set, ...change };
  const settle = (/** @type {object} */ how) => {
    delete state.answers.edit;
    state.edits[field] = { text: state.edits[field].text, before, ...how };
  };
  /** What was taken on the way to a text that is refused was half typed, so it goes. @param {Fault} fault */
  const refuse = (fault) => {
    settle({ fault });
    state.fields.rules = before;
  };
  /** @param {Setup} reply */
  const take = (reply) => {
    for (const other of Object.values(state.edits)) other.before = undefined; // going back there would undo this one
    settle({ taken: true, notes: reply.notes });
    if (kind === "known") delete state.edits[field];
    takeSetup(reply);
  };
  return [{ name: "edit", route: "POST ui/setup", body, urgent: true, take, refuse }];
}

export const isEditWaiting = () => editQuestion().length > 0 || !isAnswered(setupQuestion());

/** The edits that were refused, which the figures do not follow. */
export const refusedEdits = () =>
  Object.entries(state.edits).flatMap(([field, { fault }]) => (fault ? [{ field, fault }] : []));

/** What was assumed in reading the edits that were taken. */
export const readingNotes = () => [
  ...new Set(Object.values(state.edits).flatMap(({ notes }) => notes ?? [])),
];

/** @param {string} field */
export function discardEdit(field) {
  for (const other of Object.keys(state.edits))
    if (parts(other).group === parts(field).group) delete state.edits[other];
}

/** Nothing is saved, sent to the table or downloaded unless it is what the page shows. */
export function requireRulesAsShown() {
  const fault = refusedEdits()[0]?.fault ?? state.answers.setup?.fault;
  if (fault)
    throw new Refusal(
      { error: `Nothing was done, since a change to the rules was refused. ${fault.message}` },
      422,
    );
}

/**
 * The rules come first, since every other question is about them.
 * @param {(rules: Setup) => Question[]} questions
 */
export function withRules(questions) {
  const rules = setupIsCurrent() && setup();
  return [setupQuestion(), ...(rules ? [...editQuestion(), ...questions(rules)] : []), RULE_SETS];
}
