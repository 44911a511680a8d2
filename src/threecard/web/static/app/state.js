/**
 * The pages' one state. Only `update` changes it, and the screen, the address and the requests
 * all follow from it.
 */
import { ON_SITE, ROOT } from "../lib/place.js";

/** @import { RunReport, TableJson } from "./replies.js" */
/**
 * @typedef {Record<string, string>} Fields
 * @typedef {{message: string, field?: string, choices?: string[], understood?: Fields | null,
 *   unreachable?: boolean}} Fault
 * @typedef {{key: string, reply?: any, fault?: Fault}} Answer with a fault, `reply` is the last
 *   good one
 * @typedef {{report: RunReport, steps: number, stop: boolean, settings: string, fault?: Fault}} Run
 */

/** @type {(names: string[]) => Fields} */
const empty = (names) => Object.fromEntries(names.map((name) => [name, ""]));

export const BANK_FIELDS = {
  seats: "6",
  period: "8",
  unit: "hours",
  deals: ON_SITE ? "200k" : "1M",
  "bank-seed": "1",
  ...empty(["bank-size", "bank-win"]),
  ...empty([..."1234567"].map((seat) => `seat-${seat}`)),
};

export const COMPARE_FIELDS = {
  ...empty([..."abcd"].flatMap((letter) => [letter, `${letter}-set`, `${letter}-pays`])),
  a: "yours",
};

/**
 * The fields of Odds and the Lab as they start, but for the stakes and the typed rules.
 * `rules` is the document's base, and `set` is the name that it is saved under.
 * @type {Fields}
 */
export const FIELDS = {
  rules: "standard",
  pace: "60",
  ...empty(["set", "strategy", "name", "paytable", "editing", "draft"]),
  // Compare and Hands
  ...COMPARE_FIELDS,
  ...empty(["compared", "hand", "seen", "gone", "threshold"]),
  // Trip
  bankroll: "300",
  hours: "3",
  risk: "5%",
  played: "180",
  net: "-500",
  ...empty(["goal", "rebate", "comps"]),
  // Coupon
  coupon: "match-play",
  face: "25",
  ...empty(["play-on-cash", "coupon-bonus"]),
  // Bank and Analyst
  ...BANK_FIELDS,
  confidence: "95%",
  edge: "2..4",
  "report-seed": "1",
  ...empty(["report-bets", "design", "pins"]),
  // The Lab
  until: "rounds",
  rounds: ON_SITE ? "1M" : "10M",
  precision: "0.01",
  compare: "",
  seed: "1",
  trips: "10,000",
};

/** What a reload keeps. */
const kept = {
  address: "",
  fields: { ...FIELDS },
  /** By bet, even one that the present rules do not offer. @type {Fields} */
  stakes: { ante: "10", "pair-plus": "5" },
  /** What was typed in each field of the rules. See desk/document.js. @type {Fields} */
  typed: {},
  /** The last text of each of those fields that the engine accepted. @type {Fields} */
  lastGood: {},
  /** The last name of the bet at each place, so that its stake can follow it. @type {Fields} */
  writtenNames: {},
  /** Whether Odds and the Lab still take their rules and stakes from the table. */
  following: true,
  /** The document that the table was offered and did not take. */
  declined: "",
  /** What Compare was given for the bets that it is not varying. @type {Record<string, Fields>} */
  comparedPays: {},
  /** The saved set that was chosen for each letter in Compare, unless by a link. @type {Fields} */
  comparedSets: {},
  /** @type {Run | null} */
  lab: null,
  /** As typed, by seat and bet. @type {Record<number, Fields>} */
  bets: {},
  /** Stakes that a link brought, until the table is known. @type {Fields | null} */
  linkedBets: null,
  /** What a link gave the drill or the card. @type {{rules: string, stakes: Fields} | null} */
  study: null,
  seat: 1,
  chip: 500,
  options: { coach: true, keys: true, handOver: true, perfect: false },
  /** By rules. @type {Record<string, import("../play/drill.js").Drill>} */
  drills: {},
};

export const state = {
  ...kept,
  view: "play",
  narrow: false,
  /** By the question's name. @type {Record<string, Answer>} */
  answers: {},
  /** @type {TableJson | null} */
  table: null,
  /** The cents that typed amounts stand for. @type {Map<string, number>} */
  amounts: new Map(),
  /** The round and seat whose cards were asked for, and whose hint. */
  uncovered: "",
  hinted: "",
  /** @type {import("../play/settings.js").Seating | null} */
  seating: null,
  /** @type {import("./replies.js").History[]} */
  older: [],
  /** @type {{file: File, number: number} | null} */
  log: null,
  /** @type {{words: string, yes: string, action: () => unknown} | null} */
  confirming: null,
  /**
   * The way back from the last removal, while the document is still as that left it.
   * @type {{words: string, after: string, before: {fields: Fields, typed: Fields}} | null}
   */
  undo: null,
  /** @type {import("../desk/games.js").Picking | null} */
  picking: null,
  /**
   * The outcome of an action, shown at `place`.
   * @type {{place: string, about: string, text?: string, fault?: Fault} | null}
   */
  said: null,
  /** The places of the actions that are waiting or under way. @type {string[]} */
  acting: [],
  announcement: "",
  /** @type {{task: string, share: number | null, stoppable: boolean} | null} */
  working: null,
  /** What must be said on every view, such as that storage is denied. */
  warning: "",
  unreachable: "",
  /** The last round that this window asked to have dealt. */
  dealing: 0,
};

const STORED_AS = `threecard pages ${ROOT.pathname}`;
/** This browser tab's own store comes first. The other starts a new tab off. */
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => unknown} [change] */
export function update(change) {
  change?.();
  if (state.said && state.said.about !== inputs()) state.said = null;
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export const onUpdate = (listener) => listeners.push(listener);

/** All that a person has entered. A message holds only for as long as this stays the same. */
export const inputs = () =>
  JSON.stringify([state.view, state.fields, state.stakes, state.typed, state.bets, state.seating]);

export function remember() {
  const entries = Object.keys(kept).map((name) => [name, Reflect.get(state, name)]);
  const text = JSON.stringify(Object.fromEntries(entries));
  for (const store of STORES) {
    try {
      window[store].setItem(STORED_AS, text);
    } catch {
      // Without storage, the address still holds the rules and stakes.
    }
  }
}

export function recall() {
  try {
    const texts = STORES.map((store) => window[store].getItem(STORED_AS));
    const stored = JSON.parse(texts.find(Boolean) ?? "{}");
    Object.assign(state, stored, { fields: { ...FIELDS, ...stored.fields } });
  } catch {
    // Without storage, the page starts afresh.
  }
}
