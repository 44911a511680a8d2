/** The drill: close decisions, with the missed ones brought back. It never touches the table's credits. */
import { cardFace, cardName, highFirst } from "../lib/cards.js";
import { showHtml } from "../lib/charts.js";
import { byId, put } from "../lib/dom.js";
import { ask, reason } from "../lib/server.js";
import { tableFields } from "../lib/shared.js";
import { actionButtons, keyButton, listenForKeys } from "./actions.js";

/** @typedef {{cards: string[], dealer: string[], actions: string[]}} Question */

const HANDS_BETWEEN = 2;
const fields = await tableFields();
/** @type {{question: Question, due: number}[]} */
const missed = [];
const score = { asked: 0, right: 0 };

/** @param {() => Promise<void>} step */
async function attempt(step) {
  put(byId("actions")); // so that nothing is answered twice
  await step().catch((error) => {
    byId("verdict").textContent = reason(error);
    put(
      byId("actions"),
      keyButton("Try again", "D N", () => attempt(next), "primary"),
    );
  });
}

async function next() {
  const again = missed[0]?.due <= score.asked ? missed.shift() : undefined;
  /** @type {Question} */
  const question = again?.question ?? (await ask("/ui/drill", fields));
  put(byId("hand"), ...highFirst(question.cards).map((card) => cardFace(card)));
  put(byId("seen"), ...question.dealer.map((card) => cardFace(card)));
  byId("seen-row").hidden = !question.dealer.length;
  byId("verdict").textContent = again ? "You missed this one before." : "";
  const shown = question.dealer.length ? ` The dealer shows ${question.dealer.map(cardName).join(", ")}.` : "";
  byId("announcer").textContent = `You have ${question.cards.map(cardName).join(", ")}.${shown}`;
  put(
    byId("actions"),
    ...actionButtons(question.actions, (action) => attempt(() => answer(question, action)), "primary"),
  );
  if (score.asked) byId("actions").focus();
}

/**
 * @param {Question} question
 * @param {string} action
 */
async function answer(question, action) {
  const reply = await ask("/ui/drill-answer", {
    ...fields,
    hand: question.cards.join(" "),
    seen: question.dealer.join(" "),
    action,
  });
  score.asked += 1;
  if (reply.right) score.right += 1;
  else missed.push({ question, due: score.asked + HANDS_BETWEEN });
  showHtml(byId("verdict"), reply.html);
  byId("score").textContent = `${score.right} of ${score.asked} right. ${missed.length} to repeat.`;
  const onward = keyButton("Next hand", "D N", () => attempt(next), "primary");
  put(byId("actions"), onward);
  onward.focus();
}

listenForKeys();
await attempt(next);
