/** The address names the view and holds its fields, so that a link reproduces it. Back changes the view alone. */
import { draftIn, hasDraft, startFrom } from "../desk/draft.js";
import { ON_SITE, ROOT } from "../lib/place.js";
import { BANK_FIELDS, FIELDS, state, update } from "./state.js";

/** @import { Fields } from "./state.js" */

const DESK = ["rules", "set", "strategy", "pace"];
const TRIP = ["bankroll", "hours", "goal"];
/** By view: the fields in its address. @type {Record<string, string[]>} */
const LINKED = {
  ...{ play: [], "play/drill": [], "play/card": [], "play/history": [], how: [] },
  odds: [...DESK, "paytable"],
  "odds/bet": DESK,
  "odds/compare": [
    ...DESK,
    "compared",
    ...[..."abcd"].flatMap((letter) => [letter, `${letter}-set`, `${letter}-pays`]),
  ],
  "odds/hands": [...DESK, "hand", "seen", "threshold"],
  "odds/trip": [...DESK, ...TRIP, "risk", "played", "net"],
  "odds/bank": [...DESK, "risk", ...Object.keys(BANK_FIELDS)],
  "odds/analyst": [...DESK, "confidence", "report-seed", "design", "edge", "pins"],
  lab: [...DESK, "until", "rounds", "precision", "compare", "seed", ...TRIP, "trips"],
};
/** Links from when Odds was one long page end in one of these. @type {Fields} */
const SECTIONS = {
  ...{ "#compare": "odds/compare", "#explorer": "odds/hands", "#habits": "odds/hands" },
  ...{ "#planner": "odds/trip", "#lucky": "odds/trip", "#analyst": "odds/analyst" },
};
const USUAL = /** @type {Fields} */ (FIELDS);

/** @param {Fields} stakes a bet that shares its name with a field is marked as a bet */
const stakePairs = (stakes) =>
  Object.entries(stakes).flatMap(([bet, text]) =>
    text ? [[bet in USUAL ? `bet.${bet}` : bet, text]] : [],
  );

/** @param {string} view */
function addressOf(view) {
  /** @type {Fields} */
  const fields = { ...state.fields, seed: state.fields.seed || (state.lab?.report.seed ?? "") };
  const pairs = LINKED[view].flatMap((name) =>
    fields[name] || USUAL[name] ? [[name, fields[name]]] : [],
  );
  if (pairs.length) pairs.splice(1, 0, ...stakePairs(state.stakes));
  if (view === "odds/bet" && hasDraft()) pairs.push(["draft", JSON.stringify(state.bet)]);
  if (state.study && view === state.view)
    pairs.push(["rules", state.study.rules], ...stakePairs(state.study.stakes));
  const query = String(new URLSearchParams(pairs));
  return new URL(view + (ON_SITE ? "/" : "") + (query && `?${query}`), ROOT).href;
}

function viewInAddress() {
  const path = location.pathname.slice(ROOT.pathname.length).replace(/\/?(index\.html)?$/, "");
  return (
    (path === "odds" && SECTIONS[location.hash]) || (Object.hasOwn(LINKED, path) ? path : "play")
  );
}

/** Take the view from the address; and, unless this is a reload, whatever else the link says. */
export function readAddress() {
  state.view = viewInAddress();
  if (location.href === state.address) return;
  const pairs = [...new URLSearchParams(location.search)];
  const fields = Object.fromEntries(pairs.filter(([name]) => Object.hasOwn(USUAL, name)));
  const staked = pairs.filter(([name]) => !Object.hasOwn(USUAL, name));
  const stakes = Object.fromEntries(
    staked.map(([name, text]) => [name.replace(/^bet\./, ""), text]),
  );
  const studied = state.view === "play/drill" || state.view === "play/card";
  state.study = studied && fields.rules ? { rules: fields.rules, stakes } : null;
  if (!pairs.length || studied) return;
  if (fields.rules) {
    for (const name of [...LINKED[state.view], "set"]) state.fields[name] = USUAL[name];
    state.edits = {};
  }
  Object.assign(state.fields, fields, { draft: "" });
  if (staked.length) state.stakes = stakes;
  if (staked.length && state.view === "play") state.linkedBets = stakes;
  if (fields.rules || staked.length) Object.assign(state, { following: false, declined: "" });
  const draft = draftIn(fields.draft ?? "");
  if (draft) startFrom(draft, { chosen: true });
  if (state.view === "odds/compare") Object.assign(state, { comparedSets: {}, comparedPays: {} });
  if (state.view === "lab") state.lab = null;
}

/** Make the address, and the frame's links, say what the state says. */
export function writeAddress() {
  state.address = addressOf(state.view);
  try {
    if (location.href !== state.address) history.replaceState(null, "", state.address);
  } catch {
    setTimeout(update, 1000); // Safari limits how often a page may do this
  }
  for (const link of document.querySelectorAll("a[data-view]")) {
    const view = link.getAttribute("data-view") ?? "";
    const inHeader = link.closest(".top nav");
    link.setAttribute("href", addressOf(view));
    link.ariaCurrent = (
      inHeader
        ? state.view.startsWith(view)
        : link.closest("nav") && state.view === view
    )
      ? "page"
      : null;
  }
}

/** @param {string} view */
function show(view) {
  update(() => Object.assign(state, { view, study: null, seating: null, confirming: null }));
  scrollTo(0, 0);
}

/** @param {string} view */
export function go(view) {
  if (view !== state.view) history.pushState(null, "", addressOf(view));
  show(view);
}

export function followLinks() {
  addEventListener("popstate", () => show(viewInAddress()));
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-view], a.skip");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const view = link.getAttribute("data-view");
    if (view) go(view);
    else document.getElementById("main")?.focus();
  });
}
