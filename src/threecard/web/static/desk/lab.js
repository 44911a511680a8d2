/**
 * The Lab: a run that grows on its chart, and simulated trips. A run goes on while other views are
 * shown.
 */
import { act, isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { chooser, engineHtml, numberField, outcome, textField } from "../app/widgets.js";
import { drawChart } from "../lib/charts.js";
import { button, form, h } from "../lib/dom.js";
import { deskView, figures, sheet } from "./desk.js";
import { deskFields, finishedRules, refusedFields } from "./document.js";
import { TRIP_FIELDS, tripFields } from "./trip.js";

/** @import { Question } from "../app/queue.js" */
/** @import { RunReport } from "../app/replies.js" */

const RUN_FIELDS = ["until", "rounds", "precision", "compare", "seed"];
const runFields = () => ({ ...deskFields(...RUN_FIELDS), pace: "" });
const isRunning = () => Boolean(state.lab && !state.lab.report.html && !state.lab.fault);

/** @type {(report: RunReport, asked: object) => void} */
function begin(report, asked) {
  state.lab = { report, steps: 0, stop: false, settings: JSON.stringify(asked) };
  delete state.answers["first-run"];
}

/** The Lab opens on a finished run, if it has had none. @returns {Question} */
function firstRun() {
  const body = runFields();
  return { name: "first-run", route: "POST ui/lab", body, take: (report) => begin(report, body) };
}

/** The run under way gives way only once the new one has been accepted. */
function run() {
  const task = async (/** @type {import("../app/queue.js").Engine} */ { ask }) => {
    const asked = { ...runFields(), ...(await finishedRules(ask)) };
    const report = await ask("POST ui/lab", asked);
    update(() => begin(report, asked));
  };
  act("run", task, { stoppable: true });
}

/** @returns {Question[]} */
export function labStep() {
  const { lab } = state;
  if (!lab || !isRunning()) return [];
  return [
    {
      name: "lab-step",
      route: "POST ui/lab-step",
      body: { run: lab.report.run, stop: lab.stop ? "yes" : "" },
      about: lab.steps,
      whole: true,
      take: (report) => Object.assign(lab, { report, steps: lab.steps + 1 }),
      refuse: (fault) => (lab.fault = fault),
    },
  ];
}

/** @returns {Question} */
const trips = () => ({
  name: "trips",
  route: "POST ui/trips",
  body: {
    ...deskFields(...TRIP_FIELDS, "trips"),
    seed: state.fields.seed || (state.lab?.report.seed ?? ""),
  },
});

function runForm() {
  const untils = [
    ["rounds", "a count"],
    ["precision", "a precision"],
  ];
  const stop = () => update(() => Object.assign(state.lab ?? {}, { stop: true }));
  return form(
    { id: "run-form", class: "fields run" },
    run,
    chooser("until", "Run until", untils),
    state.fields.until === "precision"
      ? numberField("precision", "Edge to +/- points")
      : textField("rounds", "Rounds (1k to 10B)"),
    textField("compare", "Compare with", { placeholder: "the usual habits" }),
    numberField("seed", "Seed", { placeholder: "random" }),
    h(
      "div",
      { class: "buttons" },
      h("button", { id: "run", class: "primary" }, "Run"),
      button({ id: "stop", disabled: !isRunning() }, stop, "Stop"),
    ),
  );
}

/** @param {RunReport} report */
const live = ({ status, share, figure }) =>
  h(
    "div",
    { id: "live" },
    h("p", { id: "live-status" }, status),
    h("progress", { max: 1, value: share, "aria-label": "Rounds dealt" }),
    h("div", {
      id: "live-plot",
      class: "plot",
      role: "img",
      draw: [drawChart, figure],
      "aria-label":
        "The running house edge, inside the exact funnel. Its numbers follow when the run ends.",
    }),
  );

function runSheet() {
  const { lab } = state;
  const current = lab?.settings === JSON.stringify(runFields()) && !refusedFields().length;
  const stale = lab && !current ? " stale" : "";
  const unstarted = !lab && isAnswered(firstRun()) ? state.answers["first-run"].fault : undefined;
  const fault = lab?.fault ?? (RUN_FIELDS.includes(unstarted?.field ?? "") ? undefined : unstarted);
  return sheet(
    "h1",
    "Does the mathematics hold?",
    "Simulated",
    engineHtml({ id: "answer", class: `output${stale}`, role: "status" }, lab?.report.lead),
    h(
      "p",
      { class: "note" },
      "The Lab deals real cards to check the exact figures. It never replaces them.",
    ),
    runForm(),
    outcome("run", RUN_FIELDS),
    fault && h("p", { class: "warning", role: "alert" }, fault.message),
    lab && isRunning() && live(lab.report),
    h("h2", { class: "unseen" }, "Result"),
    lab?.report.html &&
      h(
        "div",
        { id: "result", class: `output${stale}` },
        stale &&
          h(
            "p",
            { class: "stale-note" },
            "Stale: this run is not for the settings above. Press Run.",
          ),
        engineHtml({}, lab.report.html),
      ),
  );
}

export const lab = deskView(
  "Lab",
  () => [...(state.lab ? [] : [firstRun()]), trips()],
  () => [
    runSheet(),
    sheet(
      "h2",
      "Whole trips, dealt card by card",
      "Simulated",
      form({ class: "fields" }, null, ...tripFields(), numberField("trips", "Trips")),
      figures(trips(), { shown: [...TRIP_FIELDS, "trips", "seed"] }),
    ),
  ],
);
