/** The hand explorer's cards: typed, or picked from a deck. */
import { cardFace, cardName, isRed, RANKS, SUIT_SYMBOLS } from "../lib/cards.js";
import { byId, control, el, formById, put } from "../lib/dom.js";

const EXAMPLE = { three: "Qs 6h 4d", five: "9s 9h Jd 6c 2s", seen: ["Kh", "7c", "3d"] };

export class Explorer {
  #hand = control(formById("hand-form"), "hand");
  #seen = control(formById("hand-form"), "seen");
  /** The seat's cards, then the dealer's. @type {string[]} */
  #picked = [];

  /** @param {import("../lib/setup.js").SetupForm} setup */
  constructor(setup) {
    this.setup = setup;
    const keys = Object.entries(SUIT_SYMBOLS).flatMap(([suit, symbol]) =>
      [...RANKS].reverse().map((rank) => {
        const card = rank + suit;
        const attributes = { type: "button", value: card, class: isRed(card) && "red", "aria-label": cardName(card) };
        const key = el("button", attributes, rank.replace("T", "10") + symbol);
        key.addEventListener("click", () => this.#toggle(card));
        return key;
      }),
    );
    put(byId("deck"), ...keys);
  }

  /** @param {import("../lib/types.js").Setup} [before] */
  fit(before) {
    const { seat_cards, exposed } = this.setup.rules;
    if (before?.seat_cards === seat_cards && before.exposed === exposed) return;
    this.#hand.value = seat_cards > 3 ? EXAMPLE.five : EXAMPLE.three;
    this.#seen.value = EXAMPLE.seen.slice(0, exposed).join(" ");
  }

  /**
   * A card picked beyond a whole hand starts a new one.
   * @param {string} card
   */
  #toggle(card) {
    const { seat_cards, exposed } = this.setup.rules;
    const whole = seat_cards + exposed;
    if (this.#picked.includes(card)) this.#picked = this.#picked.filter((other) => other !== card);
    else this.#picked = this.#picked.length >= whole ? [card] : [...this.#picked, card];
    const [cards, seen] = [this.#picked.slice(0, seat_cards), this.#picked.slice(seat_cards)];
    this.#hand.value = cards.join(" ");
    this.#seen.value = seen.join(" ");
    this.show(cards, seen);
    if (this.#picked.length === whole) this.#hand.dispatchEvent(new Event("input", { bubbles: true }));
    else byId("hand").classList.add("stale");
  }

  /**
   * @param {string[]} cards
   * @param {string[]} seen
   */
  show(cards, seen) {
    this.#picked = [...cards, ...seen];
    const faces = this.#picked.map((card) => cardFace(card));
    faces[cards.length]?.classList.add("seen");
    put(byId("pictured"), ...faces);
    for (const key of byId("deck").querySelectorAll("button"))
      key.ariaPressed = String(this.#picked.includes(key.value));
  }
}
