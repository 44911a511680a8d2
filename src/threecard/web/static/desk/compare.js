/** Two to four tables side by side. */
import { state } from "../app/state.js";
import { chooser, textArea } from "../app/widgets.js";
import { fold, form, h } from "../lib/dom.js";
import { editorFor } from "./cost.js";
import { deskView, figures, sheet } from "./desk.js";
import { deskFields, knownSet, optionFor, ruleSets, setChosen } from "./rules.js";

/** @import { Question } from "../app/queue.js" */
/** @import { Editor, Setup } from "../app/replies.js" */

const LETTERS = [..."abcd"];
const FIELDS = LETTERS.flatMap((letter) => [letter, `${letter}-set`, `${letter}-pays`]);

/** @type {(setup: Setup) => Question} */
const question = (setup) => ({
  name: "comparison",
  route: "POST ui/compare",
  body: { ...deskFields(...FIELDS), compared: editorFor(setup, state.fields.compared).bet },
});

/** @returns {Question} */
const known = () => ({ name: "known-tables", route: "POST ui/known-tables", body: { rules: state.fields.rules } });

/** A link carries a table's rules, so that it works where that set was never saved. @param {string} letter */
function rulesChooser(letter) {
  const [line, name] = [state.fields[letter], state.fields[`${letter}-set`]];
  const found = knownSet(line, name);
  const plain = [["yours", "Your table"], ...(letter === "a" || letter === "b" ? [] : [["", "Not used"]])];
  const linked = found || plain.some(([value]) => value === line) ? [] : [[line, name || line]];
  const set = (/** @type {string} */ value) => {
    const chosen = setChosen(value);
    Object.assign(state.fields, {
      [letter]: chosen?.line ?? value,
      [`${letter}-set`]: chosen?.saved ? chosen.name : "",
    });
  };
  const options = [...plain, ...ruleSets().map(optionFor), ...linked];
  return chooser(letter, "Rules", options, { value: found ? optionFor(found)[0] : line, set });
}

/** @type {(letter: string, editor: Editor) => import("../lib/dom.js").Child} */
function column(letter, { title, known: tables }) {
  const pays = `${letter}-pays`;
  const pasted = ["", ...tables].includes(state.fields[pays]) ? [] : [[state.fields[pays], "as pasted"]];
  const binding = { value: state.fields[pays], set: (/** @type {string} */ text) => (state.fields[pays] = text) };
  const used = Boolean(state.fields[letter]);
  return h(
    "fieldset",
    { id: `table-${letter}` },
    h("legend", {}, `Table ${letter.toUpperCase()}`),
    rulesChooser(letter),
    used && chooser(`${letter}-known`, title, [["", "unchanged"], ...tables, ...pasted], binding),
    used && textArea(pays, "Or paste its paytable", { rows: 2 }),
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
          h("div", { class: "fields" }, chooser("compared", "Paytable to vary", titles, { value: editor.bet })),
          h("div", { class: "columns" }, ...LETTERS.map((letter) => column(letter, editor))),
        ),
        figures(question(setup), { shown: FIELDS, "aria-live": "polite" }),
        fold("All known tables, the cheapest first", {}, figures(known())),
      ),
    ];
  },
);
