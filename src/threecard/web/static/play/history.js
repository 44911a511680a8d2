/** Every settled round, the newest first. */
import { tinyHand } from "../lib/cards.js";
import { byId, el } from "../lib/dom.js";
import { ask, reason } from "../lib/server.js";
import { coachNote, settledLines } from "./result.js";

/** @type {number | undefined} */
let oldest;

/** @param {import("../lib/types.js").Round} round */
function pastRound(round) {
  /** @type {(who: string, cards: string[], description: string | null) => HTMLElement} */
  const held = (who, cards, description) =>
    el("div", {}, tinyHand(cards), el("p", { class: "note" }, `${who}: ${description}`));
  const hands = round.hands.map((hand) =>
    el(
      "div",
      { class: "past-hand" },
      el(
        "div",
        {},
        held(hand.name, hand.cards, hand.description),
        hand === round.hands.at(-1) &&
          held(round.banker ? `${round.banker_name}, the banker` : "Dealer", round.dealer, round.dealer_description),
      ),
      el("div", {}, el("b", {}, hand.result), settledLines(hand), coachNote(hand)),
    ),
  );
  const when = el("small", {}, `${new Date(round.time).toLocaleString()} · ${round.rules_name}`);
  return el("div", { class: "past" }, el("h2", {}, `Round ${round.number} `, when), ...hands);
}

async function loadOlder() {
  byId("older").toggleAttribute("disabled", true);
  try {
    /** @type {import("../lib/types.js").Round[]} */
    const rounds = (await ask(`/api/v1/history${oldest ? `?before=${oldest}` : ""}`)).rounds;
    oldest = rounds.at(-1)?.number ?? oldest;
    byId("rounds").append(...rounds.map(pastRound));
    byId("status").textContent = oldest ? "" : "No rounds yet. Each one you play will be kept here.";
    byId("older").hidden = !oldest || oldest === 1;
  } catch (error) {
    byId("status").textContent = reason(error);
  }
  byId("older").toggleAttribute("disabled", false);
}

byId("older").addEventListener("click", loadOlder);
await loadOlder();
