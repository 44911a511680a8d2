/** The Odds page: every panel follows the rules, the stakes and its own fields. */
import { showHtml } from "../lib/charts.js";
import { byId, control, formById, setOptions } from "../lib/dom.js";
import { fieldsOf, onEdit, Panel, restore } from "../lib/panel.js";
import { SetupForm } from "../lib/setup.js";
import { setAddress, sharedFields } from "../lib/shared.js";
import { wireAudit, wireReport } from "./analyst.js";
import { Explorer } from "./explorer.js";
import { PaytableEditor } from "./paytable.js";

const start = await sharedFields();
const setup = await SetupForm.open(start);
const editor = new PaytableEditor(setup);
const explorer = new Explorer(setup);
const auditAgain = wireAudit(setup);
const forms = Object.fromEntries(
  ["hand", "habits", "trip", "bankroll", "luck", "design"].map((name) => [name, formById(`${name}-form`)]),
);

const fields = () => Object.assign(setup.fields(), ...Object.values(forms).map(fieldsOf));

/** @type {(path: string, output: string, form: HTMLFormElement, then?: (reply: any) => void) => Panel} */
const panel = (path, output, form, then) => new Panel(`/ui/${path}`, [byId(output)], form, fields, then);
const cost = new Panel("/ui/cost", [byId("cost"), byId("details")], setup.stakesForm, fields, (reply) =>
  showHtml(byId("details"), reply.details),
);
const needed = panel("bankroll", "needed", forms.bankroll);
const others = [
  panel("paytables", "paytables", setup.stakesForm),
  panel("hand", "hand", forms.hand, (reply) => explorer.show(reply.cards, reply.dealer)),
  panel("habits", "habit-costs", forms.habits),
  panel("trip", "trip", forms.trip),
  needed,
  panel("luck", "luck", forms.luck),
  panel("design", "design", forms.design),
];

/**
 * Fit the examples to rules of another shape.
 * @param {import("../lib/types.js").Setup} [before]
 */
function fitExamples(before) {
  const { rules } = setup;
  const side = control(forms.design, "design");
  setOptions(
    side,
    rules.bets.slice(1).map((bet) => [bet.name, bet.title]),
    side.value,
  );
  explorer.fit(before);
  if (before?.game !== rules.game)
    control(forms.habits, "threshold").value = rules.seat_cards > 3 ? "2-2-4-3" : "K-3-2";
}

async function refreshAll() {
  setAddress(fields());
  for (const other of others) other.outputs[0].setAttribute("aria-busy", "true");
  await cost.refresh(); // the answer first; the rest would only compete with it
  await Promise.all(others.map((other) => other.refresh()));
}

setup.onChange = (before) => {
  if (before !== setup.rules) editor.draw();
  fitExamples(before);
  refreshAll();
  if (before.line !== setup.rules.line) auditAgain();
};
for (const one of [cost, ...others]) one.outOfDate = () => setup.refused;
setup.onRefusal = () => {
  for (const one of [cost, ...others]) one.markStale();
};
for (const form of Object.values(forms)) {
  onEdit(form, () => {
    setAddress(fields());
    for (const one of others) if (one.form === form || (one === needed && form === forms.trip)) one.refresh();
  });
}
fitExamples();
for (const form of Object.values(forms)) restore(form, start);
wireReport(setup);
await refreshAll();
if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
