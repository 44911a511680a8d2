/** The frame of Odds and the Lab: "Your table" beside the view's own sheets. */
import { go } from "../app/address.js";
import { act, askAgain, isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { checkBox, chooser, numberField, outcome, output, textField } from "../app/widgets.js";
import { button, fold, form, h } from "../lib/dom.js";
import { takeTable } from "../play/seats.js";
import { settleRules } from "./draft.js";
import * as rules from "./rules.js";
import { savingFold } from "./saving.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Question } from "../app/queue.js" */
/** @import { Setup } from "../app/replies.js" */
/** @import { View } from "../main.js" */

/** @param {Setup} setup */
function tableName(setup) {
  const { set } = state.fields;
  const changed = rules
    .ruleSets()
    .some((one) => one.saved && one.name === set && one.line !== setup.line);
  return changed ? `${set} (changed)` : set || setup.name;
}

/** @param {Setup | undefined} setup */
function ruleSetChooser(setup) {
  const known = rules.knownSet(state.fields.rules, state.fields.set);
  const own = known ? [] : [["", setup && rules.setupIsCurrent() ? tableName(setup) : "..."]];
  const set = (/** @type {string} */ value) => {
    const chosen = rules.setChosen(value);
    if (chosen) rules.chooseRules(chosen.line, chosen.saved ? chosen.name : "");
  };
  const value = known ? rules.optionFor(known)[0] : "";
  return chooser("rules", "Rule set", [...rules.ruleSets().map(rules.optionFor), ...own], {
    value,
    set,
    wide: true,
  });
}

/** @param {Setup} setup */
function stakes(setup) {
  const fields = setup.bets.map(({ name, title }) => {
    const set = (/** @type {string} */ text) => {
      state.stakes[name] = text;
      state.following = false;
    };
    return numberField(`bet.${name}`, title, { value: state.stakes[name] ?? "", set });
  });
  const named = setup.strategies.map((name) => h("option", { value: name }));
  return form(
    { id: "stakes-form" },
    null,
    h(
      "fieldset",
      {},
      h("legend", {}, "Stakes, in credits"),
      h("div", { class: "fields pairs" }, ...fields),
    ),
    h(
      "div",
      { class: "fields pairs" },
      numberField("pace", "Rounds an hour"),
      setup.has_ante &&
        textField("strategy", "Strategy", { placeholder: "best play", list: "strategies" }),
    ),
    h("datalist", { id: "strategies" }, ...named),
  );
}

/** @param {Setup} setup */
function houseRules({ settings, bets, rankings, most_exposed, meters, has_ante, seat_cards }) {
  const rule = (/** @type {string} */ key) => rules.editing(`rule:${key}`, settings[key]);
  const typed = (/** @type {string} */ key, /** @type {string} */ label) =>
    textField(key, label, rule(key));
  const forfeits = (rule("fold-forfeits").value ?? "").split(/, ?/).filter((bet) => bet !== "none");
  const boxes = bets.slice(1).map(({ name, title }) =>
    checkBox(title, forfeits.includes(name), (on) => {
      const others = forfeits.filter((bet) => bet !== name);
      rules.edit("rule:fold-forfeits", (on ? [...others, name] : others).join(",") || "none");
    }),
  );
  const counts = Array.from({ length: most_exposed + 1 }, (_, count) => String(count));
  const named = rankings.includes(settings.ranking);
  const order = rules.editing("rule:ranking", settings.ranking);
  const threeCardRules = [
    textField("order", "Or your own order, best first", {
      ...order,
      value: rankings.includes(order.value ?? "") ? "" : order.value,
      set: (text) => rules.edit("rule:ranking", text.trim() ? text : rankings[0]),
      placeholder: "trips > straight flush > straight > flush > pair",
      wide: true,
    }),
    chooser("wins", "Winning hand", ["high", "low"], rule("wins")),
    typed("wild", "Wild cards"),
    chooser("board", "Board cards", ["0", "1", "2"], rule("board")),
  ];
  const decisionRules = [
    typed("qualifier", "Dealer needs"),
    chooser("exposed", "Cards exposed", counts, rule("exposed")),
    typed("read", "Read only as"),
    typed("raises", "Raises"),
    textField("raise-more-when", "A larger raise needs", {
      ...rule("raise-more-when"),
      wide: true,
    }),
  ];
  const dropAnte = () => update(() => rules.edit("known:ante", "none"));
  return fold(
    "House rules",
    {
      open: rules.refusedEdits().some(({ field }) => field.startsWith("rule:")) || undefined,
      key: "house",
    },
    form(
      { id: "house-form", class: "fields pairs" },
      null,
      chooser("ties", "Ties", ["push", "player", "dealer"], rule("ties")),
      chooser(
        "ranking",
        "Ranking",
        named ? rankings : [...rankings, [settings.ranking, "your own"]],
        {
          ...rule("ranking"),
          value: settings.ranking,
          fault: null,
          note: false,
        },
      ),
      ...(seat_cards > 3 ? [] : threeCardRules),
      ...(has_ante ? decisionRules : []),
      typed("max-win", "Maximum win"),
      numberField("fee", "Fee a round", rule("fee")),
      typed("table-max-win", "Table's maximum win"),
      numberField("bank-fee", "Bank's fee a round", rule("bank-fee")),
      chooser(
        "bank",
        "Banked by",
        [
          ["house", "the house"],
          ["player", "a player"],
        ],
        rule("bank"),
      ),
      ...meters.map(([key, title]) => numberField(key, title, rule(key))),
    ),
    has_ante && h("fieldset", {}, h("legend", {}, "A fold forfeits"), ...boxes),
    has_ante && bets.length > 1 && button({}, dropAnte, "Take the Ante off"),
  );
}

/** Take these rules to the table, and these stakes to the seat. */
export function sitDown(place = "sit") {
  act(place, async ({ ask }) => {
    await settleRules(ask);
    const table = await ask("POST ui/seating", {
      rules: state.fields.rules,
      set: state.fields.set,
    });
    update(() => {
      Object.assign(state, { linkedBets: { ...state.stakes }, following: true, edits: {} });
      takeTable(table);
    });
    go("play");
  });
}

function yourTable() {
  const setup = rules.setup();
  const summary = h(
    "summary",
    {},
    "Your table: ",
    h("span", { id: "setup-name" }, setup && tableName(setup)),
  );
  const parts = setup && [
    ...[stakes(setup), houseRules(setup), savingFold()],
    button({ id: "sit", class: "primary" }, () => sitDown(), "Sit down and play it"),
    outcome("sit"),
  ];
  const open = matchMedia("(min-width: 901px)").matches;
  const details = h(
    "details",
    { id: "setup", open },
    summary,
    ruleSetChooser(setup),
    ...(parts ?? []),
  );
  return h("aside", { class: "setup", "aria-label": "Your table" }, details);
}

/** What keeps the figures from following the fields. It is shown on every view, however narrow the screen. */
function warnings() {
  /** @type {(words: string, ...buttons: Child[]) => Child} */
  const warn = (words, ...buttons) => h("p", { class: "offer", role: "alert" }, words, ...buttons);
  const unread = isAnswered(rules.setupQuestion()) && state.answers.setup.fault;
  const standard = button(
    {},
    () => update(() => rules.chooseRules("standard", "")),
    "Use the standard rules",
  );
  return [
    unread &&
      warn(
        `These rules could not be read. ${unread.message}`,
        standard,
        button({}, askAgain, "Try again"),
      ),
    ...rules.refusedEdits().map(({ field, fault }) =>
      warn(
        `The figures leave out a change that was refused. ${fault.message}`,
        button({}, () => update(() => rules.discardEdit(field)), "Discard that change"),
      ),
    ),
  ];
}

/**
 * @param {string} title
 * @param {(setup: Setup) => Question[]} questions
 * @param {(setup: Setup) => Child[]} sheets
 * @returns {View}
 */
export function deskView(title, questions, sheets) {
  const draw = () => {
    const setup = rules.setup();
    const shown = setup && !state.answers.setup.fault ? sheets(setup) : [];
    const papers = h(
      "div",
      { class: "papers" },
      h("div", { id: "desk-warnings" }, ...warnings()),
      ...shown,
    );
    return [h("div", { class: "desk" }, yourTable(), papers)];
  };
  return { title, questions: () => rules.withRules(questions), draw };
}

/** @type {(heading: string, title: string, tag: string, ...children: Child[]) => Child} */
export const sheet = (heading, title, tag, ...children) =>
  h(
    "section",
    { class: "sheet" },
    h(heading, {}, `${title} `, tag && h("span", { class: `tag ${tag.toLowerCase()}` }, tag)),
    ...children,
  );

/** @type {(question: Question, options?: Props) => Child} */
export const figures = (question, options = {}) =>
  output(question, {
    outdated: rules.refusedEdits().length > 0,
    waiting: rules.isEditWaiting(),
    ...options,
  });

/** @type {(name: string, route: Question["route"], ...fields: string[]) => Question} */
export const aboutTheTable = (name, route, ...fields) => ({
  name,
  route,
  body: rules.deskFields(...fields),
});
