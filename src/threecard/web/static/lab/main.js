/** The Lab: a run that streams onto its chart, and simulated trips. */
import { drawChart, showHtml } from "../lib/charts.js";
import { byId, control, el, formById, put } from "../lib/dom.js";
import { blame, clearErrors, fieldsOf, onEdit, Panel, restore, setStale } from "../lib/panel.js";
import { ask, Refusal, send } from "../lib/server.js";
import { SetupForm } from "../lib/setup.js";
import { setAddress, sharedFields } from "../lib/shared.js";

const start = await sharedFields();
const setup = await SetupForm.open(start);
const [runForm, tripsForm] = [formById("run-form"), formById("trips-form")];
const fields = () => ({ ...setup.fields(), ...fieldsOf(runForm), ...fieldsOf(tripsForm) });
const settings = () => JSON.stringify([setup.fields(), fieldsOf(runForm)]);
let lastSeed = "";
/** The fields that repeat what is shown: a blank seed stands for the one that the last run drew. */
const repeatable = () => ({ ...fields(), seed: control(runForm, "seed").value.trim() || lastSeed });
const trips = new Panel("/ui/trips", [byId("trips")], tripsForm, repeatable);
trips.outOfDate = () => setup.refused;
/** @type {{key?: string, abort: AbortController} | undefined} */
let current;

/** @param {Response} reply of JSON, a value to a line */
async function* updates(reply) {
  const reader = /** @type {ReadableStream} */ (reply.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** @param {boolean} running */
function showRunning(running) {
  if (!running && document.activeElement === byId("stop")) byId("run").focus();
  byId("live").hidden = !running;
  byId("result").hidden = running;
  byId("stop").toggleAttribute("disabled", !running);
}

async function run() {
  current?.abort.abort(); // closing its connection stops the last run
  /** @type {typeof current} */
  const mine = { abort: new AbortController() };
  current = mine;
  const [asked, used] = [fields(), settings()];
  clearErrors(runForm);
  try {
    const reply = await send("/ui/lab", asked, { signal: mine.abort.signal });
    lastSeed = reply.headers.get("Lab-Seed") ?? "";
    setAddress({ ...asked, seed: lastSeed });
    const stream = updates(reply);
    let update = (await stream.next()).value;
    for (; update?.run; update = (await stream.next()).value) {
      mine.key = update.run;
      showRunning(true);
      markStale();
      byId("live-status").textContent = update.status;
      byId("live-progress").setAttribute("value", update.share);
      if (update.figure) drawChart(byId("live-plot"), update.figure);
    }
    if (!update?.html) throw new Refusal(update?.error ?? "The run was cut off. Is threecard still running?", 0);
    showRunning(false);
    showHtml(byId("result"), update.html);
    put(byId("answer"), byId("result").querySelector(".lead"));
    markStale(settings() !== used || setup.refused);
  } catch (error) {
    if (mine.abort.signal.aborted) return;
    showRunning(false);
    markStale();
    blame(error, runForm);
  }
}

function markStale(stale = true) {
  setStale([byId("answer"), byId("result")], stale);
}

function showLengthField() {
  const until = control(runForm, "until").value;
  for (const name of ["rounds", "precision"])
    control(runForm, name).parentElement?.toggleAttribute("hidden", name !== until);
}

/** @param {import("../lib/types.js").Setup} [before] */
function fitStrategies(before) {
  const { strategies, game } = setup.rules;
  put(byId("strategies"), ...strategies.map((name) => el("option", { value: name })));
  if (before?.game === game) return;
  control(runForm, "strategy").value = strategies[0];
  control(runForm, "compare").value = setup.fields().ante ? strategies.slice(1).join(", ") : "";
}

setup.onChange = (before) => {
  fitStrategies(before);
  setAddress(repeatable());
  markStale();
  trips.refresh();
};
setup.onRefusal = () => {
  markStale();
  trips.markStale();
};
runForm.addEventListener("input", () => {
  showLengthField();
  markStale();
});
runForm.addEventListener("submit", (event) => {
  event.preventDefault();
  run().then(() => trips.refresh());
});
byId("stop").addEventListener("click", () => ask(`/ui/lab/${current?.key}/stop`, {}));
onEdit(tripsForm, () => {
  setAddress(repeatable());
  trips.refresh();
});
fitStrategies();
for (const form of [runForm, tripsForm]) restore(form, start);
showLengthField();
await trips.refresh(); // first, so that its wait shows the notice if the simulator has to be compiled
await run();
