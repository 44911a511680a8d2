/**
 * The rules of Odds and the Lab are one document: a base, and what was typed in each field.
 *
 * It is sent whole. The engine reads it afresh, and answers with the rules and a fault for each
 * field that it refused. No reply changes the document. The fields are named in web/document.py.
 */
import { Refusal } from "../app/engine.js";
import { isAnswered } from "../app/queue.js";
import { state } from "../app/state.js";
import { credits } from "../lib/money.js";

/** @import { Setup, TableJson } from "../app/replies.js" */
/** @import { Engine, Question } from "../app/queue.js" */
/** @import { Fields } from "../app/state.js" */
/** @import { Binding } from "../app/widgets.js" */

/** @returns {Fields} */
const wholeDocument = () => ({ rules: state.fields.rules, set: state.fields.set, ...state.typed });

/** @returns {Question} */
export const setupQuestion = () => ({
  name: "setup",
  route: "POST ui/setup",
  body: wholeDocument(),
  urgent: true,
  take: takeReading,
});

/** The engine's latest reading of the document. @returns {Setup | undefined} */
export const setup = () => state.answers.setup?.reply;

export const setupIsCurrent = () => isAnswered(setupQuestion()) && !state.answers.setup.fault;

export const refusedFields = () => Object.keys(setup()?.faults ?? {});

/** The engine starts a message with the keys of a rule file, which the forms do not use. */
const FILE_KEYS = /^(?:(?:[a-z][\w.-]*|line \d+(?: \('.*?'\))?): )+/;

/** Whether a field of a written bet has yet to be filled in. @param {string} field */
export const isUnfilled = (field) =>
  /^written\.\d+\.\D+-\d+$/.test(field) && !state.typed[field]?.trim();

/** @type {(field: string, error: unknown) => string} */
export function faultWords(field, error) {
  if (!isUnfilled(field)) return String(error).replace(FILE_KEYS, "");
  return field.includes(".meter-")
    ? "Each meter needs a name, a reset and a share."
    : "Each line needs both When and Pays.";
}

/** @type {(field: string) => import("../app/state.js").Fault | null} */
export function faultAt(field) {
  const refusal = setup()?.faults[field];
  return refusal ? { ...refusal, message: faultWords(field, refusal.error) } : null;
}

/** Make a change that takes something away, and offer to undo it. */
export function undoably(/** @type {string} */ words, /** @type {() => unknown} */ change) {
  const { rules, set, editing } = state.fields;
  const before = { fields: { rules, set, editing }, typed: { ...state.typed } };
  change();
  state.undo = { words, before, after: JSON.stringify(wholeDocument()) };
}

export const canUndo = () => state.undo?.after === JSON.stringify(wholeDocument());

export function undo() {
  if (!state.undo) return;
  const { fields, typed } = state.undo.before;
  openDocument(fields.rules, fields.set, typed);
  state.fields.editing = fields.editing;
  state.undo = null;
}

/** A stake follows its bet to a new name. @param {Setup} reading */
function moveStakes({ written, bets }) {
  for (const [place, oldName] of Object.entries(state.writtenNames)) {
    const name = written[place] ?? oldName;
    const isGone = name !== oldName && !bets.some((bet) => bet.name === oldName);
    if (isGone && state.stakes[oldName]) {
      state.stakes[name] = state.stakes[oldName];
      delete state.stakes[oldName];
    }
    if (!(`${place}.bet-name` in state.typed)) delete state.writtenNames[place];
  }
  Object.assign(state.writtenNames, written);
}

/** Whether a field is one of those in which Cost gives a bet other pays. */
export function reprices(/** @type {string} */ field, /** @type {string} */ bet) {
  const [kind, name] = field.split(".");
  return ["known", "paste", "pay"].includes(kind) && name === bet;
}

/** @param {string} bet */
export const erasePays = (bet) => erase(`known.${bet}`, `paste.${bet}`, `pay.${bet}`);

/** @param {Setup} reading */
function takeReading(reading) {
  const { bets, faults } = reading;
  moveStakes(reading);
  const before = state.lastGood;
  state.lastGood = { ...state.typed };
  for (const field of Object.keys(faults)) restore(field, state.lastGood, before);
  if (!bets.some(({ name }) => name in state.stakes)) state.stakes[bets[0].name] = "10";
}

/** @type {(field: string, into: Fields, from: Fields) => void} */
function restore(field, into, from) {
  if (field in from) into[field] = from[field];
  else delete into[field];
  // A paste takes the place of single pays, so they come back when it goes.
  if (field.startsWith("paste.")) {
    const pays = `${field.replace("paste.", "pay.")}.`;
    for (const name of Object.keys(from)) if (name.startsWith(pays)) into[name] ??= from[name];
  }
}

/** Give a refused field its last good text, or else the base's. @param {string} field */
export function discard(field) {
  if (state.typed[field] === state.lastGood[field]) delete state.typed[field];
  else restore(field, state.typed, state.lastGood);
}

/** The fields whose names start with `prefix`, without it. @param {string} prefix */
export function fieldsUnder(prefix) {
  const found = Object.entries(state.typed).filter(([name]) => name.startsWith(prefix));
  return Object.fromEntries(found.map(([name, text]) => [name.slice(prefix.length), text]));
}

/** Remove these fields, and all that are under them. @param {string[]} fields */
export function erase(...fields) {
  for (const name of Object.keys(state.typed)) {
    if (fields.some((field) => `${name}.`.startsWith(`${field}.`))) delete state.typed[name];
  }
  state.following = false;
}

/** @type {(field: string, text: string) => void} */
export function enter(field, text) {
  state.typed[field] = text;
  state.following = false;
}

/** Give a bet a whole paytable, or "none". @type {(bet: string, pays: string) => void} */
export function choosePaytable(bet, pays) {
  erasePays(bet);
  enter(`known.${bet}`, pays);
}

/**
 * Bind a control to a field. What was typed stays as typed, with how it was read beside it.
 * @param {string} field
 * @param {string} read what the rules have there
 * @returns {Binding}
 */
export function bound(field, read = "") {
  const typed = state.typed[field];
  const fault = faultAt(field);
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/\s|,(?=\d{3})/g, "");
  const respelled = typed !== undefined && read && plain(typed) !== plain(read);
  return {
    value: typed ?? read,
    set: (text) => enter(field, text),
    fault,
    note: respelled && !fault && setupIsCurrent() ? `Read as ${read}` : false,
  };
}

/** Start a new document. @type {(line: string, name: string, typed?: Fields) => void} */
export function openDocument(line, name, typed = {}) {
  Object.assign(state.fields, { rules: line, set: name });
  Object.assign(state, { typed, lastGood: {}, writtenNames: {}, following: false });
}

/**
 * The document as rules on one line, for saving, downloading or playing. Any fault stops that.
 * @param {Engine["ask"]} ask
 * @param {Fields} [fields]
 */
export async function finishedRules(ask, fields = wholeDocument()) {
  const { line, set, faults } = await ask("POST ui/setup", fields);
  const [field] = Object.keys(faults);
  if (!field) return { rules: line, set };
  const why = faultWords(field, faults[field].error);
  throw new Refusal({ error: `Nothing was done, since a field was refused. ${why}` }, 422);
}

/** The table keeps its own meters, so it is never sent a copy of them. */
export const documentForTheTable = () =>
  Object.fromEntries(
    Object.entries(wholeDocument()).filter(([name]) => !name.startsWith("today.")),
  );

/**
 * Odds and the Lab show the table's rules and a seat's bets, until they are given their own.
 * While their base is the table's rules, they use its meters as they stand.
 * @param {TableJson} table
 * @param {{set: string, bets?: Fields}} seat the saved name of its rules, and any bets to show
 */
export function followTable({ rules, meters, next_round }, { set, bets }) {
  if (state.following) {
    openDocument(rules.line, set);
    state.following = true;
    if (bets) state.stakes = { ...bets };
  }
  if (state.fields.rules !== rules.line || next_round === 1) return;
  for (const { name, cents } of meters) state.typed[`today.${name}`] = credits(cents);
}

/** What to call the rules in Odds, if the table has others and has yet to decline them. */
export function offeredRules(/** @type {TableJson} */ { rules }) {
  if (state.following || state.declined === JSON.stringify(documentForTheTable())) return "";
  if (!setupIsCurrent()) {
    const unchanged = state.fields.rules === rules.line && !Object.keys(state.typed).length;
    return unchanged ? "" : state.fields.set || "those open in Odds";
  }
  const { line_at_start, title } = /** @type {Setup} */ (setup());
  return line_at_start === rules.line ? "" : title;
}

export function declineRules() {
  state.declined = JSON.stringify(documentForTheTable());
}

/** @param {Fields} stakes */
export const stakeFields = (stakes) =>
  Object.fromEntries(Object.entries(stakes).map(([bet, text]) => [`bet.${bet}`, text]));

/** What a question about these rules and stakes carries. @param {string[]} names of more fields */
export function deskFields(...names) {
  const fields = ["strategy", "pace", ...names].map((name) => [name, state.fields[name]]);
  const rules = { rules: setup()?.line, set: setup()?.set };
  return { ...rules, ...Object.fromEntries(fields), ...stakeFields(state.stakes) };
}
