/** The frame of Odds and the Lab: "Your table" beside the view's own sheets. */
import { go } from "../app/address.js";
import { act, askAgain, isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { numberField, outcome, output, textField } from "../app/widgets.js";
import { button, form, h } from "../lib/dom.js";
import { takeTable } from "../play/seats.js";
import * as rules from "./document.js";
import { gameField, RULE_SETS, savedSets } from "./games.js";
import { houseRules } from "./house.js";
import { savingFold } from "./saving.js";
import { writeBet, writtenBets } from "./written.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Question } from "../app/queue.js" */
/** @import { Setup } from "../app/replies.js" */
/** @import { View } from "../main.js" */

/** The table's meters may have moved since Play was last shown. @type {Question} */
const TABLE = { name: "table", route: "GET api/v1/table", take: takeTable, quiet: true };

const CHANGE_NOTE =
  "A game has its own pays and house rules. Bets that you added and have not saved come along.";

const isEdited = () => Object.keys(state.typed).some((field) => !field.startsWith("today."));

function tableTitle() {
  const setup = rules.setup();
  if (!setup) return "...";
  const changed = savedSets().some(({ name, line }) => name === setup.set && line !== setup.line);
  return changed ? `${setup.set} (changed)` : setup.title;
}

/** The new bets that were written, unless they are safe in a saved set. */
function unsavedBets() {
  const setup = rules.setup();
  const saved = savedSets().some(({ line }) => line === setup?.line);
  if (saved && rules.setupIsCurrent() && !rules.refusedFields().length) return [];
  return writtenBets().filter(({ fields }) => !fields.replaces);
}

/**
 * Open other rules, and bring along the bets that would be lost.
 * @type {(line: string, name: string) => void}
 */
export function changeGame(line, name) {
  const bets = unsavedBets();
  const pays = Object.entries(state.typed).filter(([field]) =>
    bets.some((bet) => rules.reprices(field, bet.name)),
  );
  const open = () => {
    rules.openDocument(line, name, Object.fromEntries(pays));
    for (const { fields, place } of bets) writeBet(fields, place);
  };
  if (isEdited()) rules.undoably("The other game's pays and house rules replaced yours.", open);
  else open();
}

function gameChooser() {
  const choose = (/** @type {import("./games.js").Choice} */ game) => {
    changeGame(game.line, game.set);
    for (const [bet, stake] of Object.entries(game.stakes)) state.stakes[bet] ||= stake;
  };
  return gameField({ title: tableTitle(), choose, note: isEdited() ? CHANGE_NOTE : "" });
}

/** @type {(name: string, bet: {name: string, title: string}, props?: Props) => Child} */
export function stakeField(name, bet, props) {
  const set = (/** @type {string} */ text) => {
    state.stakes[bet.name] = text;
    state.following = false;
  };
  return numberField(name, bet.title, { value: state.stakes[bet.name] ?? "", set, ...props });
}

/** @param {Setup} setup */
function stakesForm({ bets, strategies, has_ante, withheld_words }) {
  const stakes = bets.map((bet) => stakeField(`bet.${bet.name}`, bet));
  const strategy = { placeholder: "best play", list: "strategies" };
  return form(
    { id: "stakes-form" },
    null,
    h(
      "fieldset",
      {},
      h("legend", {}, "Stakes, in credits"),
      h("div", { class: "fields pairs" }, ...stakes),
      withheld_words && h("p", { class: "note" }, withheld_words),
    ),
    h(
      "div",
      { class: "fields pairs" },
      numberField("pace", "Rounds an hour"),
      has_ante && textField("strategy", "Strategy", strategy),
    ),
    h("datalist", { id: "strategies" }, ...strategies.map((value) => h("option", { value }))),
  );
}

/** One for each bet that the document takes off the table. */
export function putBackButtons() {
  const withdrawn = Object.entries(rules.fieldsUnder("known.")).filter(
    ([, text]) => text === "none",
  );
  return withdrawn.map(([bet]) => {
    const title = rules.setup()?.editors.find((editor) => editor.bet === bet)?.title ?? "the Ante";
    return button({}, () => update(() => rules.erase(`known.${bet}`)), `Put ${title} back`);
  });
}

/** Take these rules to the table, and these stakes to the seat. */
export function sitDown(place = "sit") {
  act(place, async ({ ask }) => {
    const finished = await rules.finishedRules(ask, rules.documentForTheTable());
    const table = await ask("POST ui/seating", finished);
    update(() => {
      const onScreen = writtenBets().find((bet) => bet.place === state.fields.editing);
      if (onScreen) state.fields.editing = onScreen.name;
      rules.openDocument(finished.rules, finished.set);
      Object.assign(state, { linkedBets: { ...state.stakes }, following: true });
      takeTable(table);
    });
    go("play");
  });
}

function yourTable() {
  const setup = rules.setup();
  const name = h("span", { id: "setup-name" }, setup && tableTitle());
  const parts = setup && [
    stakesForm(setup),
    houseRules(setup),
    state.typed["known.ante"] === "none" && h("div", { class: "buttons" }, ...putBackButtons()),
    savingFold(changeGame),
    button({ id: "sit", class: "primary" }, () => sitDown(), "Sit down and play it"),
    outcome("sit"),
  ];
  const details = h(
    "details",
    { id: "setup", open: matchMedia("(min-width: 901px)").matches },
    h("summary", {}, "Your table: ", name),
    gameChooser(),
    ...(parts ?? []),
  );
  return h("aside", { class: "setup", "aria-label": "Your table" }, details);
}

/** @type {(words: string, ...buttons: Child[]) => Child} */
const warning = (words, ...buttons) => h("p", { class: "offer", role: "alert" }, words, ...buttons);

/** @type {(field: string, message: string) => Child} */
function refusalWarning(field, message) {
  const bet = writtenBets().find(({ place }) => field.startsWith(`${place}.`));
  const discard = button({}, () => update(() => rules.discard(field)), "Discard that change");
  if (!bet) return warning(`The figures leave out a change that was refused. ${message}`, discard);
  const open = () => {
    state.fields.editing = bet.place;
    go("odds/bet");
  };
  const lastGood = state.lastGood[field];
  return warning(
    `The figures leave out what you wrote for ${bet.title}. ${message}`,
    Boolean(lastGood) && lastGood !== state.typed[field] && discard,
    button({}, open, "Go to that bet"),
  );
}

function undoOffer() {
  if (!rules.canUndo()) return null;
  const dismiss = () => update(() => (state.undo = null));
  return h(
    "div",
    { id: "undo", class: "working undo", role: "status" },
    h("span", {}, state.undo?.words),
    button({}, () => update(rules.undo), "Undo"),
    button({}, dismiss, "OK"),
  );
}

/** What keeps the figures from following the fields. Every view shows it, however narrow. */
function warnings() {
  const unread = isAnswered(rules.setupQuestion()) && state.answers.setup.fault;
  if (unread) {
    const reset = () => update(() => rules.openDocument("standard", ""));
    const ways = [button({}, reset, "Use the standard rules"), button({}, askAgain, "Try again")];
    return [warning(`These rules could not be read. ${unread.message}`, ...ways)];
  }
  // Write a bet shows the faults of its own bet in place, where they do not push the form about.
  const inPlace = state.view === "odds/bet" && `${state.fields.editing}.`;
  return Object.entries(rules.setup()?.faults ?? {})
    .filter(([field]) => !inPlace || !field.startsWith(inPlace))
    .map(([field, { error }]) => refusalWarning(field, rules.faultWords(field, error)));
}

/**
 * A view of Odds or the Lab. Its questions wait for the rules, since they are about them.
 * @param {string} title
 * @param {(setup: Setup) => Question[]} questions
 * @param {(setup: Setup) => Child[]} sheets
 * @returns {View}
 */
export function deskView(title, questions, sheets) {
  const allQuestions = () => {
    const setup = rules.setupIsCurrent() && rules.setup();
    const table = state.following && !state.table ? [TABLE] : [];
    return [rules.setupQuestion(), ...(setup ? questions(setup) : []), RULE_SETS, ...table];
  };
  const draw = () => {
    const setup = rules.setup();
    const shown = setup && !state.answers.setup.fault ? sheets(setup) : [];
    const alerts = h("div", { id: "desk-warnings" }, ...warnings());
    const papers = h("div", { class: "papers" }, alerts, ...shown);
    return [h("div", { class: "desk" }, yourTable(), papers), undoOffer()];
  };
  return { title, questions: allQuestions, draw };
}

/** @type {(heading: string, title: string, tag: string, ...children: Child[]) => Child} */
export function sheet(heading, title, tag, ...children) {
  const badge = tag && h("span", { class: `tag ${tag.toLowerCase()}` }, tag);
  return h("section", { class: "sheet" }, h(heading, {}, `${title} `, badge), ...children);
}

/** @type {(question: Question, options?: Props) => Child} */
export const figures = (question, options = {}) =>
  output(question, {
    outdated: rules.refusedFields().length > 0,
    waiting: !rules.setupIsCurrent(),
    ...options,
  });

/** @type {(name: string, route: Question["route"], ...fields: string[]) => Question} */
export const aboutTheTable = (name, route, ...fields) => ({
  name,
  route,
  body: rules.deskFields(...fields),
});
