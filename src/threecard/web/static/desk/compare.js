/** Two to four tables side by side. */
import { COMPARE_FIELDS, state } from "../app/state.js";
import { chooser, textArea } from "../app/widgets.js";
import { fold, form, h } from "../lib/dom.js";
import { editorFor } from "./cost.js";
import { deskView, figures, sheet } from "./desk.js";
import { deskFields, setup as reading } from "./document.js";
import { allGames, GAMES } from "./games.js";

/** @import { Question } from "../app/queue.js" */
/** @import { Setup } from "../app/replies.js" */

const LETTERS = [..."abcd"];
const FIELDS = Object.keys(COMPARE_FIELDS);
const PAYS = FIELDS.filter((name) => name.endsWith("-pays"));

/**
 * A table that was given for one bet counts for no other.
 * @type {(setup: Setup) => import("../app/state.js").Fields}
 */
function paysGiven(setup) {
  const { bet } = editorFor(setup, state.fields.compared);
  const given = [bet, ""].includes(state.fields.compared) ? state.fields : state.comparedPays[bet];
  return Object.fromEntries(PAYS.map((name) => [name, given?.[name] ?? ""]));
}

/**
 * What was given for the bet that is left is kept, for when it is chosen again.
 * @type {(setup: Setup, bet: string) => void}
 */
function vary(setup, bet) {
  const left = state.fields.compared || editorFor(setup, "").bet;
  state.comparedPays[left] = Object.fromEntries(PAYS.map((name) => [name, state.fields[name]]));
  for (const name of PAYS) state.fields[name] = state.comparedPays[bet]?.[name] ?? "";
  state.fields.compared = bet;
}

/** Until it is chosen, B is the best-known rival of the standard game, or else your table. */
function tableIn(/** @type {string} */ letter) {
  if (letter !== "b" || state.fields.b) return state.fields[letter];
  const bets = reading()?.bets.map(({ name }) => name);
  return bets?.includes("ante") && bets.includes("pair-plus") ? "original" : "yours";
}

/** @type {(setup: Setup) => Question} */
const question = (setup) => ({
  name: "comparison",
  route: "POST ui/compare",
  body: {
    ...deskFields(...FIELDS),
    ...paysGiven(setup),
    b: tableIn("b"),
    compared: editorFor(setup, state.fields.compared).bet,
  },
});

/** @returns {Question} */
const known = () => ({
  name: "known-tables",
  route: "POST ui/known-tables",
  body: { rules: reading()?.line },
});

/** A saved set may have the rules of a bundled game. @param {{line: string, set: string}} game */
const optionValue = ({ line, set }) => (set ? `saved:${set}` : line);

/**
 * A link carries a table's rules, so it works where that set was never saved.
 * @param {string} letter
 */
function rulesChooser(letter) {
  const value = optionValue({ line: tableIn(letter), set: state.fields[`${letter}-set`] });
  const options = [["yours", "Your table"]];
  if (letter > "b") options.push(["", "Not used"]);
  options.push(...allGames().map((game) => [optionValue(game), game.title]));
  if (!options.some(([option]) => option === value)) {
    options.push([value, state.fields[`${letter}-set`] || "The link's rules"]);
  }
  const set = (/** @type {string} */ chosen) => {
    const game = allGames().find((one) => optionValue(one) === chosen);
    state.fields[letter] = game?.line ?? chosen;
    state.fields[`${letter}-set`] = game?.set ?? "";
    state.comparedSets[letter] = game?.set ?? "";
  };
  return chooser(letter, "Rules", options, { value, set });
}

/** @type {(letter: string, setup: Setup) => import("../lib/dom.js").Child} */
function column(letter, setup) {
  const { bet, title, known: tables } = editorFor(setup, state.fields.compared);
  const pays = `${letter}-pays`;
  const value = paysGiven(setup)[pays];
  const pasted = ["", ...tables].includes(value) ? [] : [[value, "as pasted"]];
  const set = (/** @type {string} */ text) => {
    vary(setup, bet);
    state.fields[pays] = text;
  };
  const binding = { value, set };
  const used = Boolean(tableIn(letter) && bet);
  return h(
    "fieldset",
    { id: `table-${letter}` },
    h("legend", {}, `Table ${letter.toUpperCase()}`),
    rulesChooser(letter),
    used && chooser(`${letter}-known`, title, [["", "unchanged"], ...tables, ...pasted], binding),
    used && textArea(pays, "Or paste its paytable", { ...binding, rows: 2 }),
  );
}

export const compare = deskView(
  "Compare",
  (setup) => [GAMES, question(setup), known()],
  (setup) => {
    const editor = editorFor(setup, state.fields.compared);
    const titles = setup.editors.map(({ bet, title }) => [bet, title]);
    return [
      sheet(
        "h1",
        "Which table is better?",
        "Exact",
        form(
          { id: "compare-form" },
          null,
          h(
            "div",
            { class: "fields" },
            editor.bet &&
              chooser("compared", "Paytable to vary", titles, {
                value: editor.bet,
                set: (bet) => vary(setup, bet),
              }),
          ),
          h("div", { class: "columns" }, ...LETTERS.map((letter) => column(letter, setup))),
        ),
        figures(question(setup), { shown: FIELDS, "aria-live": "polite" }),
        fold("All known tables, the cheapest first", {}, figures(known())),
      ),
    ];
  },
);
