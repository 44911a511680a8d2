/** The drill: close decisions, with the missed ones brought back. It never touches the table's credits. */
import { act, isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { checkBox, engineHtml, outcome, output } from "../app/widgets.js";
import { cardFace, cardName, groupCard, highFirst } from "../lib/cards.js";
import { focus, h } from "../lib/dom.js";
import { actionButtons, keyButton } from "./keys.js";
import { studied, tableView } from "./seats.js";

/** @import { Question as Spot, TableJson } from "../app/replies.js" */
/** @import { Question } from "../app/queue.js" */
/** @import { Drill } from "../app/state.js" */

const HANDS_BETWEEN = 2;

/** @param {TableJson} table */
const fields = (table) => ({ ...studied(table), perfect: state.options.perfect ? "yes" : "" });

/** Each set of rules keeps its own score and misses. @type {(table: TableJson) => Drill} */
const drillOf = (table) =>
  state.drills[studied(table).rules] ?? {
    question: null,
    again: false,
    verdict: null,
    asked: 0,
    right: 0,
    missed: [],
  };

/** @type {(table: TableJson, change: Partial<Drill>) => void} */
function change(table, changes) {
  state.drills[studied(table).rules] = { ...drillOf(table), ...changes };
}

/** @type {(table: TableJson, spot: Spot, again: boolean) => void} */
function pose(table, spot, again) {
  const seen = spot.dealer_groups?.[0] ?? spot.dealer.map(cardName).join(", ");
  change(table, { question: spot, again, verdict: null });
  state.announcement = `You have ${spot.cards.map(cardName).join(", ")}.${seen && ` The dealer shows ${seen}.`}`;
}

/** @type {(table: TableJson) => Question} */
const freshHand = (table) => ({
  name: "drill",
  route: "POST ui/drill",
  body: fields(table),
  about: drillOf(table).asked,
  take: (spot) => pose(table, spot, false),
});

/** @param {TableJson} table */
function next(table) {
  const { missed, asked } = drillOf(table);
  const due = missed[0]?.due <= asked;
  update(() => {
    change(table, { question: null, verdict: null, missed: missed.slice(due ? 1 : 0) });
    if (due) pose(table, missed[0].question, true);
  });
  focus("actions");
}

/** @type {(table: TableJson, spot: Spot, action: string) => void} */
function answer(table, spot, action) {
  const body = {
    ...fields(table),
    hand: spot.cards.join(" "),
    seen: spot.dealer.join(" "),
    action,
  };
  act("drill", async ({ ask }) => {
    const verdict = await ask("POST ui/drill-answer", body);
    if (studied(table).rules !== body.rules) return;
    const { asked, right, missed } = drillOf(table);
    const again = verdict.right ? [] : [{ question: spot, due: asked + 1 + HANDS_BETWEEN }];
    update(() =>
      change(table, {
        verdict,
        asked: asked + 1,
        right: right + Number(verdict.right),
        missed: [...missed, ...again],
      }),
    );
    focus("next-hand");
  });
}

/** @param {Spot} spot */
function cards({ cards: own, dealer, dealer_groups }) {
  /** @type {(id: string, label: string, faces: import("../lib/dom.js").Child[]) => import("../lib/dom.js").Child} */
  const row = (id, label, faces) =>
    h(
      "div",
      {},
      h("div", { id, class: "hand", role: "group", "aria-label": label }, ...faces),
      h("p", { class: "hand-label" }, label),
    );
  const seen = dealer_groups?.length
    ? dealer_groups.map(groupCard)
    : dealer.map((card) => cardFace(card));
  return [
    seen.length > 0 && row("seen", "Dealer shows", seen),
    row(
      "hand",
      "Your hand",
      highFirst(own).map((card) => cardFace(card)),
    ),
  ];
}

/** @param {TableJson} table */
const hasNoDecision = ({ rules }) => !state.study && !rules.has_ante;

export const drill = tableView("Drill", {
  questions: (table) => (drillOf(table).question || hasNoDecision(table) ? [] : [freshHand(table)]),
  draw: (table) => {
    const nothing =
      "This game has no decision, so there is nothing to drill. The strategy card lists what each bet costs.";
    if (hasNoDecision(table))
      return [h("section", { class: "sheet narrow" }, h("h1", {}, "Drill"), h("p", {}, nothing))];
    const { question, again, verdict, asked, right, missed } = drillOf(table);
    const onward = keyButton("Next hand", "D N", () => next(table), {
      id: "next-hand",
      class: "primary",
    });
    const choices = question
      ? actionButtons(
          question.choices ?? [],
          (action) => answer(table, question, action),
          "primary",
        )
      : [];
    return [
      h(
        "section",
        { class: "sheet narrow" },
        h("h1", {}, "Drill ", h("span", { class: "tag" }, "Practice: no credits")),
        h(
          "p",
          {},
          "These hands are picked for being close calls, so they are not a fair deal. One you miss comes back.",
        ),
        h("div", { class: "drill-felt" }, ...(question ? cards(question) : [])),
        h(
          "div",
          {
            id: "actions",
            class: "buttons centred",
            role: "group",
            "aria-label": "Your decision",
            tabindex: -1,
          },
          ...(verdict ? [onward] : choices),
        ),
        !question && isAnswered(freshHand(table)) && output(freshHand(table)),
        outcome("drill"),
        h(
          "div",
          { id: "verdict", "aria-live": "polite" },
          again && !verdict && "You missed this one before.",
          engineHtml({}, verdict?.html),
        ),
        h(
          "p",
          { id: "score", class: "note" },
          asked > 0 && `${right} of ${asked} right. ${missed.length} to repeat.`,
        ),
        checkBox(
          "Ask for perfect play, beyond the strategy card",
          state.options.perfect,
          (on) => (state.options.perfect = on),
        ),
      ),
    ];
  },
});
