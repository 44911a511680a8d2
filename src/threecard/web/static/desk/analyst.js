/** The analyst's tools: the math report, paytable design and the audit. */
import { act } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { chooser, fileField, numberField, outcome, textField } from "../app/widgets.js";
import { button, download, form, h } from "../lib/dom.js";
import { deskView, figures, sheet } from "./desk.js";
import { choosePaytable, deskFields, finishedRules, setup as reading } from "./document.js";

/** @import { Question } from "../app/queue.js" */
/** @import { Setup } from "../app/replies.js" */

const DOUBLE_TAP_MS = 500;

/** @param {Setup} setup */
const designed = ({ designable }) =>
  (designable.find(([name]) => name === state.fields.design) ?? designable[0])?.[0] ?? "";

/** @type {(setup: Setup) => Question} */
function design(setup) {
  return {
    name: "design",
    route: "POST ui/design",
    body: { ...deskFields("edge", "pins"), design: designed(setup) },
  };
}

/** @returns {Question} */
const audit = () => ({
  name: "audit",
  route: "POST ui/audit",
  body: state.log?.file,
  query: { rules: reading()?.line ?? "" },
  about: state.log?.number,
});

/** @param {string} kind */
function downloadReport(kind) {
  const task = async (/** @type {import("../app/queue.js").Engine} */ { ask, file }) => {
    const fields = { ...deskFields("confidence", "report-seed"), ...(await finishedRules(ask)) };
    download(await file("POST ui/report.{kind}", fields, { kind }), `report.${kind}`);
  };
  act("report", task, { stoppable: true });
}

const reportSheet = () =>
  sheet(
    "h1",
    "Math report",
    "",
    h(
      "p",
      {},
      "The sheet that a test lab asks for, for these rules and stakes. The workbook's formulas follow its pays.",
    ),
    form(
      { class: "fields" },
      null,
      numberField("confidence", "Confidence"),
      numberField("report-seed", "Seed of its simulation", { placeholder: "random" }),
      h(
        "div",
        { class: "buttons" },
        button({}, () => downloadReport("html"), "Download as HTML"),
        button({}, () => downloadReport("xlsx"), "Download as a workbook"),
      ),
    ),
    outcome("report", ["confidence", "report-seed"]),
    h(
      "p",
      { class: "note" },
      "At 95%, one fair simulation in twenty falls outside its band. Another seed deals other rounds.",
    ),
  );

let lastUseMs = -Infinity;

/** @param {Setup} setup */
function designSheet(setup) {
  const onclick = (/** @type {MouseEvent} */ { target, detail, timeStamp }) => {
    if (!(target instanceof HTMLButtonElement && target.value)) return;
    // The list sorts itself again, so the second half of a double click lands on another row.
    if (detail > 1 || timeStamp - lastUseMs < DOUBLE_TAP_MS) return;
    lastUseMs = timeStamp;
    update(() => choosePaytable(designed(setup), target.value));
  };
  return sheet(
    "h2",
    "Design a paytable",
    "",
    form(
      { class: "fields" },
      null,
      chooser("design", "Paytable", setup.designable, { value: designed(setup) }),
      textField("edge", "House edge, in percent"),
      textField("pins", "Pinned lines", { placeholder: "flush=4, trips=25..35" }),
    ),
    figures(design(setup), { shown: ["design", "edge", "pins"], onclick }),
  );
}

const auditSheet = () =>
  sheet(
    "h2",
    "Audit a round log",
    "",
    h(
      "p",
      {},
      "Settle every row again, price the decisions, and test the deal. Rows that name no rules are settled under yours. The file stays on this device.",
    ),
    fileField("log", "A log in CSV, TSV or xlsx", (file) =>
      update(() => {
        state.log = { file, number: (state.log?.number ?? 0) + 1 };
        delete state.answers.audit;
      }),
    ),
    state.log && h("h3", {}, state.log.file.name),
    state.log && figures(audit(), { "aria-live": "polite" }),
  );

export const analyst = deskView(
  "Analyst",
  (setup) => [design(setup), ...(state.log ? [audit()] : [])],
  (setup) => [reportSheet(), designSheet(setup), auditSheet()],
);
