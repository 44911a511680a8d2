/**
 * The address names the view and holds its fields, so that a link reproduces it.
 * Back changes the view alone.
 */
import { openDocument, refusedFields, setup, setupIsCurrent } from "../desk/document.js";
import { writeLinkedDraft } from "../desk/written.js";
import { ON_SITE, ROOT } from "../lib/place.js";
import { BANK_FIELDS, COMPARE_FIELDS, FIELDS, state, update } from "./state.js";
import { askFirst } from "./widgets.js";

/** @import { Fields } from "./state.js" */

const DESK = ["strategy", "pace"];
const TRIP = ["bankroll", "hours", "goal"];
/**
 * By view: the fields in its address, beside the rules and stakes.
 * @type {Record<string, string[]>}
 */
const LINKED = {
  play: [],
  "play/drill": [],
  "play/card": [],
  "play/history": [],
  odds: [...DESK, "paytable", "gone"],
  "odds/bet": [...DESK, "editing"],
  "odds/compare": [...DESK, "compared", ...Object.keys(COMPARE_FIELDS)],
  "odds/hands": [...DESK, "hand", "seen", "gone", "threshold"],
  "odds/trip": [...DESK, ...TRIP, "rebate", "comps", "risk", "played", "net"],
  "odds/coupon": [...DESK, "coupon", "face", "play-on-cash", "coupon-bonus"],
  "odds/bank": [...DESK, "risk", ...Object.keys(BANK_FIELDS)],
  "odds/analyst": [...DESK, "confidence", "report-seed", "report-bets", "design", "edge", "pins"],
  lab: [...DESK, "until", "rounds", "precision", "compare", "seed", ...TRIP, "trips"],
  how: [],
};
const DOCUMENT_FIELD = /^(rule|known|paste|pay|meter|today|written)\./;
/** Some hosts refuse an address of more than 8,000 characters. */
const LONGEST_DOCUMENT = 5000;

/** @param {string} name */
const isField = (name) => Object.hasOwn(FIELDS, name);

/** A bet that shares its name with a field is marked as a bet. @param {Fields} stakes */
function stakePairs(stakes) {
  const staked = Object.entries(stakes).filter(([, text]) => text);
  return staked.map(([bet, text]) => [isField(bet) ? `bet.${bet}` : bet, text]);
}

/** The document itself; or, where a long paste would not fit, the rules that it comes to. */
function documentPairs() {
  const { rules, set } = state.fields;
  const named = set ? [["set", set]] : [];
  const tooLong = String(new URLSearchParams(state.typed)).length > LONGEST_DOCUMENT;
  if (!tooLong) return [["rules", rules], ...named, ...Object.entries(state.typed)];
  const whole = setupIsCurrent() && !refusedFields().length;
  return [["rules", (whole && setup()?.line) || rules], ...named];
}

/** @type {(view: string, query: string[][]) => string} */
function addressFrom(view, query) {
  const address = new URL(ON_SITE ? `${view}/` : view, ROOT);
  address.search = String(new URLSearchParams(query));
  return address.href;
}

/** @param {string} view */
function addressOf(view) {
  if (state.study && view === state.view) {
    return addressFrom(view, [["rules", state.study.rules], ...stakePairs(state.study.stakes)]);
  }
  if (!LINKED[view].length) return addressFrom(view, []);
  /** @type {Fields} */
  const fields = { ...state.fields, seed: state.fields.seed || (state.lab?.report.seed ?? "") };
  const filled = LINKED[view].filter((name) => fields[name] || FIELDS[name]);
  const pairs = filled.map((name) => [name, fields[name]]);
  return addressFrom(view, [...documentPairs(), ...stakePairs(state.stakes), ...pairs]);
}

function viewInAddress() {
  const path = location.pathname.slice(ROOT.pathname.length).replace(/\/?(index\.html)?$/, "");
  return Object.hasOwn(LINKED, path) ? path : "play";
}

/** Take the rules, stakes and fields that a link gives. @param {URLSearchParams} query */
function takeLink(query) {
  /** @type {Record<string, Fields>} */
  const { fields, typed, stakes } = { fields: {}, typed: {}, stakes: {} };
  for (const [name, text] of query) {
    if (isField(name)) fields[name] = text;
    else if (DOCUMENT_FIELD.test(name)) typed[name] = text;
    else stakes[name.replace(/^bet\./, "")] = text;
  }
  const studied = state.view === "play/drill" || state.view === "play/card";
  state.study = studied && fields.rules ? { rules: fields.rules, stakes } : null;
  if (!String(query) || studied) return;

  if (fields.rules || Object.keys(typed).length) {
    for (const name of LINKED[state.view]) state.fields[name] = FIELDS[name];
    openDocument(fields.rules || FIELDS.rules, "", typed);
  }
  Object.assign(state.fields, fields);
  if (Object.keys(stakes).length) {
    Object.assign(state, { stakes, following: false });
    if (state.view === "play") state.linkedBets = stakes;
  }
  if (fields.draft) state.fields.editing = writeLinkedDraft(fields.draft);
  if (state.view === "odds/compare") Object.assign(state, { comparedSets: {}, comparedPays: {} });
  if (state.view === "lab") state.lab = null;
  state.declined = "";
}

/** Take the view from the address; and, unless this is a reload, whatever else the link says. */
export function readAddress() {
  state.view = viewInAddress();
  if (location.href !== state.address) takeLink(new URLSearchParams(location.search));
}

/** Make the address, and the frame's links, say what the state says. */
export function writeAddress() {
  state.address = addressOf(state.view);
  try {
    if (location.href !== state.address) history.replaceState(null, "", state.address);
  } catch {
    // Safari limits how often a page may do this.
    setTimeout(update, 1000);
  }
  for (const link of document.querySelectorAll("a[data-view]")) {
    const view = link.getAttribute("data-view") ?? "";
    const isTab = link.closest(".top nav") && state.view.startsWith(view);
    const isView = link.closest("nav") && state.view === view;
    link.setAttribute("href", addressOf(view));
    if (isTab || isView) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

/** @param {string} view */
function show(view) {
  const dialogs = { seating: null, confirming: null, picking: null };
  update(() => Object.assign(state, { view, study: null }, dialogs));
  scrollTo(0, 0);
}

/** @param {string} view */
export function go(view) {
  if (view !== state.view) history.pushState(null, "", addressOf(view));
  show(view);
}

/**
 * The address of Odds > Hands for one hand. A plain link to it is followed without a reload.
 * @param {{rules: string, stakes: Fields, hand: string, dealer?: string}} asked
 */
export function handsAddress({ rules, stakes, hand, dealer = "" }) {
  const cards = [
    ["hand", hand],
    ["seen", dealer],
  ];
  return addressFrom("odds/hands", [["rules", rules], ...stakePairs(stakes), ...cards]);
}

/** Rules that were typed in Odds give way to the link's only after a question. @param {URL} link */
function openHand(link) {
  const query = link.searchParams;
  const stillFollowing = state.following && query.get("rules") === state.fields.rules;
  const open = () => {
    const { typed } = state;
    const { set } = state.fields;
    history.pushState(null, "", link);
    state.view = "odds/hands";
    takeLink(query);
    if (stillFollowing) {
      Object.assign(state, { typed, following: true });
      state.fields.set = set;
    }
    show(state.view);
  };
  if (state.following || !Object.keys(state.typed).length) open();
  else askFirst("Odds holds rules that you have changed. Replace them?", "Replace them", open);
}

export function followLinks() {
  addEventListener("popstate", () => show(viewInAddress()));
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const view = link.getAttribute("data-view");
    if (view) go(view);
    else if (link.matches(".skip")) document.getElementById("main")?.focus();
    else if (link.href.startsWith(addressFrom("odds/hands", []))) openHand(new URL(link.href));
    else return;
    event.preventDefault();
  });
}
