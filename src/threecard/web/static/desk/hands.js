/** The hand explorer, whose cards are typed or picked from a deck; and what strategies cost. */
import { isAnswered } from "../app/queue.js";
import { state } from "../app/state.js";
import { textArea, textField } from "../app/widgets.js";
import { cardFace } from "../lib/cards.js";
import { form, h } from "../lib/dom.js";
import { copiesOf, deckFold, goneField, goneFold, plainCards, WHOLE_DECK } from "./deck.js";
import { deskView, figures, sheet } from "./desk.js";
import { deskFields } from "./document.js";

/** @import { Question } from "../app/queue.js" */
/** @import { HandPanel, Setup } from "../app/replies.js" */

/** @param {Setup} setup */
function exampleThreshold({ seat_cards, settings: { ranking, wins, qualifier } }) {
  if (seat_cards > 3) return "play if player >= 'pair'";
  if (ranking === "score") return qualifier === "none" ? "always" : qualifier;
  return wins === "low" ? "9-8-6" : "K-3-2";
}

/** What stands in for fields that are empty, and is shown in them. @param {Setup} setup */
function examples(setup) {
  const { seat_cards } = setup;
  const exposed = Number(setup.settings.exposed);
  const usual = seat_cards > 3 ? "9s 9h Jd 6c 2s Kh" : "Qs 6h 4d Kh 7c 3d";
  const out = plainCards(`${state.fields.gone} ${state.fields.seen}`);
  const cards = [...new Set([...usual.split(" "), ...WHOLE_DECK])].filter(
    (card) => copiesOf(setup, card) > out.filter((other) => other === card).length,
  );
  const seen = state.fields.hand.trim() ? [] : cards.slice(seat_cards, seat_cards + exposed);
  return {
    hand: cards.slice(0, seat_cards).join(" "),
    seen: seen.join(" "),
  };
}

/** @type {(setup: Setup, field: "hand" | "seen") => string} */
const typedOrExample = (setup, field) => state.fields[field].trim() || examples(setup)[field];

/** @type {(setup: Setup) => Question} */
function advice(setup) {
  const cards = { hand: typedOrExample(setup, "hand"), seen: typedOrExample(setup, "seen") };
  const body = { ...deskFields("gone"), strategy: "", ...cards };
  return { name: "hand", route: "POST ui/hand", body };
}

/** @returns {Question} */
function habits() {
  const body = { ...deskFields(), strategy: "", threshold: state.fields.threshold };
  return { name: "habit-costs", route: "POST ui/habits", body };
}

/** The cards as the engine read them, or else those that are plain to read. @param {Setup} setup */
function cardsShown(setup) {
  const answer = isAnswered(advice(setup)) ? state.answers.hand : undefined;
  /** @type {HandPanel | undefined} */
  const read = answer?.fault ? undefined : answer?.reply;
  return {
    hand: read?.cards ?? plainCards(state.fields.hand),
    seen: read?.dealer.length ? read.dealer : plainCards(state.fields.seen),
  };
}

/** @param {Setup} setup */
function explorer(setup) {
  const { hand, seen } = cardsShown(setup);
  const example = examples(setup);
  const faces = [
    ...hand.map((card) => cardFace(card)),
    ...seen.map((card, at) => cardFace(card, { kind: at ? "" : "seen" })),
  ];
  // An example is shown, but it is not picked.
  const picked = {
    hand: state.fields.hand.trim() ? hand : [],
    seen: state.fields.seen.trim() ? seen : [],
    gone: plainCards(state.fields.gone),
  };
  const mostSeen = Number(setup.settings.exposed) || setup.most_exposed;
  const dealerHint = example.seen || "e.g. Kh";
  return sheet(
    "h1",
    setup.has_ante ? "Should I play this hand?" : "How good is this hand?",
    "Exact",
    h(
      "div",
      { class: "explorer" },
      form(
        { id: "hand-form", class: "fields" },
        null,
        textField("hand", "Your cards", { placeholder: example.hand }),
        (mostSeen > 0 || state.fields.seen) &&
          textField("seen", "Dealer cards seen", { placeholder: dealerHint }),
        goneField(),
      ),
      h(
        "div",
        { id: "pictured", class: "hand small", role: "group", "aria-label": "The cards chosen" },
        ...faces,
      ),
    ),
    deckFold(setup, picked, "hand", "Pick your cards from the deck", setup.seat_cards),
    mostSeen > 0 && deckFold(setup, picked, "seen", "Pick the dealer's cards seen", mostSeen),
    goneFold(setup, picked),
    figures(advice(setup), { shown: ["hand", "seen", "gone"] }),
  );
}

/** @param {Setup} setup */
function habitSheet(setup) {
  const good = setup.settings.wins === "low" ? "<= 18" : ">= 17";
  const conditions =
    setup.settings.ranking === "score"
      ? `play if player.score ${good}; play if player.count('A') > 0`
      : "play if player >= 'pair'; play if player.count('A', 'K') > 0";
  const hint = { rows: 2, placeholder: `e.g. ${exampleThreshold(setup)}` };
  return sheet(
    "h2",
    "What habits cost",
    "",
    textArea("threshold", "Your own weakest hand to play, or conditions", hint),
    h(
      "p",
      { class: "note" },
      "Conditions are tried in order, and you fold if none holds: ",
      h("code", {}, conditions),
    ),
    figures(habits(), { shown: ["threshold"] }),
  );
}

export const hands = deskView(
  "Hands",
  (setup) => (setup.has_ante ? [advice(setup), habits()] : [advice(setup)]),
  (setup) => [explorer(setup), setup.has_ante && habitSheet(setup)],
);
