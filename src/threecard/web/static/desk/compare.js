/** Two to four tables side by side. */
import { state } from "../app/state.js";
import { chooser, textArea } from "../app/widgets.js";
import { fold, form, h } from "../lib/dom.js";
import { editorFor } from "./cost.js";
import { deskView, figures, sheet } from "./desk.js";
import { deskFields, knownSet, optionFor, ruleSets, setChosen } from "./rules.js";

/** @import { Question } from "../app/queue.js" */
/** @import { Setup } from "../app/replies.js" */

const LETTERS = [..."abcd"];
const FIELDS = LETTERS.flatMap((letter) => [letter, `${letter}-set`, `${letter}-pays`]);

const PAYS = FIELDS.filter((name) => name.endsWith("-pays"));

/** A table that was given for one bet counts for no other. @type {(setup: Setup) => import("../app/state.js").Fields} */
function paysGiven(setup) {
  const { bet } = editorFor(setup, state.fields.compared);
  const given = [bet, ""].includes(state.fields.compared) ? state.fields : state.comparedPays[bet];
  return Object.fromEntries(PAYS.map((name) => [name, given?.[name] ?? ""]));
}

/** What was given for the bet that is left is kept, for when it is chosen again. @type {(setup: Setup, bet: string) => void} */
function vary(setup, bet) {
  const left = state.fields.compared || editorFor(setup, "").bet;
  state.comparedPays[left] = Object.fromEntries(PAYS.map((name) => [name, state.fields[name]]));
  for (const name of PAYS) state.fields[name] = state.comparedPays[bet]?.[name] ?? "";
  state.fields.compared = bet;
}

/** @type {(setup: Setup) => Question} */
const question = (setup) => ({
  name: "comparison",
  route: "POST ui/compare",
  body: {
    ...deskFields(...FIELDS),
    ...paysGiven(setup),
    compared: editorFor(setup, state.fields.compared).bet,
  },
});

/** @returns {Question} */
const known = () => ({
  name: "known-tables",
  route: "POST ui/known-tables",
  body: { rules: state.fields.rules },
});

/** A link carries a table's rules, so that it works where that set was never saved. @param {string} letter */
function rulesChooser(letter) {
  const [line, name] = [state.fields[letter], state.fields[`${letter}-set`]];
  const found = knownSet(line, name);
  const plain = [
    ["yours", "Your table"],
    ...(letter === "a" || letter === "b" ? [] : [["", "Not used"]]),
  ];
  const linked = found || plain.some(([value]) => value === line) ? [] : [[line, name || line]];
  const set = (/** @type {string} */ value) => {
    const chosen = setChosen(value);
    state.comparedSets[letter] = chosen?.saved ? chosen.name : "";
    Object.assign(state.fields, {
      [letter]: chosen?.line ?? value,
      [`${letter}-set`]: chosen?.saved ? chosen.name : "",
    });
  };
  const options = [...plain, ...ruleSets().map(optionFor), ...linked];
  return chooser(letter, "Rules", options, { value: found ? optionFor(found)[0] : line, set });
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
  const used = Boolean(state.fields[letter]);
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
  (setup) => [question(setup), known()],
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
