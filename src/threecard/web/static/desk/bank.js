/** The bank's side of a whole table. */
import { BANK_FIELDS, state } from "../app/state.js";
import { chooser, faultIn, numberField, textField } from "../app/widgets.js";
import { fold, form, h } from "../lib/dom.js";
import { aboutTheTable, deskView, figures, sheet, stakeField } from "./desk.js";

/** @import { Setup } from "../app/replies.js" */

const ASKED = ["risk", ...Object.keys(BANK_FIELDS)];
const SEATS = ASKED.filter((name) => name.startsWith("seat-"));
const SEAT_COUNTS = SEATS.map((_, at) => String(at + 1));
const question = () => aboutTheTable("house", "POST ui/house", ...ASKED);

/** These are the stakes under "Your table", which a phone folds away. @param {Setup} setup */
const stakeFields = ({ bets }) =>
  bets.map((bet) => stakeField(`each.${bet.name}`, bet, { fault: faultIn(`bet.${bet.name}`) }));

/** @param {Setup} setup */
function ownStakes({ bets }) {
  const taken = SEATS.slice(0, Number(state.fields.seats));
  const example = bets.slice(0, 2).map(({ name }, at) => `${name}=${at ? 5 : 25}`);
  return fold(
    "Seats that bet differently",
    { open: taken.some((name) => state.fields[name]) || undefined, key: "own" },
    h("p", { class: "note" }, `Write a seat's own stakes as ${example.join(" ")}.`),
    h(
      "div",
      { class: "fields" },
      ...taken.map((name, at) => textField(name, `Seat ${at + 1}`, { placeholder: "as above" })),
    ),
  );
}

/** @param {Setup} setup */
const bankForm = (setup) =>
  form(
    { id: "bank-form" },
    null,
    h(
      "div",
      { class: "fields pairs" },
      numberField("period", "Length of the period"),
      chooser("unit", "Counted in", ["hours", "rounds"]),
      chooser("seats", "Seats", SEAT_COUNTS),
    ),
    h(
      "fieldset",
      {},
      h("legend", {}, "Each seat stakes"),
      h("div", { class: "fields pairs" }, ...stakeFields(setup)),
    ),
    ownStakes(setup),
    h(
      "div",
      { class: "fields pairs" },
      numberField("bank-size", "The bank starts with", { placeholder: "find it for me" }),
      textField("risk", "Risk of going bust", { placeholder: "e.g. 5%" }),
      // A phone's number pad has no minus sign.
      textField("bank-win", "Its actual win or loss, to see how unusual that was", {
        placeholder: "e.g. -500",
        wide: true,
      }),
    ),
    fold(
      "The tables dealt",
      { open: ["deals", "bank-seed"].some(faultIn) || undefined, key: "dealt" },
      h(
        "div",
        { class: "fields pairs" },
        textField("deals", "Tables to deal"),
        numberField("bank-seed", "Seed", { placeholder: "random" }),
      ),
    ),
  );

export const bank = deskView(
  "Bank",
  () => [question()],
  (setup) => [
    sheet(
      "h1",
      "What does the whole table win, and risk?",
      "",
      bankForm(setup),
      figures(question(), { shown: ASKED, "aria-live": "polite" }),
    ),
  ],
);
