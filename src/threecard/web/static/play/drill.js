/** The drill deals close decisions and brings back the missed ones. It never touches a stack. */
import { handsAddress } from "../app/address.js";
import { act, isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { checkBox, engineHtml, outcome, output } from "../app/widgets.js";
import { cardFace, cardNames, groupCard, heldCards } from "../lib/cards.js";
import { focus, h } from "../lib/dom.js";
import { actionButtons, keyButton } from "./keys.js";
import { studied, tableView } from "./seats.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { DrillQuestion, Held, TableJson, Verdict } from "../app/replies.js" */
/** @import { Fields } from "../app/state.js" */
/** @import { Question } from "../app/queue.js" */
/**
 * @typedef {object} Drill
 * @property {DrillQuestion | null} question the hand on the screen
 * @property {boolean} again whether that hand was missed before
 * @property {Verdict | null} verdict
 * @property {number} asked
 * @property {number} right
 * @property {{question: DrillQuestion, due: number}[]} missed each returns once `asked` is `due`
 */

const HANDS_BETWEEN = 2;
const NO_DECISION =
  "This game has no decision, so there is nothing to drill. " +
  "The strategy card lists what each bet costs.";
const ABOUT =
  "These hands are picked for being close calls, so they are not a fair deal. " +
  "One that you miss comes back.";

/** @type {Drill} */
const NEW_DRILL = { question: null, again: false, verdict: null, asked: 0, right: 0, missed: [] };

/** @type {(table: TableJson) => Fields} */
const fields = (table) => ({ ...studied(table), perfect: state.options.perfect ? "yes" : "" });

/**
 * Each set of rules keeps its own score and misses. A browser may still hold an earlier release's
 * drills, whose hands have another shape, under the bare rules.
 * @param {TableJson} table
 */
const drillKey = (table) => `drill of ${studied(table).rules}`;

/** @type {(table: TableJson) => Drill} */
const drillOf = (table) => state.drills[drillKey(table)] ?? NEW_DRILL;

/** @type {(table: TableJson, changes: Partial<Drill>) => void} */
function changeDrill(table, changes) {
  state.drills[drillKey(table)] = { ...drillOf(table), ...changes };
}

/** @type {(table: TableJson, question: DrillQuestion, again: boolean) => void} */
function pose(table, question, again) {
  changeDrill(table, { question, again, verdict: null });
  const seen = question.dealer_groups.join("; ") || cardNames(question.dealer_hand.cards);
  state.announcement = `You have ${cardNames(question.cards)}.`;
  if (seen) state.announcement += ` The dealer shows ${seen}.`;
}

/** @type {(table: TableJson) => Question} */
const freshHand = (table) => ({
  name: "drill",
  route: "POST ui/drill",
  body: fields(table),
  about: drillOf(table).asked,
  take: (question) => pose(table, question, false),
});

/**
 * Bring back a missed hand if one is due, or else leave room for a new one.
 * @param {TableJson} table
 */
function nextHand(table) {
  const { missed, asked } = drillOf(table);
  const [oldest, ...later] = missed;
  update(() => {
    changeDrill(table, { question: null, verdict: null });
    if (oldest?.due <= asked) {
      changeDrill(table, { missed: later });
      pose(table, oldest.question, true);
    }
  });
  focus("actions");
}

/** @type {(table: TableJson, question: DrillQuestion, action: string) => void} */
function answer(table, question, action) {
  const { rules } = studied(table);
  const hand = question.cards.join(" ");
  const body = { ...fields(table), hand, seen: question.dealer_hand.cards.join(" "), action };
  act("drill", async ({ ask }) => {
    const verdict = await ask("POST ui/drill-answer", body);
    if (studied(table).rules !== rules) return;
    const drill = drillOf(table);
    const asked = drill.asked + 1;
    const score = verdict.right
      ? { right: drill.right + 1 }
      : { missed: [...drill.missed, { question, due: asked + HANDS_BETWEEN }] };
    update(() => changeDrill(table, { verdict, asked, ...score }));
    focus("next-hand");
  });
}

/** @type {(id: string, label: string, faces: Child[], description?: string | null) => Child} */
const cardRow = (id, label, faces, description) =>
  h(
    "div",
    {},
    h("div", { id, class: "hand", role: "group", "aria-label": label }, ...faces),
    h("p", { class: "hand-label" }, label, description && `: ${description}`),
  );

/** @param {Held} hand */
const faces = (hand) => heldCards(hand).map(({ card, ...marks }) => cardFace(card, marks));

/** @param {DrillQuestion} question */
function cardRows(question) {
  const groups = question.dealer_groups;
  const seen = groups.length ? groups.map(groupCard) : faces(question.dealer_hand);
  return [
    seen.length > 0 && cardRow("seen", "Dealer shows", seen),
    cardRow("hand", "Your hand", faces(question), question.description),
  ];
}

/** @param {TableJson} table */
function buttons(table) {
  const { question, verdict } = drillOf(table);
  if (verdict) {
    const props = { id: "next-hand", class: "primary" };
    return [keyButton("Next hand", "D N", () => nextHand(table), props)];
  }
  if (!question) return [];
  return actionButtons(question.choices, (action) => answer(table, question, action), "primary");
}

/** @type {(table: TableJson, question: DrillQuestion) => Child} */
function handsLink(table, { cards, dealer_hand }) {
  const stakes = state.study?.stakes ?? state.bets[state.seat] ?? {};
  const { rules } = studied(table);
  const href = handsAddress({
    rules,
    stakes,
    hand: cards.join(" "),
    dealer: dealer_hand.cards.join(" "),
  });
  return h("p", {}, h("a", { href }, "See this hand in Odds"));
}

/** @param {TableJson} table */
const hasDecision = ({ rules }) => Boolean(state.study) || rules.has_ante;

/** @param {TableJson} table */
function practice(table) {
  const { question, again, verdict, asked, right, missed } = drillOf(table);
  const group = { role: "group", "aria-label": "Your decision", tabindex: -1 };
  const setPerfect = (/** @type {boolean} */ on) => (state.options.perfect = on);
  return [
    h("h1", {}, "Drill ", h("span", { class: "tag" }, "Practice: no credits")),
    h("p", {}, ABOUT),
    h("div", { class: "drill-felt" }, ...(question ? cardRows(question) : [])),
    h("div", { id: "actions", class: "buttons centred", ...group }, ...buttons(table)),
    !question && isAnswered(freshHand(table)) && output(freshHand(table)),
    outcome("drill"),
    h(
      "div",
      { id: "verdict", "aria-live": "polite" },
      again && !verdict && "You missed this one before.",
      engineHtml({}, verdict?.html),
      question && verdict && handsLink(table, question),
    ),
    h(
      "p",
      { id: "score", class: "note" },
      asked > 0 && `${right} of ${asked} right. ${missed.length} to repeat.`,
    ),
    checkBox("Ask for perfect play, beyond the strategy card", state.options.perfect, setPerfect),
  ];
}

export const drill = tableView("Drill", {
  questions: (table) => (hasDecision(table) && !drillOf(table).question ? [freshHand(table)] : []),
  draw: (table) => {
    const parts = hasDecision(table)
      ? practice(table)
      : [h("h1", {}, "Drill"), h("p", {}, NO_DECISION)];
    return [h("section", { class: "sheet narrow" }, ...parts)];
  },
});
