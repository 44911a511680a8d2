/** Every settled round, the newest first; and the table's data as a file. */
import { act } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { askFirst, fileField, outcome, output } from "../app/widgets.js";
import { tinyHand } from "../lib/cards.js";
import { button, download, fold, h } from "../lib/dom.js";
import { coachNote, settledLines, signed } from "./result.js";
import { tableView, takeTable } from "./seats.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Question } from "../app/queue.js" */
/** @import { RoundJson, TableJson } from "../app/replies.js" */

/** @type {(table: TableJson) => Question} */
const newest = ({ next_round, round }) => ({
  name: "history",
  route: "GET api/v1/history",
  about: [next_round, round?.to_act],
  take: () => (state.older = []),
});

/** @type {(who: string, cards: string[], description: string | null) => Child} */
const held = (who, cards, description) =>
  h("div", {}, tinyHand(cards), h("p", { class: "note" }, `${who}: ${description}`));

/** @param {RoundJson} round */
function pastRound(round) {
  const hands = round.hands.map((hand) =>
    h(
      "div",
      { class: "past-hand" },
      held(hand.name, hand.cards, hand.description),
      h("div", {}, h("b", {}, hand.result), settledLines(hand), coachNote(hand)),
    ),
  );
  const banker = round.banker ? `${round.banker_name}, the banker` : "";
  const dealer = h(
    "div",
    { class: "past-hand" },
    held(banker || "Dealer", round.dealer, round.dealer_description),
    banker && h("b", {}, `${banker}: ${signed(round.banker_net_cents ?? 0)}`),
  );
  const when = h("small", {}, `${new Date(round.time).toLocaleString()} · ${round.rules_name}`);
  return h("div", { class: "past" }, h("h2", {}, `Round ${round.number} `, when), ...hands, dealer);
}

/** @param {number} before */
function loadOlder(before) {
  act("history", async ({ ask }) => {
    const { rounds } = await ask("GET api/v1/history", undefined, { before: String(before) });
    update(() => state.older.push(...rounds));
  });
}

/** @type {(route: "GET api/v1/history.csv" | "GET ui/table-file", name: string) => void} */
const save = (route, name) => act("table-file", async ({ file }) => download(await file(route), name));

/** @param {File} file */
function openTable(file) {
  const open = () =>
    act("table-file", async ({ ask }) => {
      const table = await ask("POST ui/table-file", file);
      update(() => {
        state.answers = {};
        takeTable(table);
      });
      return `Opened ${file.name}.`;
    });
  const words = `Replace this table's stacks, history and saved rules with those in ${file.name}? To keep these, save them first.`;
  askFirst(words, "Replace them", open);
}

export const history = tableView("History", {
  questions: (table) => [newest(table)],
  without: () => [fileField("table-file", "Open a saved table", openTable), outcome("table-file")],
  tools: () => button({}, () => save("GET api/v1/history.csv", "threecard-rounds.csv"), "Export as CSV"),
  draw: (table) => {
    /** @type {RoundJson[] | undefined} */
    const latest = state.answers.history?.reply?.rounds;
    const rounds = [...(latest ?? []), ...state.older];
    const fresh = table.seats.every((seat) => !seat.rounds) && !table.round;
    const listed = rounds.flatMap((round, at) => [
      (at ? rounds[at - 1].sitting !== round.sitting : fresh) &&
        h("p", { class: "restarted" }, "Started again here, with new stacks"),
      pastRound(round),
    ]);
    const oldest = rounds.at(-1)?.number ?? 1;
    return [
      h(
        "section",
        { class: "sheet narrow" },
        h("h1", {}, "History"),
        fold(
          "Save this table to a file, or open one",
          {},
          h(
            "p",
            {},
            "The file holds the stacks, the history and the saved rules. It opens on the site and in the installed app.",
          ),
          button({}, () => save("GET ui/table-file", "threecard.sqlite3"), "Save the table"),
          fileField("table-file", "Open a saved table", openTable),
        ),
        outcome("table-file"),
        output(newest(table)),
        h("div", { id: "rounds" }, ...listed),
        latest?.length === 0 && h("p", { id: "status" }, "No rounds yet. Each one you play will be kept here."),
        outcome("history"),
        oldest > 1 && button({ id: "older" }, () => loadOlder(oldest), "Show older rounds"),
      ),
    ];
  },
});
