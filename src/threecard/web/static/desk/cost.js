/** What the table costs, and its paytables: pick a known one, paste one, or edit a pay. */
import { state, update } from "../app/state.js";
import { chooser, textArea, textField } from "../app/widgets.js";
import { button, form, h } from "../lib/dom.js";
import { aboutTheTable, deskView, figures, sheet } from "./desk.js";
import { edit, editing, readingNotes } from "./rules.js";

/** @import { Setup } from "../app/replies.js" */

const PASTE_HINT =
  "Straight Flush 40 to 1\nThree of a Kind 30 to 1\n... or shorthand, like 1-4-6-30-40";
const question = () => aboutTheTable("cost", "POST ui/cost");

/** The paytable of that name, or else the main side bet's. @param {Setup} setup @param {string} name */
export const editorFor = ({ editors }, name) =>
  editors.find(({ bet }) => bet === name) ?? editors.find(({ main }) => main) ?? editors[0];

/**
 * A paste that was refused, as far as it could be read. Typing in any line, or the button, goes on from there.
 * @param {string} bet
 * @param {import("../app/replies.js").EditorLine[]} lines
 * @param {Record<string, string>} understood
 */
function understoodFields(bet, lines, understood) {
  const titles = Object.fromEntries(lines.map(({ line, title }) => [line, title]));
  const names = [...new Set([...Object.keys(titles), ...Object.keys(understood)])];
  const take = (changed = {}) => {
    /** @type {Record<string, string>} */
    const pays = {
      ...Object.fromEntries(names.map((line) => [line, understood[line] ?? ""])),
      ...changed,
    };
    for (const [line, text] of Object.entries(pays)) edit(`line:${bet}:${line}`, text);
    for (const line of Object.keys(changed)) edit(`line:${bet}:${line}`, pays[line]);
  };
  const fields = names.map((line) =>
    textField(`pay.${bet}.${line}`, titles[line] ?? line.replaceAll("-", " "), {
      value: understood[line] ?? "",
      set: (text) => take({ [line]: text }),
      fault:
        understood[line] === "" ? { message: "Its pay could not be told. Type it here." } : null,
      placeholder: "no line",
    }),
  );
  return [...fields, button({}, () => update(take), "Use these lines")];
}

/** @param {Setup} setup */
function paytableForm(setup) {
  const { bet, known, pays, lines } = editorFor(setup, state.fields.paytable);
  const titles = setup.editors.map((editor) => [editor.bet, editor.title]);
  const own = [...known, "none"].includes(pays) ? [] : [[pays, "your own"]];
  const set = (/** @type {string} */ text) => edit(`known:${bet}`, text);
  const understood = state.edits[`paste:${bet}`]?.fault?.understood;
  const fields = understood
    ? understoodFields(bet, lines, understood)
    : lines.map(({ line, title, pay }) =>
        textField(`pay.${bet}.${line}`, title, {
          ...editing(`line:${bet}:${line}`, pay),
          placeholder: "no line",
        }),
      );
  return form(
    { id: "paytable-form", class: "side-by-side" },
    null,
    h(
      "div",
      {},
      h(
        "div",
        { class: "fields pairs" },
        chooser("paytable", "Paytable", titles, { value: bet }),
        chooser("known", "Known tables", [...own, ...known, ["none", "not offered"]], {
          value: pays,
          set,
        }),
      ),
      textArea("paste", "Or paste one from a casino's page", {
        ...editing(`paste:${bet}`, ""),
        rows: 5,
        placeholder: PASTE_HINT,
      }),
      h(
        "div",
        { id: "notes", role: "status" },
        ...readingNotes().map((note) => h("p", { class: "warning" }, note)),
      ),
    ),
    h(
      "fieldset",
      {},
      h(
        "legend",
        {},
        understood ? "As far as it was understood: finish it here" : "As read: edit any pay",
      ),
      h("div", { id: "lines", class: "lines" }, ...fields),
    ),
  );
}

export const cost = deskView(
  "Cost",
  () => [question()],
  (setup) => [
    sheet(
      "h1",
      "What does my table cost?",
      "Exact",
      figures(question(), { "aria-live": "polite" }),
    ),
    sheet(
      "h2",
      "Your paytables, and what each bet costs",
      "",
      paytableForm(setup),
      figures(question(), { id: "details", part: "details" }),
    ),
  ],
);
