/** The pages' one state. Only `update` changes it, and the screen, the address and the requests all follow from it. */
import { ON_SITE, ROOT } from "../lib/place.js";

/** @import { Question, RunReport, TableJson, Verdict, WrittenBet } from "./replies.js" */
/**
 * @typedef {Record<string, string>} Fields
 * @typedef {{message: string, field?: string, choices?: string[], understood?: Fields, unreachable?: boolean}} Fault
 * @typedef {{text: string, taken?: boolean, before?: string, notes?: string[], fault?: Fault}} Edit of the rules, as typed. It
 *   waits until taken or refused. `before` is the rules as they were before any of it was typed
 * @typedef {{key: string, reply?: any, fault?: Fault}} Answer with a fault, `reply` is the last good one
 * @typedef {{question: Question | null, again: boolean, verdict: Verdict | null, asked: number, right: number,
 *   missed: {question: Question, due: number}[]}} Drill
 * @typedef {{rules: string, set: string, seats: number, names: Fields, banker: number, rotates: boolean,
 *   file?: {name: string, line: string, set: string, player_bank: boolean}}} Seating
 */

export const BANK_FIELDS = {
  ...{
    seats: "6",
    period: "8",
    "bank-size": "",
    "bank-win": "",
    deals: ON_SITE ? "200k" : "1M",
    "bank-seed": "1",
  },
  ...Object.fromEntries([..."1234567"].map((seat) => [`seat-${seat}`, ""])),
};

/** Every field of Odds and the Lab but the stakes, as it starts. */
export const FIELDS = {
  ...{ rules: "standard", set: "", strategy: "", pace: "60", name: "", paytable: "", draft: "" },
  ...{ compared: "", a: "yours", b: "original", c: "", d: "" },
  ...Object.fromEntries(
    [..."abcd"].flatMap((letter) => [`${letter}-pays`, `${letter}-set`].map((name) => [name, ""])),
  ),
  ...{ hand: "", seen: "", threshold: "" },
  ...{ bankroll: "300", hours: "3", goal: "", risk: "5%", played: "180", net: "-500" },
  ...BANK_FIELDS,
  ...{ confidence: "95%", "report-seed": "1", design: "", edge: "2..4", pins: "" },
  ...{
    until: "rounds",
    rounds: ON_SITE ? "1M" : "10M",
    precision: "0.01",
    compare: "",
    seed: "1",
    trips: "10,000",
  },
};

/** What a reload keeps. */
const kept = {
  address: "",
  /** @type {Fields} */
  fields: { ...FIELDS },
  /** By bet, even one that the present rules do not offer. @type {Fields} */
  stakes: { ante: "10", "pair-plus": "5" },
  /** By field. @type {Record<string, Edit>} */
  edits: {},
  /** Whether Odds and the Lab still take their rules and stakes from the table, having none of their own. */
  following: true,
  /** Rules that the table was offered and did not take. */
  declined: "",
  /** @type {WrittenBet | null} */
  bet: null,
  /** That bet as it was when chosen or last put on the table, and whether a person chose it. */
  betStart: { json: "", chosen: false, name: "", title: "" },
  /** In Compare, by bet and then by field: what was given for the bets that are not being varied now. @type {Record<string, Fields>} */
  comparedPays: {},
  /** By the letter of a table in Compare: the saved set that was chosen for it here, and not by a link. @type {Fields} */
  comparedSets: {},
  /** @type {{report: RunReport, steps: number, stop: boolean, settings: string, fault?: Fault} | null} */
  lab: null,
  /** As typed, by seat and bet. @type {Record<number, Fields>} */
  bets: {},
  /** Stakes that a link brought, until the table is known. @type {Fields | null} */
  linkedBets: null,
  /** The rules and stakes that a link gave the drill or the card. @type {{rules: string, stakes: Fields} | null} */
  study: null,
  seat: 1,
  chip: 500,
  options: { coach: true, keys: true, handOver: true, perfect: false },
  /** By rules. @type {Record<string, Drill>} */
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
  /** @type {Seating | null} */
  seating: null,
  /** @type {import("./replies.js").History[]} */
  older: [],
  /** @type {{file: File, number: number} | null} */
  log: null,
  /** @type {{words: string, yes: string, action: () => unknown} | null} */
  confirming: null,
  /** The outcome of an action, shown at `place`. @type {{place: string, about: string, text?: string, fault?: Fault} | null} */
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
  JSON.stringify([
    state.view,
    state.fields,
    state.stakes,
    state.edits,
    state.bet,
    state.bets,
    state.seating,
  ]);

export function remember() {
  const text = JSON.stringify(
    Object.fromEntries(Object.keys(kept).map((name) => [name, Reflect.get(state, name)])),
  );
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
    const stored = JSON.parse(
      STORES.map((store) => window[store].getItem(STORED_AS)).find(Boolean) ?? "{}",
    );
    Object.assign(state, stored, { fields: { ...FIELDS, ...stored.fields } });
  } catch {
    // As above.
  }
}
