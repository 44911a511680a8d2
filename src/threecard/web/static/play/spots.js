/** The betting spots and chips. They hold each seat's bets for the next deal. */
import { byId, el, put } from "../lib/dom.js";
import { credits, sum } from "../lib/money.js";
import { ask } from "../lib/server.js";
import { printedPaytable } from "./felt.js";

/** @typedef {import("../lib/types.js").TableState} TableState */
/** @typedef {Record<string, number>} Stakes */

/** @type {[cents: number, colour: string][]} */
const CHIPS = [
  [100, "#2b5f9e"],
  [500, "#b3261e"],
  [1000, "#9a5200"],
  [2500, "#14704a"],
  [10_000, "#22252b"],
];

/** @param {number} cents */
const chipStyle = (cents) => `--chip: ${(CHIPS.findLast(([size]) => size <= cents) ?? CHIPS[0])[1]}`;

/**
 * Plain digits need no reader; everything else is read by the server.
 * @param {string} text
 * @returns {Promise<number>}
 */
export const readCents = async (text) =>
  /^\d{0,9}$/.test(text) ? Number(text) * 100 : (await ask("/ui/amount", { amount: text })).cents;

export class Spots {
  /** @type {Record<number, Stakes>} */
  bets = {};
  #chip = 500;
  #seat = 1;
  /** @type {Map<string, {ring: HTMLButtonElement, input: HTMLInputElement}>} */
  #spots = new Map();
  #playRing = el("div", { class: "ring" });
  #playLabel = el("span");
  #meter = el("p", { class: "meter" });
  /** @type {Promise<unknown>} */
  #edits = Promise.resolve();

  /**
   * @param {() => void} onChange
   * @param {(error: unknown) => void} onError
   */
  constructor(onChange, onError) {
    this.onChange = onChange;
    this.onError = onError;
    const chips = CHIPS.map(([cents]) => {
      const attributes = {
        type: "button",
        class: "chip",
        style: chipStyle(cents),
        "aria-label": `${credits(cents)} chip`,
      };
      const chip = el("button", { ...attributes, "aria-pressed": String(cents === this.#chip) }, credits(cents));
      chip.addEventListener("click", () => {
        this.#chip = cents;
        for (const other of chips) other.ariaPressed = String(other === chip);
      });
      return chip;
    });
    put(byId("chips"), ...chips);
  }

  /** @param {number} seat */
  stakes(seat) {
    return this.bets[seat] ?? {};
  }

  /** Read any amount still being typed. Rejects if one cannot be read, so that no old stake is dealt in its place. */
  async settled() {
    await this.#edits;
    for (const [bet, { input }] of this.#spots) if (input.dataset.typed) await this.#read(bet, input);
  }

  /**
   * Apply edits in the order they were made, though a typed amount may wait for the server.
   * @param {() => unknown} edit
   */
  #inTurn(edit) {
    this.#edits = this.#edits.then(edit).then(this.onChange, this.onError);
  }

  /** @param {(stakes: Stakes) => Stakes} change */
  #restake(change) {
    const seat = this.#seat;
    this.#inTurn(() => {
      this.bets[seat] = change(this.stakes(seat));
      this.#forgetTyping();
    });
  }

  clear() {
    this.#restake(() => ({}));
  }

  /**
   * @param {string} bet
   * @param {HTMLInputElement} input
   */
  async #read(bet, input, seat = this.#seat, text = input.value.trim()) {
    try {
      const cents = await readCents(text);
      this.bets[seat] = { ...this.stakes(seat), [bet]: cents };
      if (input.value.trim() === text) delete input.dataset.typed;
      input.ariaInvalid = null;
    } catch (error) {
      input.ariaInvalid = "true";
      throw error;
    }
  }

  /** Drop what was typed and not yet read. */
  #forgetTyping() {
    for (const { input } of this.#spots.values()) {
      delete input.dataset.typed;
      input.ariaInvalid = null;
    }
  }

  /** @param {import("../lib/types.js").Rules} rules */
  build(rules) {
    this.#spots.clear();
    for (const [seat, stakes] of Object.entries(this.bets)) {
      this.bets[Number(seat)] = Object.fromEntries(rules.bets.map(({ name }) => [name, stakes[name] ?? 0]));
    }
    const [ante, ...main] = rules.bets.filter((bet) => bet.main).map((bet) => this.#spot(bet));
    put(byId("main-spots"), ...main, ante, el("div", { class: "spot" }, this.#playRing, this.#playLabel));
    const others = rules.paytables.flatMap((paytable) => {
      const bet = rules.bets.find(({ name, main }) => name === paytable.bet && !main);
      return bet ? [el("div", {}, this.#spot(bet), printedPaytable(paytable), paytable.metered && this.#meter)] : [];
    });
    put(byId("side-spots"), ...others);
    byId("more").hidden = !others.length;
  }

  /** @param {import("../lib/types.js").Bet} bet */
  #spot({ name, title, min_cents, max_cents }) {
    const limits =
      min_cents === max_cents ? `${credits(min_cents)} only` : `${credits(min_cents)} to ${credits(max_cents)}`;
    const ring = el("button", { type: "button", class: "ring", "data-title": title });
    const input = el("input", { name, inputmode: "decimal", autocomplete: "off", placeholder: limits });
    ring.addEventListener("click", () => {
      const chip = this.#chip;
      this.#restake((stakes) => {
        const now = stakes[name] ?? 0;
        const raised = Math.min(Math.max(now + chip, min_cents), max_cents);
        return { ...stakes, [name]: min_cents === now && now === max_cents ? 0 : raised };
      });
    });
    input.addEventListener("input", () => {
      input.dataset.typed = "yes";
    });
    input.addEventListener("change", () => {
      const [seat, text] = [this.#seat, input.value.trim()];
      this.#inTurn(() => this.#read(name, input, seat, text));
    });
    this.#spots.set(name, { ring, input });
    return el("div", { class: "spot" }, ring, el("label", {}, input, el("span", {}, title)));
  }

  /**
   * @param {TableState} table
   * @param {number} seat
   */
  draw({ round, rules, banker, meter_cents }, seat) {
    if (seat !== this.#seat) this.#forgetTyping();
    this.#seat = seat;
    const stakes = seat === banker ? {} : this.stakes(seat);
    const chip = (/** @type {number} */ cents) =>
      cents > 0 && el("span", { class: "chip", style: chipStyle(cents) }, credits(cents));
    for (const [bet, { ring, input }] of this.#spots) {
      const [cents, title] = [stakes[bet] ?? 0, ring.dataset.title];
      ring.disabled = input.disabled = Boolean(round?.to_act) || seat === banker;
      ring.ariaLabel = `${title}: ${credits(cents)}. Add a chip`;
      put(ring, chip(cents) || title);
      if (!input.dataset.typed) input.value = cents ? credits(cents) : "";
    }
    const raised = round?.hands.find((hand) => hand.seat === seat)?.raised_cents ?? 0;
    put(this.#playRing, chip(raised) || "Play");
    this.#playLabel.textContent = raised ? "Play" : "";
    this.#meter.textContent = `Meter ${credits(meter_cents)}`;
    const hidden = sum(rules.bets.map((bet) => (bet.main ? 0 : (stakes[bet.name] ?? 0))));
    byId("more-total").textContent = hidden ? ` (stakes: ${credits(hidden)})` : "";
  }
}
