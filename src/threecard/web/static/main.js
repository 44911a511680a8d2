/** Joins the state to the screen, the address, the storage and the queue. */
import { followLinks, readAddress, writeAddress } from "./app/address.js";
import { isWaiting, startQueue, stopWork } from "./app/queue.js";
import { onUpdate, recall, remember, state, update } from "./app/state.js";
import { confirmation, output } from "./app/widgets.js";
import { analyst } from "./desk/analyst.js";
import { bank } from "./desk/bank.js";
import { bet } from "./desk/bet.js";
import { compare } from "./desk/compare.js";
import { cost } from "./desk/cost.js";
import { coupon } from "./desk/coupon.js";
import { picker, pickerQuestions } from "./desk/games.js";
import { hands } from "./desk/hands.js";
import { lab, labStep } from "./desk/lab.js";
import { trip } from "./desk/trip.js";
import { button, h, patch } from "./lib/dom.js";
import { card } from "./play/card.js";
import { drill } from "./play/drill.js";
import { history } from "./play/history.js";
import { ignoreSecondTaps, listenForKeys } from "./play/keys.js";
import { table } from "./play/table.js";

/** @import { Child } from "./lib/dom.js" */
/** @import { Question } from "./app/queue.js" */
/**
 * @typedef {{title: string, questions: () => Question[], draw: () => Child[], tools?: () =>
 *   Child}} View
 */

/** @type {Question} */
const GUIDE = { name: "guide", route: "GET ui/how" };
/** @type {Record<string, View>} */
const VIEWS = {
  play: table,
  "play/drill": drill,
  "play/card": card,
  "play/history": history,
  odds: cost,
  "odds/bet": bet,
  "odds/compare": compare,
  "odds/hands": hands,
  "odds/trip": trip,
  "odds/coupon": coupon,
  "odds/bank": bank,
  "odds/analyst": analyst,
  lab,
  how: {
    title: "How it works",
    questions: () => [GUIDE],
    draw: () => [h("article", { class: "sheet narrow" }, tablesOwnGame(), output(GUIDE))],
  },
};

/** The guide starts from the standard game, so it also points to the table's own. */
function tablesOwnGame() {
  const link = h("a", { "data-view": "play/card" }, "its strategy card");
  return h("p", { class: "note" }, "For the game at your table, see ", link, ".");
}

function subbar() {
  const [tab] = state.view.split("/");
  const views = Object.keys(VIEWS).filter((view) => view.startsWith(tab));
  const links = views.map((view) => h("a", { "data-view": view, key: view }, VIEWS[view].title));
  const nav = h("nav", { "aria-label": tab === "play" ? "Play" : "Odds" }, ...links);
  const props = { class: tab === "odds" ? "subbar over-desk" : "subbar" };
  return views.length > 1 && h("div", props, nav, VIEWS[state.view].tools?.());
}

function working() {
  if (!state.working || state.unreachable) return null;
  const { task, share, stoppable } = state.working;
  const bar = h("progress", {
    max: 1,
    "aria-label": "Progress",
    key: share === null,
    value: share ?? undefined,
  });
  const stop = stoppable && button({ "aria-label": "Stop this work" }, stopWork, "Stop");
  return h(
    "div",
    { id: "working", class: "working", role: "status" },
    h("span", {}, task),
    stop,
    bar,
  );
}

function draw() {
  const view = VIEWS[state.view];
  document.title = `${view.title} · threecard`;
  document.body.classList.toggle("night", state.view === "play");
  document.body.classList.toggle("no-keys", !state.options.keys);
  const main = /** @type {HTMLElement} */ (document.getElementById("main"));
  main.dataset.waiting = String(isWaiting());
  patch(main, [
    subbar(),
    state.warning && h("p", { id: "warning", class: "warning", role: "alert" }, state.warning),
    h("div", { key: state.view }, ...view.draw()),
    h("p", { id: "announcer", class: "unseen", role: "status" }, state.announcement),
    state.unreachable &&
      h("p", { id: "unreachable", class: "working", role: "alert" }, state.unreachable),
    confirmation(),
    picker(),
    working(),
  ]);
}

/** No edge is counted until the picker is open. Then the view behind it waits. */
function questions() {
  const own = VIEWS[state.view].questions();
  if (state.picking) return [...own.filter(({ urgent }) => urgent), ...pickerQuestions()];
  return [...own, ...labStep()];
}

const narrow = matchMedia("(max-width: 1120px)");
narrow.addEventListener("change", () => update(() => (state.narrow = narrow.matches)));
recall();
readAddress();
followLinks();
listenForKeys();
ignoreSecondTaps();
for (const listener of [draw, writeAddress, remember]) onUpdate(listener);
startQueue(questions);
update(() => (state.narrow = narrow.matches));
