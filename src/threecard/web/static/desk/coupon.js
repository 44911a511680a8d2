/** What a match play, a free bet or a non-negotiable chip is worth. */
import { state } from "../app/state.js";
import { checkBox, chooser, numberField } from "../app/widgets.js";
import { form, h } from "../lib/dom.js";
import { aboutTheTable, deskView, figures, sheet } from "./desk.js";

const KINDS = [
  ["match-play", "Match play"],
  ["free-bet", "Free bet"],
  ["chip", "Non-negotiable chip"],
];
const ASKED = ["coupon", "face", "play-on-cash", "coupon-bonus"];
const question = () => aboutTheTable("coupon-value", "POST ui/coupon", ...ASKED);

/** @type {(field: string, label: string) => import("../lib/dom.js").Child} */
const option = (field, label) =>
  checkBox(label, Boolean(state.fields[field]), (on) => (state.fields[field] = on ? "yes" : ""));

/** @param {import("../app/replies.js").Setup} setup */
function couponForm({ has_ante, offered }) {
  const isMatchPlay = state.fields.coupon === "match-play";
  const hasBonus = offered.some((form) => form["bet-name"] === "ante-bonus");
  return form(
    { id: "coupon-form" },
    null,
    h(
      "div",
      { class: "fields" },
      chooser("coupon", "Kind", KINDS),
      numberField("face", "Face value", { placeholder: "e.g. 25" }),
    ),
    has_ante && isMatchPlay && option("play-on-cash", "The Play bet equals my cash alone"),
    hasBonus && option("coupon-bonus", "The Ante Bonus is paid on the coupon too"),
  );
}

export const coupon = deskView(
  "Coupon",
  () => [question()],
  (setup) => [
    sheet(
      "h1",
      "What is my coupon worth?",
      "Exact",
      couponForm(setup),
      figures(question(), { shown: ASKED, "aria-live": "polite" }),
    ),
  ],
);
