/** Write a bet, or change one of the table's, and see what it costs as you type. */
import { act, isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { askFirst, chooser, outcome, textArea, textField } from "../app/widgets.js";
import { button, fold, form, h } from "../lib/dom.js";
import { deskView, figures, sheet } from "./desk.js";
import { hasDraft, putOnTable, startFrom, wouldReplace } from "./draft.js";
import { requireRulesAsShown, setup as tableRules, takeSetup } from "./rules.js";

/** @import { Question } from "../app/queue.js" */
/** @import { Preview, Starts, WrittenBet, WrittenLine, WrittenMeter } from "../app/replies.js" */

const STAKES = [
  ["free", "any amount"],
  ["ante", "the Ante's, always"],
  ["progressive", "fixed: a progressive"],
];
const WORDS = [
  [
    "player, dealer",
    "Each hand. both is all their cards, as the best five; up is the dealer's exposed cards.",
  ],
  [
    "board, with_board",
    "Once House rules has a board: its cards, and those with yours. Five rank as ordinary poker.",
  ],
  [
    "player >= 'flush'",
    "Also ==, !=, >, <= and <. A name is one such as 'pair of aces' or 'Q-6-4'.",
  ],
  [
    "player.count('7', 'hearts')",
    "Its cards that fit any word given: a rank, a card, a suit, 'red' or 'black'.",
  ],
  ["player.total", "The sum of its ranks, with ace 1 and king 13."],
  ["won, tied, lost, qualified, folded", "How the round went."],
  ["and, or, not, ( ), + - * %", "As in Python."],
  ["Pays", "40 to 1, 3 to 2, 500 for 1, push, lose, or a fixed prize such as 1,000 credits."],
  ["100% of mega", "On a progressive, a share of one of its meters."],
];

/** @returns {Starts} */
const starts = () => state.answers.starts?.reply ?? { examples: [], offered: [] };

/** @returns {Question} */
const startsQuestion = () => ({
  name: "starts",
  route: "POST ui/bet-starts",
  body: { rules: state.fields.rules },
  take: (/** @type {Starts} */ reply) => state.bet || startFrom(reply.examples[0]),
});

/** @returns {Question} */
const preview = () => ({
  name: "bet",
  route: "POST ui/bet",
  body: { rules: state.fields.rules, bet: state.bet },
});

/** @type {(one: WrittenBet | null, other: WrittenBet) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function addToTable() {
  const add = () =>
    act("bet", async ({ ask }) => {
      const { name, reply } = await putOnTable(ask);
      const staked = reply.bets.some((bet) => bet.name === name) && !state.stakes[name];
      return `It is on your table.${staked ? " Give it a stake under Your table to count it in a round." : ""}`;
    });
  const other = wouldReplace();
  if (other)
    askFirst(
      `Your table has ${other} under that name. Replace it? To keep both, give this one another name.`,
      "Replace it",
      add,
    );
  else add();
}

/** @param {WrittenBet} bet */
function withdraw({ name, title }) {
  act("bet", async ({ ask }) => {
    requireRulesAsShown();
    const { rules, set } = state.fields;
    const setup = await ask("POST ui/setup", { rules, set, changes: { [`bets.${name}`]: "none" } });
    update(() => {
      Object.assign(state, { edits: {}, following: false });
      takeSetup(setup);
    });
    return `${title} is off your table. Its lines are still here.`;
  });
}

function startChooser() {
  const { examples, offered } = starts();
  const free = ["my-bet", ...offered.map((_, at) => `my-bet-${at + 2}`)].find(
    (name) => !offered.some((bet) => bet.name === name),
  );
  const blank = {
    name: free ?? "",
    title: "",
    stake: "free",
    lines: [{ name: "", when: "", pays: "" }],
  };
  const choices = [...examples, ...offered, blank];
  const label = (/** @type {WrittenBet} */ bet) =>
    bet === blank
      ? "Nothing"
      : `${offered.includes(bet) ? "Your table's" : "Example:"} ${bet.title}`;
  const at = choices.findLastIndex((bet) => same(state.bet, bet));
  const set = (/** @type {string} */ value) => {
    const bet = choices[Number(value)];
    const start = () =>
      update(() =>
        startFrom(bet, { chosen: examples.includes(bet), onTable: offered.includes(bet) }),
      );
    if (at >= 0 || !hasDraft()) start();
    else
      askFirst(
        "The lines that you have written are not on your table. Replace them?",
        "Replace them",
        start,
      );
  };
  const options = [
    ...(at < 0 ? [["-1", "Your own"]] : []),
    ...choices.map((bet, index) => [String(index), label(bet)]),
  ];
  return chooser("start", "Start from", options, { value: String(at), set });
}

/** @param {WrittenBet} bet */
function meterFields(bet) {
  const meters = bet.meters ?? [];
  const fieldsets = meters.map((meter, at) => {
    /** @type {(key: keyof WrittenMeter, label: string, placeholder: string) => import("../lib/dom.js").Child} */
    const field = (key, label, placeholder) =>
      textField(`meter-${key}-${at}`, label, {
        value: meter[key],
        set: (text) => (meter[key] = text),
        placeholder,
      });
    const remove = () => update(() => meters.splice(at, 1));
    return h(
      "fieldset",
      { class: "bet-line" },
      h("legend", {}, `Meter ${at + 1}`),
      h(
        "div",
        { class: "fields pairs" },
        field("name", "Its name", "mega"),
        field("now", "Stands at", "its reset"),
        field("reset", "Resets to", "10,000"),
        field("share", "Its share of each stake", "10%"),
      ),
      h(
        "div",
        { class: "buttons" },
        button({ "aria-label": `Remove meter ${at + 1}` }, remove, "Remove"),
      ),
    );
  });
  const add = () =>
    update(() => (bet.meters = [...meters, { name: "", now: "", reset: "", share: "" }]));
  const usual =
    !meters.length &&
    h("p", { class: "note" }, "With no meter of its own, it uses the one under House rules.");
  return h(
    "div",
    { id: "meters" },
    ...fieldsets,
    usual,
    h("div", { class: "buttons" }, button({}, add, "Add a meter")),
  );
}

/** @param {WrittenBet} bet @param {number} at */
function lineFields({ lines, stake }, at) {
  const line = lines[at];
  /** @type {(key: keyof WrittenLine) => {value: string, set: (text: string) => unknown}} */
  const part = (key) => ({ value: line[key] ?? "", set: (text) => (line[key] = text) });
  /** @type {Preview | undefined} */
  const priced =
    !isAnswered(preview()) || state.answers.bet?.fault ? undefined : state.answers.bet?.reply;
  const moveUp = () => update(() => lines.splice(at - 1, 0, ...lines.splice(at, 1)));
  const remove = () => update(() => lines.splice(at, 1));
  return h(
    "fieldset",
    { class: "bet-line" },
    h("legend", {}, `Line ${at + 1}`),
    textArea(`when-${at}`, "When", { ...part("when"), rows: 2, placeholder: "player >= 'flush'" }),
    h(
      "div",
      { class: "fields pairs" },
      textField(`pays-${at}`, "Pays", { ...part("pays"), placeholder: "9 to 1" }),
      textField(`line-${at}`, "Its name", { ...part("name"), placeholder: "optional" }),
      stake === "progressive" &&
        textField(`envy-${at}`, "Envy for the others", { ...part("envy"), placeholder: "none" }),
    ),
    h(
      "div",
      { class: "buttons" },
      h("b", { class: "chance" }, priced?.chances[at]),
      at > 0 && button({ "aria-label": `Move line ${at + 1} up` }, moveUp, "Move up"),
      lines.length > 1 && button({ "aria-label": `Remove line ${at + 1}` }, remove, "Remove"),
    ),
  );
}

/** @param {WrittenBet} bet */
function betForm(bet) {
  /** @type {(key: "name" | "title" | "stake" | "fixed") => {value: string, set: (text: string) => unknown}} */
  const part = (key) => ({ value: bet[key] ?? "", set: (text) => (bet[key] = text) });
  const offered = starts().offered.find(({ name }) => name === bet.name);
  const progressive = bet.stake === "progressive";
  const shown = [
    ...["bet-name", "bet-fixed"],
    ...bet.lines.flatMap((_, at) => [`when-${at}`, `pays-${at}`, `envy-${at}`]),
    ...(bet.meters ?? []).flatMap((meter, at) =>
      Object.keys(meter).map((key) => `meter-${key}-${at}`),
    ),
  ];
  const fault = isAnswered(preview()) && state.answers.bet.fault;
  const stakes = STAKES.some(([stake]) => stake === bet.stake) && bet.name !== "ante";
  const words = WORDS.flatMap(([word, meaning]) => [h("dt", {}, word), h("dd", {}, meaning)]);
  return form(
    { id: "bet-form" },
    null,
    h(
      "div",
      { class: "fields" },
      startChooser(),
      textField("bet-name", "Name in links", part("name")),
      textField("bet-title", "Title", part("title")),
      stakes &&
        chooser(
          "bet-stake",
          "Its stake is",
          STAKES.filter(([stake]) => stake !== "ante" || tableRules()?.has_ante),
          part("stake"),
        ),
      progressive && textField("bet-fixed", "Fixed at", { ...part("fixed"), placeholder: "1" }),
    ),
    h(
      "p",
      { id: "bet-lead", class: "lead pinned", role: "status" },
      !isAnswered(preview())
        ? "Pricing..."
        : fault
          ? "Not priced: see the note below."
          : state.answers.bet.reply.lead,
    ),
    progressive && meterFields(bet),
    h("div", {}, ...bet.lines.map((_, at) => lineFields(bet, at))),
    h(
      "div",
      { class: "buttons" },
      button(
        {},
        () => update(() => bet.lines.push({ name: "", when: "", pays: "" })),
        "Add a line",
      ),
      button(
        { class: "primary" },
        addToTable,
        offered ? `Change ${offered.title} on my table` : "Add it to my table",
      ),
      offered && button({}, () => withdraw(offered), `Take ${offered.title} off`),
    ),
    outcome("bet"),
    fold("The words that you can use", {}, h("dl", { class: "glossary words" }, ...words)),
    figures(preview(), { shown }),
  );
}

export const bet = deskView(
  "Write a bet",
  () => [startsQuestion(), ...(state.bet ? [preview()] : [])],
  () => [
    sheet(
      "h1",
      "Write a bet",
      "Exact",
      h(
        "p",
        {},
        "A bet is a list of lines. The first line that holds is paid, and with none the stake is lost.",
      ),
      state.bet ? betForm(state.bet) : figures(startsQuestion()),
    ),
  ],
);
