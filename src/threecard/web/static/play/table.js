/** The table: the felt, the rail of buttons, and what is said of the round. */
import { Refusal } from "../app/engine.js";
import { isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { checkBox, engineHtml } from "../app/widgets.js";
import { sitDown } from "../desk/desk.js";
import { button, form, h } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { ON_SITE } from "../lib/place.js";
import { felt } from "./felt.js";
import { actionButtons, keyButton } from "./keys.js";
import { deal, decide, isCovered, move, seatShown, turnOf, uncover } from "./moves.js";
import { result, totals } from "./result.js";
import { setBets, tableView, unreadAmounts } from "./seats.js";
import { openSettings, settingsDialog } from "./settings.js";
import { centsStaked, chips } from "./spots.js";

/** @import { Question } from "../app/queue.js" */
/** @import { RoundJson, SeatJson, TableJson } from "../app/replies.js" */

/** @type {(table: TableJson) => Question[]} */
function hintQuestion({ round }) {
  if (!round?.to_act || !state.options.coach || state.hinted !== turnOf(round)) return [];
  const body = { round: String(round.number), seat: String(round.to_act) };
  const refuse = () =>
    move(({ ask }) => ask("POST ui/hint", body).then(() => ask("GET api/v1/table"))); // to say why
  return [{ name: "hint", route: "POST ui/hint", body, refuse }];
}

/** @type {(table: TableJson) => Question[]} */
function chartQuestion(table) {
  const { seat, rounds, net_cents } = table.seats[seatShown(table) - 1];
  const body = { seat: String(seat) };
  return rounds
    ? [
        {
          name: "bankroll",
          route: "POST ui/bankroll-chart",
          body,
          about: [rounds, net_cents],
          whole: !ON_SITE,
          quiet: true,
        },
      ]
    : [];
}

/** @param {TableJson} table */
function explanation(table) {
  const [asked] = hintQuestion(table);
  const hint =
    asked && isAnswered(asked) && !state.answers.hint.fault ? state.answers.hint.reply.html : "";
  return [
    h("div", { id: "result" }, ...result(table)),
    engineHtml({ id: "hint", "aria-live": "polite" }, hint),
  ];
}

/** @type {(table: TableJson, round: RoundJson) => import("../lib/dom.js").Child} */
function deciding(table, round) {
  const hand = round.hands.find(({ seat }) => seat === round.to_act);
  const hint =
    state.options.coach &&
    keyButton("Hint", "H", () => update(() => (state.hinted = turnOf(round))));
  const buttons = isCovered(table)
    ? [keyButton(`Show ${hand?.name}'s cards`, "S", () => uncover(table), { class: "gold" })]
    : [hint, ...actionButtons(hand?.choices ?? [], (action) => decide(round, action), "gold")];
  return h(
    "div",
    {
      id: "deciding",
      class: "buttons deciding",
      role: "group",
      "aria-label": "Your decision",
      tabindex: -1,
    },
    ...buttons,
  );
}

/** @param {TableJson} table */
function betting(table) {
  const copy = () => {
    for (const { seat } of table.seats) setBets(seat, { ...state.bets[state.seat] });
  };
  const onclick = (/** @type {MouseEvent} */ event) =>
    void (event.detail > 1 && event.preventDefault());
  return h(
    "div",
    { id: "betting", class: "betting" },
    chips(),
    h(
      "div",
      { class: "buttons" },
      button({ id: "clear" }, () => update(() => setBets(state.seat, {})), "Clear"),
      table.seats.length > 1 && button({ id: "copy" }, () => update(copy), "Same for all"),
      h(
        "button",
        { id: "deal", class: "gold", "aria-keyshortcuts": "D", onclick },
        "Deal ",
        h("kbd", { "aria-hidden": "true" }, "D"),
      ),
    ),
  );
}

/** A seat that can no longer cover a round is shown the ways on. @param {TableJson} table */
function bustNote(table) {
  const { seats, round, next_round, start_cents } = table;
  const refused = state.said?.fault?.field === "stack" ? state.said.fault.message : "";
  const blocks = (/** @type {SeatJson} */ { seat, running_low }) =>
    running_low && centsStaked(table, seat) > 0;
  const named = seats.find(
    ({ name }) => refused.startsWith(`${name}:`) || refused.includes(`banker, ${name},`),
  );
  const shown = seats[seatShown(table) - 1];
  const short = named ?? seats.find(blocks) ?? ((shown.running_low || refused) && shown);
  if (!short || round?.to_act) return null;
  const { seat, name, balance_cents } = short;
  const topUp = () =>
    move(async ({ ask }) => {
      const after = await ask("POST api/v1/table/top-up", { round: next_round, seat });
      if (after.seats[seat - 1].balance_cents !== balance_cents) return after;
      throw new Refusal(
        { error: "A seat may take one new stack before each round. Lower the bets." },
        422,
      );
    });
  const sitsOut = seats.length > 1 && centsStaked(table, seat) > 0;
  return h(
    "p",
    { id: "bust", class: "offer" },
    `${seats.length > 1 ? `${name} is` : "You are"} running low, with ${credits(balance_cents)} left.`,
    button({}, topUp, `Take a new stack of ${credits(start_cents)}`),
    sitsOut && button({}, () => update(() => setBets(seat, {})), "Sit out"),
  );
}

/** @param {TableJson} table */
function rail(table) {
  const { name, balance_cents } = table.seats[seatShown(table) - 1];
  const refusal = state.said?.place === "move" && state.said.fault?.message;
  return h(
    "div",
    { class: "rail" },
    h("p", { id: "refusal", class: "refusal", role: "alert" }, refusal),
    bustNote(table),
    state.narrow &&
      h(
        "div",
        { class: "said", tabindex: 0, role: "group", "aria-label": "This round" },
        ...explanation(table),
      ),
    h(
      "p",
      { class: "stack" },
      h("span", {}, table.seats.length > 1 ? name : "Your credits"),
      h("b", { id: "stack" }, credits(balance_cents)),
    ),
    table.round?.to_act ? deciding(table, table.round) : betting(table),
  );
}

/** @param {TableJson} table */
function side(table) {
  const coach = checkBox("Coach", state.options.coach, (on) => (state.options.coach = on), {
    id: "coach",
  });
  const titled = (/** @type {string} */ title, /** @type {boolean} */ withCoach) =>
    h("div", { class: "titled" }, h("h2", {}, title), withCoach && table.rules.has_ante && coach);
  const chart = chartQuestion(table).length ? state.answers.bankroll?.reply?.html : "";
  return h(
    "div",
    { class: "side" },
    !state.narrow &&
      h("section", { class: "sheet" }, titled("This round", true), ...explanation(table)),
    h(
      "section",
      { class: "sheet" },
      titled("So far", state.narrow),
      totals(table.seats[seatShown(table) - 1]),
      engineHtml({ id: "bankroll" }, chart),
    ),
  );
}

/** Odds or a link may hold other rules than the table's. They are offered, and never taken unasked. @param {TableJson} table */
function offer({ rules }) {
  const theirs = state.fields.rules;
  if (state.following || theirs === rules.line || theirs === state.declined) return null;
  return h(
    "p",
    { id: "offer", class: "offer" },
    h(
      "span",
      {},
      `You were looking at other rules: ${state.fields.set || theirs.replace(/^(.{80}).+/, "$1...")}.`,
    ),
    button({}, () => sitDown("move"), "Play those rules"),
    button({}, () => update(() => (state.declined = theirs)), "Keep this table"),
  );
}

export const table = tableView("Table", {
  questions: (table) => [...unreadAmounts(table), ...hintQuestion(table), ...chartQuestion(table)],
  tools: (table) =>
    button(
      { id: "open-settings" },
      () => openSettings(table),
      h("span", {}, "Rules and seats: "),
      h("b", { id: "rules-name" }, table.rules.name),
    ),
  draw: (table) => [
    h("h1", { class: "unseen" }, "Play"),
    offer(table),
    h(
      "div",
      { class: "room" },
      form(
        { id: "table", class: "table", "aria-label": "The table" },
        () => table.round?.to_act || deal(table),
        felt(table),
        rail(table),
      ),
      side(table),
    ),
    settingsDialog(table),
  ],
});
