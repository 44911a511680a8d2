/** The analyst's tools: the math report, paytable design and the audit. */
import { act } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { chooser, fileField, numberField, outcome, textField } from "../app/widgets.js";
import { button, download, form, h } from "../lib/dom.js";
import { editorFor } from "./cost.js";
import { deskView, figures, sheet } from "./desk.js";
import { choosePaytable, deskFields, finishedRules, setup as reading } from "./document.js";

/** @import { Question } from "../app/queue.js" */
/** @import { Setup } from "../app/replies.js" */

const DOUBLE_TAP_MS = 500;
const REPORT_FIELDS = ["report-bets", "confidence", "report-seed"];
/** No bet can have this name. */
const STAKED = "*";

/** @param {Setup} setup */
const designed = ({ designable }) =>
  designable.includes(state.fields.design) ? state.fields.design : designable[0];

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

/** @type {(file: string, label: string) => import("../lib/dom.js").Child} */
function downloadButton(file, label) {
  const task = async (/** @type {import("../app/queue.js").Engine} */ engine) => {
    const fields = { ...deskFields(...REPORT_FIELDS), ...(await finishedRules(engine.ask)) };
    download(await engine.file("POST ui/report/{file}", fields, { file }), file);
  };
  return button({}, () => act("report", task, { stoppable: true }), label);
}

/** @param {Setup} setup */
function reportSheet({ bets }) {
  const single = bets.map(({ name, title }) => [name, `${title} alone`]);
  const covered = [["", "Every bet"], [STAKED, "The bets staked"], ...single];
  const chosen = state.fields["report-bets"];
  const value = covered.some(([option]) => option === chosen) ? chosen : "";
  return sheet(
    "h1",
    "Math report",
    "",
    h(
      "p",
      {},
      "The report is what a test lab or a regulator asks for. ",
      "The workbook's formulas follow its pays. ",
      "The rack card is one page of the rules and pays, for players.",
    ),
    form(
      { class: "fields" },
      null,
      chooser("report-bets", "It covers", covered, { value }),
      numberField("confidence", "Confidence"),
      numberField("report-seed", "Seed of its simulation", { placeholder: "random" }),
    ),
    h(
      "div",
      { class: "buttons" },
      downloadButton("report.html", "Download as HTML"),
      downloadButton("report.xlsx", "Download as a workbook"),
      downloadButton("rack-card.html", "Download the rack card"),
    ),
    outcome("report", REPORT_FIELDS),
  );
}

/** @param {Setup} setup */
function pinExample(setup) {
  const weakest = editorFor(setup, designed(setup)).lines.findLast(({ pay }) => pay);
  return weakest ? `e.g. ${weakest.title.toLowerCase()}=1..4` : "";
}

let lastUseMs = -Infinity;

/** @param {Setup} setup */
function designSheet(setup) {
  const titles = setup.designable.map((bet) => [bet, editorFor(setup, bet).title]);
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
      chooser("design", "Paytable", titles, { value: designed(setup) }),
      textField("edge", "House edge, in percent"),
      textField("pins", "Pinned lines", { placeholder: pinExample(setup) }),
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
      "Settle every row again, price the decisions, and test the deal. ",
      "Rows that name no rules are settled under yours. ",
      "The file stays on this device.",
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

/** @param {Setup} setup */
function questions(setup) {
  const asked = setup.designable.length ? [design(setup)] : [];
  return state.log ? [...asked, audit()] : asked;
}

export const analyst = deskView("Analyst", questions, (setup) => [
  reportSheet(setup),
  setup.designable.length > 0 && designSheet(setup),
  auditSheet(),
]);
