/** The hand explorer, whose cards are typed or picked from a deck; and what strategies cost. */
import { isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { textArea, textField } from "../app/widgets.js";
import { cardFace, cardName, isRed, RANKS, SUIT_SYMBOLS } from "../lib/cards.js";
import { fold, form, h } from "../lib/dom.js";
import { deskView, figures, sheet } from "./desk.js";
import { deskFields } from "./document.js";

/** @import { Question } from "../app/queue.js" */
/** @import { Setup } from "../app/replies.js" */

/** What stands in for fields that are empty, and is shown in them. @param {Setup} setup */
function examples({ seat_cards, exposed, settings }) {
  const untouched = !state.fields.hand.trim();
  return {
    hand: seat_cards > 3 ? "9s 9h Jd 6c 2s" : "Qs 6h 4d",
    seen: (untouched && ["Kh", "7c", "3d"].slice(0, exposed).join(" ")) || "none",
    threshold: exampleThreshold(seat_cards, settings),
  };
}

/** @type {(seatCards: number, settings: Record<string, string>) => string} */
function exampleThreshold(seatCards, { ranking, wins, qualifier }) {
  if (seatCards > 3) return "play if player >= 'pair'";
  if (ranking === "score") return qualifier === "none" ? "always" : qualifier;
  return wins === "low" ? "9-8-6" : "K-3-2";
}

/** @type {(setup: Setup, name: string, route: Question["route"], ...fields: ("hand" | "seen" | "threshold")[]) => Question} */
function about(setup, name, route, ...fields) {
  const typed = fields.map((field) => [
    field,
    state.fields[field].trim() || examples(setup)[field],
  ]);
  return { name, route, body: { ...deskFields(), strategy: "", ...Object.fromEntries(typed) } };
}

/** @param {Setup} setup */
const advice = (setup) => about(setup, "hand", "POST ui/hand", "hand", "seen");
/** @param {Setup} setup */
const habits = (setup) => about(setup, "habit-costs", "POST ui/habits", "threshold");

/** The cards as the engine read them; or, while they are not a whole hand, those that are plain to read. @param {Setup} setup */
function chosenCards(setup) {
  const read = isAnswered(advice(setup)) && !state.answers.hand.fault && state.answers.hand.reply;
  const plain = (/** @type {string} */ text) =>
    text.split(" ").filter((word) => /^[2-9TJQKA][shdc]$/.test(word));
  /** @type {{hand: string[], seen: string[]}} */
  const cards = read
    ? { hand: read.cards, seen: read.dealer }
    : { hand: plain(state.fields.hand), seen: plain(state.fields.seen) };
  return cards;
}

/** @type {(setup: Setup, field: "hand" | "seen", title: string, most: number) => import("../lib/dom.js").Child} */
function deck(setup, field, title, most) {
  const read = chosenCards(setup);
  const own = (/** @type {"hand" | "seen"} */ name) =>
    state.fields[name].trim() ? read[name] : []; // not the example
  const cards = { hand: own("hand"), seen: own("seen") };
  const [mine, theirs] = [cards[field], cards[field === "hand" ? "seen" : "hand"]];
  /** A card picked beyond a whole hand starts a new one. @param {string} card */
  const toggle = (card) => {
    const picked = mine.includes(card)
      ? mine.filter((other) => other !== card)
      : [...(mine.length < most ? mine : []), card];
    Object.assign(state.fields, {
      hand: cards.hand.join(" "),
      seen: cards.seen.join(" "),
      [field]: picked.join(" "),
    });
  };
  const keys = Object.entries(SUIT_SYMBOLS).flatMap(([suit, symbol]) =>
    [...RANKS].reverse().map((rank) => {
      const card = rank + suit;
      const props = {
        type: "button",
        class: isRed(card) && "red",
        disabled: theirs.includes(card),
      };
      const marks = { "aria-label": cardName(card), "aria-pressed": String(mine.includes(card)) };
      return h(
        "button",
        { ...props, ...marks, onclick: () => update(() => toggle(card)) },
        rank.replace("T", "10") + symbol,
      );
    }),
  );
  return fold(
    title,
    {},
    h("div", { id: `${field}-deck`, class: "deck", role: "group", "aria-label": title }, ...keys),
  );
}

/** @param {Setup} setup */
function explorer(setup) {
  const { hand, seen } = chosenCards(setup);
  const faces = [
    ...hand.map((card) => cardFace(card)),
    ...seen.map((card, at) => cardFace(card, { kind: at ? "" : "seen" })),
  ];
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
        textField("hand", "Your cards", { placeholder: examples(setup).hand }),
        textField("seen", "Dealer cards seen", { placeholder: examples(setup).seen }),
      ),
      h(
        "div",
        { id: "pictured", class: "hand small", role: "group", "aria-label": "The cards chosen" },
        ...faces,
      ),
    ),
    deck(setup, "hand", "Pick your cards from the deck", setup.seat_cards),
    deck(setup, "seen", "Pick the dealer's cards seen", setup.exposed || setup.most_exposed),
    figures(advice(setup), { shown: ["hand", "seen"] }),
  );
}

export const hands = deskView(
  "Hands",
  (setup) => [advice(setup), ...(setup.has_ante ? [habits(setup)] : [])],
  (setup) => [
    explorer(setup),
    setup.has_ante &&
      sheet(
        "h2",
        "What habits cost",
        "",
        textArea("threshold", "Your own weakest hand to play, or conditions", {
          rows: 2,
          placeholder: examples(setup).threshold,
        }),
        h(
          "p",
          { class: "note" },
          "Conditions are tried in order, and you fold if none holds: ",
          h("code", {}, "play if player >= 'pair'; play if player.count('A', 'K') > 0"),
        ),
        figures(habits(setup), { shown: ["threshold"] }),
      ),
  ],
);
