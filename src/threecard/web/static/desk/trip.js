/** The trip planner, and how unusual a result was. */
import { numberField, textField } from "../app/widgets.js";
import { form } from "../lib/dom.js";
import { aboutTheTable, deskView, figures, sheet } from "./desk.js";

export const TRIP_FIELDS = ["bankroll", "hours", "goal"];
const PLAN_FIELDS = [...TRIP_FIELDS, "rebate", "comps"];
const planned = () => aboutTheTable("trip", "POST ui/trip", ...PLAN_FIELDS);
const withinRisk = () =>
  aboutTheTable("needed", "POST ui/within-risk", "bankroll", "hours", "risk");
const luck = () => aboutTheTable("luck", "POST ui/luck", "played", "net");

export const tripFields = () => [
  numberField("bankroll", "Bankroll"),
  numberField("hours", "Hours of play"),
  numberField("goal", "Stop on reaching", { placeholder: "no goal" }),
];

// A phone's number pad has no percent sign.
const comingBack = () => [
  textField("rebate", "Rebate on a loss", { placeholder: "e.g. 20%" }),
  textField("comps", "Comps", { placeholder: "e.g. 25%" }),
];

export const trip = deskView(
  "Trip",
  () => [planned(), luck(), withinRisk()],
  () => [
    sheet(
      "h1",
      "How will my trip go?",
      "Exact",
      form({ class: "fields run" }, null, ...tripFields(), ...comingBack()),
      figures(planned(), { shown: PLAN_FIELDS }),
    ),
    sheet(
      "h2",
      "What to bring, and what to bet",
      "",
      form({ class: "fields" }, null, textField("risk", "Risk of going bust that I accept")),
      figures(withinRisk(), { shown: ["risk"] }),
    ),
    sheet(
      "h2",
      "How unusual was my result?",
      "",
      // A phone's number pad has no minus sign.
      form(
        { class: "fields" },
        null,
        numberField("played", "Rounds played"),
        textField("net", "Net result"),
      ),
      figures(luck(), { shown: ["played", "net"] }),
    ),
  ],
);
