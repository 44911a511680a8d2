/** What the table costs, and its paytables: pick a known one, paste one, or edit a pay. */
import { state, update } from "../app/state.js";
import { chooser, textArea, textField } from "../app/widgets.js";
import { button, fold, form, h } from "../lib/dom.js";
import { goneField, goneFold, plainCards } from "./deck.js";
import { aboutTheTable, deskView, figures, sheet } from "./desk.js";
import { bound, choosePaytable, enter, erase, faultAt, setupIsCurrent } from "./document.js";
import { LINE_PARTS, rowsOf, writtenBets } from "./written.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Editor, Setup } from "../app/replies.js" */
/** @import { Fields } from "../app/state.js" */
/** @import { Bet } from "./written.js" */

/** This stands in where a game has only its Ante and Play. @type {Editor} */
const NO_PAYTABLE = { bet: "", title: "", main: false, pays: "", known: [], lines: [], titles: [] };
const question = () => aboutTheTable("cost", "POST ui/cost", "gone");

/**
 * The paytable of that name, or else the main side bet's.
 * @type {(setup: Setup, name: string) => Editor}
 */
export function editorFor({ editors }, name) {
  const offered = editors.filter(({ pays }) => pays !== "none");
  const usual = offered.find(({ main }) => main) ?? offered.at(-1) ?? editors[0] ?? NO_PAYTABLE;
  return editors.find(({ bet }) => bet === name) ?? usual;
}

/**
 * A paste that was refused, as far as it could be read. Typing in a line goes on from there.
 * @type {(editor: Editor, understood: Fields) => Child[]}
 */
function understoodFields({ bet, lines }, understood) {
  const titles = Object.fromEntries(lines.map(({ line, title }) => [line, title]));
  const names = Object.keys({ ...titles, ...understood });
  const accept = () => {
    erase(`paste.${bet}`);
    for (const line of names) enter(`pay.${bet}.${line}`, understood[line] ?? "");
  };
  const doubt = { message: "Its pay could not be told. Type it here." };
  const fields = names.map((line) =>
    textField(`pay.${bet}.${line}`, titles[line] ?? line.replaceAll("-", " "), {
      value: understood[line] ?? "",
      set: (text) => {
        accept();
        enter(`pay.${bet}.${line}`, text);
      },
      fault: understood[line] === "" ? doubt : null,
      placeholder: "no line",
    }),
  );
  return [...fields, button({}, () => update(accept), "Use these lines")];
}

/** Write a bet shows these too. @type {(bet: Bet, editor: Editor) => Child[]} */
const writtenFields = ({ place, fields }, { titles }) =>
  rowsOf(fields, LINE_PARTS).map(({ line }, at) => {
    const field = `${place}.pays-${at}`;
    return textField(field, line || titles[at] || `Line ${at + 1}`, bound(field));
  });

/** @type {(editor: Editor, understood?: Fields | null) => Child[]} */
function payFields(editor, understood) {
  const written = writtenBets().find(({ name, typed }) => typed && name === editor.bet);
  if (written) return writtenFields(written, editor);
  if (understood) return understoodFields(editor, understood);
  return editor.lines.map(({ line, title, pay }) => {
    const field = `pay.${editor.bet}.${line}`;
    return textField(field, title, { ...bound(field, pay), placeholder: "no line" });
  });
}

/** @param {Editor} editor */
function knownChooser({ bet, known, pays }) {
  const own = [...known, "none"].includes(pays) ? [] : [[pays, "your own"]];
  const binding = bound(`known.${bet}`);
  return chooser("known", "Known tables", [...own, ...known, ["none", "not offered"]], {
    ...binding,
    value: (!setupIsCurrent() && binding.value) || pays,
    set: (text) => choosePaytable(bet, text),
  });
}

/** @param {Editor} editor */
function pasteField({ bet, lines, known }) {
  const paid = lines.filter(({ pay }) => pay).slice(0, 2);
  const rows = paid.map(({ title, pay }) => `${title} ${pay}`);
  const placeholder = [...rows, known[0] ? `... or shorthand, like ${known[0]}` : "..."].join("\n");
  const set = (/** @type {string} */ text) => {
    erase(`pay.${bet}`, `paste.${bet}`);
    if (text) enter(`paste.${bet}`, text);
  };
  const binding = { ...bound(`paste.${bet}`), set, rows: 5, placeholder };
  return textArea("paste", "Or paste one from a casino's page", binding);
}

/** @param {Setup} setup */
function paytableForm(setup) {
  const editor = editorFor(setup, state.fields.paytable);
  const titles = setup.editors.map(({ bet, title }) => [bet, title]);
  // Taking the usual bet off must not turn the form to another one.
  const oninput = () => update(() => (state.fields.paytable ||= editor.bet));
  const pasted = `paste.${editor.bet}`;
  const understood = pasted in state.typed ? faultAt(pasted)?.understood : null;
  const legend = understood
    ? "As far as it was understood: finish it here"
    : "As read: edit any pay";
  const notes = setup.notes.map((note) => h("p", { class: "warning" }, note));
  return form(
    { id: "paytable-form", class: "side-by-side", oninput },
    null,
    h(
      "div",
      {},
      h(
        "div",
        { class: "fields pairs" },
        chooser("paytable", "Paytable", titles, { value: editor.bet }),
        knownChooser(editor),
      ),
      pasteField(editor),
      h("div", { id: "notes", role: "status" }, ...notes),
    ),
    h(
      "fieldset",
      {},
      h("legend", {}, legend),
      h("div", { id: "lines", class: "lines" }, ...payFields(editor, understood)),
    ),
  );
}

/** @param {Setup} setup */
const seenCards = (setup) =>
  fold(
    "Cards that you have seen",
    { open: Boolean(state.fields.gone), key: "seen" },
    h("p", { class: "note" }, "A neighbour's hand, or what a shoe has dealt. Name each copy."),
    form({ class: "fields" }, null, goneField()),
    goneFold(setup, { gone: plainCards(state.fields.gone) }),
  );

export const cost = deskView(
  "Cost",
  () => [question()],
  (setup) => [
    sheet(
      "h1",
      "What does my table cost?",
      "Exact",
      figures(question(), { shown: ["gone"], "aria-live": "polite" }),
      seenCards(setup),
    ),
    sheet(
      "h2",
      "Your paytables, and what each bet costs",
      "",
      setup.editors.length > 0 && paytableForm(setup),
      figures(question(), { id: "details", part: "details" }),
    ),
  ],
);
