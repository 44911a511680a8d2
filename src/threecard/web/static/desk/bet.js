/** Write a bet, or change one of the table's. What is on the screen is on the table. */
import { isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { askFirst, chooser, textArea, textField } from "../app/widgets.js";
import { button, fold, form, h } from "../lib/dom.js";
import { editorFor } from "./cost.js";
import { deskView, figures, putBackButtons, sheet } from "./desk.js";
import {
  choosePaytable,
  enter,
  erase,
  erasePays,
  faultAt,
  isUnfilled,
  refusedFields,
  reprices,
  setup,
  setupIsCurrent,
  undoably,
} from "./document.js";
import {
  allBets,
  LINE_PARTS,
  METER_PARTS,
  rewrite,
  rowsOf,
  withRows,
  writeBet,
} from "./written.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Question } from "../app/queue.js" */
/** @import { Preview, Setup } from "../app/replies.js" */
/** @import { Fields } from "../app/state.js" */
/** @import { Binding } from "../app/widgets.js" */
/** @import { Bet } from "./written.js" */

const STAKES = [
  ["free", "any amount"],
  ["ante", "the Ante's, always"],
  ["progressive", "fixed: a progressive"],
];
const WORDS = {
  "player, dealer":
    "Each hand. both is all their cards, as the best five; up is the dealer's exposed cards.",
  "board, with_board":
    "Once House rules has a board: its cards, and those with yours. Five rank as ordinary poker.",
  "player >= 'flush'": "Also ==, !=, >, <= and <. A name is one such as 'pair of aces' or 'Q-6-4'.",
  "player.count('7', 'hearts')":
    "Its cards that fit any word given: a rank, a card, a suit, 'red' or 'black'.",
  "player.total": "The sum of its ranks, with ace 1 and king 13.",
  "player.score, dealer.score": "Once House rules has a score: the points of that hand.",
  "won, tied, lost, qualified, folded": "How the round went.",
  "and, or, not, ( ), + - * %": "As in Python.",
  Pays: "40 to 1, 3 to 2, 500 for 1, push, lose, or a fixed prize such as 1,000 credits.",
  "100% of mega": "On a progressive, a share of one of its meters.",
};

/** @returns {Question} */
const examples = () => ({
  name: "examples",
  route: "POST ui/example-bets",
  body: { rules: setup()?.line },
});

/** @param {Bet} bet */
const priced = (bet) =>
  /** @type {Question} */ ({
    name: "bet",
    route: "POST ui/bet",
    body: { rules: setup()?.line, bet: bet.name },
  });

/** @param {Bet} bet */
const keyOf = (bet) => bet.place || bet.name;

/** The chosen bet; or else the last that was written, or the main side bet. */
function betOnScreen(/** @type {Setup} */ setup) {
  const bets = allBets();
  const main = editorFor(setup, "").bet;
  return (
    bets.find((bet) => bet.place && bet.place === state.fields.editing) ??
    bets.find((bet) => bet.name && bet.name === state.fields.editing) ??
    bets.findLast((bet) => bet.place) ??
    bets.find((bet) => bet.name === main) ??
    bets[0]
  );
}

/** The refused fields that bear on a bet. @param {Bet} bet */
const faultsOf = ({ place, name }) =>
  refusedFields().filter((field) => field.startsWith(`${place}.`) || reprices(field, name));

/** @type {(bet: Bet, fields: Fields) => void} */
function change(bet, fields) {
  state.fields.editing = rewrite(bet, fields);
}

/** @type {(bet: Bet, part: string, placeholder?: string) => Binding} */
function binding(bet, part, placeholder) {
  const field = `${bet.place}.${part}`;
  return {
    value: bet.fields[part] ?? "",
    set: (text) => (bet.typed ? enter(field, text) : change(bet, { ...bet.fields, [part]: text })),
    // A field that is still empty is not a mistake.
    fault: isUnfilled(field) ? null : faultAt(field),
    placeholder,
  };
}

/** @type {(bet: Bet, part: string, label: string, example: string) => Child} */
const partField = (bet, part, label, example) =>
  textField(part, label, binding(bet, part, example));

/**
 * A button that rearranges a bet's lines or meters.
 * @type {(bet: Bet, parts: string[], words: string[], edit: (rows: Fields[]) => unknown) => Child}
 */
function rowButton(bet, parts, [text, label], edit) {
  const rearrange = () => {
    const rows = rowsOf(bet.fields, parts);
    edit(rows);
    change(bet, withRows(bet.fields, parts, rows));
  };
  const press = text === "Remove" ? () => undoably("That was removed.", rearrange) : rearrange;
  return button({ "aria-label": label }, () => update(press), text);
}

/** @type {(bet: Bet, at: number) => Child} */
function meterFields(bet, at) {
  const words = ["Remove", `Remove meter ${at + 1}`];
  return h(
    "fieldset",
    { class: "bet-line" },
    h("legend", {}, `Meter ${at + 1}`),
    h(
      "div",
      { class: "fields pairs" },
      partField(bet, `meter-name-${at}`, "Its name", "e.g. mega"),
      partField(bet, `meter-now-${at}`, "Stands at", "its reset"),
      partField(bet, `meter-reset-${at}`, "Resets to", "e.g. 10,000"),
      partField(bet, `meter-share-${at}`, "Its share of each stake", "e.g. 10%"),
    ),
    rowButton(bet, METER_PARTS, words, (meters) => meters.splice(at, 1)),
  );
}

/** @type {(bet: Bet, at: number, chance?: string) => Child} */
function lineFields(bet, at, chance) {
  const moveUp = rowButton(bet, LINE_PARTS, ["Move up", `Move line ${at + 1} up`], (lines) =>
    lines.splice(at - 1, 2, lines[at], lines[at - 1]),
  );
  const remove = rowButton(bet, LINE_PARTS, ["Remove", `Remove line ${at + 1}`], (lines) =>
    lines.splice(at, 1),
  );
  return h(
    "fieldset",
    { class: "bet-line" },
    h("legend", {}, `Line ${at + 1}`),
    textArea(`when-${at}`, "When", binding(bet, `when-${at}`, "e.g. player >= 'flush'")),
    h(
      "div",
      { class: "fields pairs" },
      partField(bet, `pays-${at}`, "Pays", "e.g. 9 to 1"),
      partField(bet, `line-${at}`, "Its name", "optional"),
      bet.fields["bet-stake"] === "progressive" &&
        partField(bet, `envy-${at}`, "Envy for the others", "e.g. 25"),
    ),
    h(
      "div",
      { class: "buttons" },
      h("b", { class: "chance" }, chance),
      at > 0 && moveUp,
      "when-1" in bet.fields && remove,
    ),
  );
}

/** @param {Bet} bet */
function takeOff({ name, title, place }) {
  const isNew = place && !state.typed[`${place}.replaces`];
  const remove = () => {
    erase(place);
    erasePays(name);
    if (!isNew) choosePaytable(name, "none");
  };
  if (!place) update(remove);
  else
    askFirst(`Take ${title} off? What you wrote goes with it.`, "Take it off", () =>
      update(remove),
    );
}

/** @type {(bet: Bet, setup: Setup) => Child} */
function betForm(bet, { has_ante }) {
  const stake = bet.fields["bet-stake"];
  const stakes = STAKES.filter(([kind]) => kind !== "ante" || has_ante);
  const refused = faultsOf(bet).length > 0;
  const answered = setupIsCurrent() && isAnswered(priced(bet));
  /** @type {Preview | undefined} */
  const preview = answered && !refused && !state.answers.bet.fault && state.answers.bet.reply;
  let lead = preview ? preview.lead : "Pricing...";
  if (refused || (answered && !preview)) lead = "Not priced: see the note.";
  const unfilled = faultsOf(bet).find(isUnfilled);
  if (unfilled) lead = faultAt(unfilled)?.message ?? lead;
  const meters = stake === "progressive" && [
    ...rowsOf(bet.fields, METER_PARTS).map((_, at) => meterFields(bet, at)),
    rowButton(bet, METER_PARTS, ["Add a meter"], (rows) => rows.push({})),
  ];
  const lines = rowsOf(bet.fields, LINE_PARTS).map((_, at) =>
    lineFields(bet, at, preview ? preview.chances[at] : ""),
  );
  // The first key copies the engine's reading into the document, so that must be up to date.
  const disabled = !bet.typed && (refused || !setupIsCurrent());
  return h(
    "fieldset",
    { id: "bet-form", disabled, "aria-label": bet.title },
    h("p", { id: "bet-lead", class: "lead pinned", role: "status" }, lead),
    h(
      "div",
      { class: "fields" },
      partField(bet, "bet-title", "Title", "e.g. Lucky Sevens"),
      partField(bet, "bet-name", "Name in links", "e.g. lucky-sevens"),
      stake && chooser("bet-stake", "Its stake is", stakes, binding(bet, "bet-stake")),
      meters && partField(bet, "bet-fixed", "Fixed at", "1"),
    ),
    meters && h("div", { id: "meters" }, ...meters),
    h("div", {}, ...lines),
    h(
      "div",
      { class: "buttons" },
      rowButton(bet, LINE_PARTS, ["Add a line"], (rows) => rows.push({})),
      bet.name !== "play" && button({}, () => takeOff(bet), `Take ${bet.title} off`),
    ),
  );
}

/** Each puts a new bet on the table, and opens it. */
function addButtons() {
  const names = allBets().flatMap((bet) => [bet.name, bet.fields["bet-name"]]);
  let name = "my-bet";
  for (let number = 2; names.includes(name); number++) name = `my-bet-${number}`;
  const blank = { "bet-name": name, "bet-stake": "free", "when-0": "" };
  /** @type {Fields[]} */
  const starts = [blank, ...(state.answers.examples?.reply ?? [])];
  const buttons = starts.map((fields) => {
    const title = fields["bet-title"] ?? "A blank bet";
    const add = () => update(() => (state.fields.editing = writeBet(fields)));
    const props = { disabled: names.includes(fields["bet-name"]), "aria-label": `Add ${title}` };
    return button(props, add, title);
  });
  return h(
    "fieldset",
    { id: "add-bet" },
    h("legend", {}, "Add a bet to your table"),
    h("div", { class: "buttons" }, ...buttons),
  );
}

/** @param {Setup} setup */
function betSheet(setup) {
  const bet = betOnScreen(setup);
  const choices = allBets().map((one) => [keyOf(one), one.title]);
  const words = Object.entries(WORDS).flatMap(([word, meaning]) => [
    h("dt", {}, word),
    h("dd", {}, meaning),
  ]);
  return sheet(
    "h1",
    "Write a bet",
    "Exact",
    h(
      "p",
      {},
      "A bet is a list of lines. The first line that holds is paid. ",
      "With none the stake is lost. Your table changes as you type.",
    ),
    addButtons(),
    form(
      {},
      null,
      h(
        "div",
        { class: "fields" },
        chooser("editing", "Or change one of its bets", choices, { value: keyOf(bet) }),
        h("div", { class: "buttons" }, ...putBackButtons()),
      ),
      betForm(bet, setup),
    ),
    fold("The words that you can use", {}, h("dl", { class: "glossary words" }, ...words)),
    !faultsOf(bet).length && figures(priced(bet)),
  );
}

/** @param {Setup} setup */
function questions(setup) {
  const bet = betOnScreen(setup);
  return faultsOf(bet).length ? [examples()] : [priced(bet), examples()];
}

export const bet = deskView("Write a bet", questions, (setup) => [betSheet(setup)]);
