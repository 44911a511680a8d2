/** The table: the felt, the rail of buttons, and what is said of the round. */
import { Refusal } from "../app/engine.js";
import { isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { checkBox, engineHtml } from "../app/widgets.js";
import { sitDown } from "../desk/desk.js";
import { declineRules, offeredRules } from "../desk/document.js";
import { button, form, h } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { ON_SITE } from "../lib/place.js";
import { felt } from "./felt.js";
import { actionButtons, keyButton } from "./keys.js";
import { deal, decide, handOf, isCovered, move, seatShown, turnOf, uncover } from "./moves.js";
import { handsLink, result, totals } from "./result.js";
import { setBets, tableView, unreadAmounts } from "./seats.js";
import { openSettings, settingsDialog } from "./settings.js";
import { centsStaked, chips } from "./spots.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Question } from "../app/queue.js" */
/** @import { RoundJson, SeatJson, TableJson } from "../app/replies.js" */

/** @param {TableJson} table */
const shownSeat = (table) => table.seats[seatShown(table) - 1];

/** @type {(table: TableJson) => Question[]} */
function hintQuestions({ round }) {
  if (!round?.to_act || !state.options.coach || state.hinted !== turnOf(round)) return [];
  const body = { round: String(round.number), seat: String(round.to_act) };
  // Asked again as a move, a refused hint says why, and brings the table up to date.
  const refuse = () =>
    move(async ({ ask }) => {
      await ask("POST ui/hint", body);
      return ask("GET api/v1/table");
    });
  return [{ name: "hint", route: "POST ui/hint", body, refuse }];
}

/** @type {(table: TableJson) => Question[]} */
function chartQuestions(table) {
  const { seat, rounds, net_cents } = shownSeat(table);
  if (!rounds) return [];
  const body = { seat: String(seat) };
  const about = [rounds, net_cents];
  const route = "POST ui/bankroll-chart";
  return [{ name: "bankroll", route, body, about, whole: !ON_SITE, quiet: true }];
}

/** @param {TableJson} table */
function explanation(table) {
  const { round } = table;
  const [question] = hintQuestions(table);
  const hasHint = question && isAnswered(question) && !state.answers.hint.fault;
  const hand = round && handOf(round, round.to_act);
  return [
    h("div", { id: "result" }, ...result(table)),
    engineHtml({ id: "hint", "aria-live": "polite" }, hasHint ? state.answers.hint.reply.html : ""),
    hasHint && hand && h("p", { id: "hint-link" }, handsLink(round, hand)),
  ];
}

/** @type {(table: TableJson, round: RoundJson) => Child[]} */
function decisionButtons(table, round) {
  const hand = handOf(round, round.to_act);
  if (isCovered(table)) {
    return [keyButton(`Show ${hand?.name}'s cards`, "S", () => uncover(table), { class: "gold" })];
  }
  const askForHint = () => update(() => (state.hinted = turnOf(round)));
  return [
    state.options.coach && keyButton("Hint", "H", askForHint),
    ...actionButtons(hand?.choices ?? [], (action) => decide(round, action), "gold"),
  ];
}

/** @type {(table: TableJson, round: RoundJson) => Child} */
function deciding(table, round) {
  const buttons = decisionButtons(table, round);
  const classes = buttons.filter(Boolean).length > 3 ? "buttons deciding many" : "buttons deciding";
  const group = { role: "group", "aria-label": "Your decision", tabindex: -1 };
  return h("div", { id: "deciding", class: classes, ...group }, ...buttons);
}

/**
 * The banker has no bets on show, so those that it keeps for later are left alone.
 * @param {TableJson} table
 */
function betting({ seats, banker }) {
  const playing = seats.filter(({ seat }) => seat !== banker);
  const disabled = state.seat === banker;
  const clear = () => setBets(state.seat, {});
  const copy = () => {
    for (const { seat } of playing) setBets(seat, { ...state.bets[state.seat] });
  };
  /** @param {MouseEvent} event */
  function ignoreSecondClick(event) {
    if (event.detail > 1) event.preventDefault();
  }
  const buttons = h(
    "div",
    { class: "buttons" },
    button({ id: "clear", disabled }, () => update(clear), "Clear"),
    playing.length > 1 && button({ id: "copy", disabled }, () => update(copy), "Same for all"),
    h(
      "button",
      { id: "deal", class: "gold", "aria-keyshortcuts": "D", onclick: ignoreSecondClick },
      "Deal ",
      h("kbd", { "aria-hidden": "true" }, "D"),
    ),
  );
  return h("div", { id: "betting", class: "betting" }, chips(), buttons);
}

/** @type {(table: TableJson, seat: SeatJson) => void} */
function topUp({ next_round }, { seat, balance_cents }) {
  move(async ({ ask }) => {
    const after = await ask("POST api/v1/table/top-up", { round: next_round, seat });
    if (after.seats[seat - 1].balance_cents !== balance_cents) return after;
    throw new Refusal({ error: "A seat may take only one new stack before each round." }, 422);
  });
}

/** A seat that cannot cover even the smallest bet is shown the ways on. @param {TableJson} table */
function bustNote(table) {
  const { seats, round, banker, start_cents } = table;
  const low = seats.filter((seat) => seat.running_low);
  const holdingUp = low.find(({ seat }) => seat === banker || centsStaked(table, seat) > 0);
  const short = holdingUp ?? low.find(({ seat }) => seat === seatShown(table));
  if (!short || round?.to_act) return null;
  const who = seats.length > 1 ? `${short.name} is` : "You are";
  const canSitOut = seats.length > 1 && centsStaked(table, short.seat) > 0;
  return h(
    "p",
    { id: "bust", class: "offer" },
    `${who} running low, with ${credits(short.balance_cents)} left.`,
    button({}, () => topUp(table, short), `Take a new stack of ${credits(start_cents)}`),
    canSitOut && button({}, () => update(() => setBets(short.seat, {})), "Sit out"),
  );
}

/** @param {TableJson} table */
function rail(table) {
  const { round, seats } = table;
  const { name, balance_cents } = shownSeat(table);
  const refusal = state.said?.place === "move" && state.said.fault?.message;
  const said = { class: "said", tabindex: 0, role: "group", "aria-label": "This round" };
  return h(
    "div",
    { class: "rail" },
    h("p", { id: "refusal", class: "refusal", role: "alert" }, refusal),
    bustNote(table),
    state.narrow && h("div", said, ...explanation(table)),
    h(
      "p",
      { class: "stack" },
      h("span", {}, seats.length > 1 ? name : "Your credits"),
      h("b", { id: "stack" }, credits(balance_cents)),
    ),
    round?.to_act ? deciding(table, round) : betting(table),
  );
}

/** @param {TableJson} table */
function side(table) {
  const setCoach = (/** @type {boolean} */ on) => (state.options.coach = on);
  const coach =
    table.rules.has_ante && checkBox("Coach", state.options.coach, setCoach, { id: "coach" });
  /** @type {(title: string, tool: Child, ...parts: Child[]) => Child} */
  const sheet = (title, tool, ...parts) =>
    h(
      "section",
      { class: "sheet" },
      h("div", { class: "titled" }, h("h2", {}, title), tool),
      ...parts,
    );
  const seat = shownSeat(table);
  const chart = seat.rounds ? state.answers.bankroll?.reply?.html : "";
  return h(
    "div",
    { class: "side" },
    !state.narrow && sheet("This round", coach, ...explanation(table)),
    sheet("So far", state.narrow && coach, totals(seat), engineHtml({ id: "bankroll" }, chart)),
  );
}

/**
 * Other rules that are open in Odds are offered, and never taken unasked.
 * @param {TableJson} table
 */
function offer(table) {
  const title = offeredRules(table);
  if (!title) return null;
  return h(
    "p",
    { id: "offer", class: "offer" },
    h("span", {}, `You were looking at other rules: ${title}.`),
    button({}, () => sitDown("move"), "Play those rules"),
    button({}, () => update(declineRules), "Keep this table"),
  );
}

/** @param {TableJson} table */
function room(table) {
  const props = { id: "table", class: "table", "aria-label": "The table" };
  const submit = table.round?.to_act ? null : () => deal(table);
  return h("div", { class: "room" }, form(props, submit, felt(table), rail(table)), side(table));
}

export const table = tableView("Table", {
  questions: (table) => [
    ...unreadAmounts(table),
    ...hintQuestions(table),
    ...chartQuestions(table),
  ],
  tools: (table) =>
    button(
      { id: "open-settings" },
      () => openSettings(table),
      h("span", {}, "Rules and seats: "),
      h("b", { id: "rules-name" }, table.rules.title),
    ),
  draw: (table) => [
    h("h1", { class: "unseen" }, "Play"),
    offer(table),
    room(table),
    settingsDialog(table),
  ],
});
