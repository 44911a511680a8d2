/** Every settled round, the newest first; and the table's data as a file. */
import { act } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { askFirst, fileField, outcome, output } from "../app/widgets.js";
import { ruleSets } from "../desk/rules.js";
import { tinyHand } from "../lib/cards.js";
import { button, download, fold, h } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { ON_IPHONE, ON_SITE, ROOT } from "../lib/place.js";
import { coachNote, settledLines, signed } from "./result.js";
import { tableView, takeTable } from "./seats.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Question } from "../app/queue.js" */
/** @import { History, RoundJson, TableJson } from "../app/replies.js" */

const HOME_SCREEN =
  "On an iPhone or iPad, the app on the home screen does not share Safari's table. To carry it over, save the table to a file in one, and open that file in the other. Safari may clear its table after a week without a visit.";

/** @type {(table: TableJson) => Question} */
const newest = ({ next_round, round, seats }) => ({
  name: "history",
  route: "GET api/v1/history",
  about: [next_round, round?.to_act, seats.map((seat) => seat.topped_up_cents)],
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
    round.board.length > 0 &&
      h("div", {}, tinyHand(round.board), h("p", { class: "note" }, "Board")),
    banker && h("b", {}, `${banker}: ${signed(round.banker_net_cents ?? 0)}`),
  );
  const meters = round.meters.map(({ title, cents }) => `${title} ${credits(cents)}`);
  const when = h(
    "small",
    {},
    [new Date(round.time).toLocaleString(), round.rules_name, ...meters].join(" · "),
  );
  return h("div", { class: "past" }, h("h2", {}, `Round ${round.number} `, when), ...hands, dealer);
}

/** @param {number} before */
function loadOlder(before) {
  act("history", async ({ ask }) => {
    const older = await ask("GET api/v1/history", undefined, { before: String(before) });
    update(() => state.older.push(older));
  });
}

/** @type {(route: "GET api/v1/history.csv" | "GET ui/table-file", name: string) => void} */
const save = (route, name) =>
  act("table-file", async ({ file }) => download(await file(route), name));

/** From a server, the browser writes it to the disk as it comes. */
function exportLog() {
  if (ON_SITE) save("GET api/v1/history.csv", "threecard-rounds.csv");
  else
    Object.assign(document.createElement("a"), {
      href: new URL("api/v1/history.csv", ROOT),
      download: "",
    }).click();
}

/** @param {File} file */
function openTable(file) {
  const open = () =>
    act("table-file", async ({ ask, file: fileOf }) => {
      const present = await ask("GET api/v1/table").catch(() => null);
      const used = present?.next_round !== 1 || ruleSets().some(({ saved }) => saved);
      // A browser has no folder to keep the present table in, so it is handed over first.
      if (ON_SITE && used)
        download(await fileOf("GET ui/table-file"), "threecard-replaced.sqlite3");
      const table = await ask("POST ui/table-file", file);
      update(() => {
        state.answers = {};
        takeTable(table);
      });
      const place = ON_SITE ? used && "your downloads, as threecard-replaced.sqlite3" : table.kept;
      const kept = place ? ` The table that it replaced is kept in ${place}.` : "";
      return `Opened ${file.name}.${kept}`;
    });
  const words = `Replace this table's stacks, history and saved rules with those in ${file.name}? To keep these, save them first.`;
  askFirst(words, "Replace them", open);
}

export const history = tableView("History", {
  questions: (table) => [newest(table)],
  without: () => [fileField("table-file", "Open a saved table", openTable), outcome("table-file")],
  tools: () => button({}, exportLog, "Export as CSV"),
  draw: (table) => {
    /** @type {History | undefined} */
    const latest = state.answers.history?.reply;
    const pages = latest ? [latest, ...state.older] : [];
    const rounds = pages.flatMap((page) => page.rounds);
    const topUps = (/** @type {(round: number) => boolean} */ fits) =>
      pages
        .flatMap((page) => page.top_ups)
        .filter(({ before_round }) => fits(before_round))
        .map(({ name, cents }) =>
          h("p", { class: "restarted" }, `${name} took a new stack: ${signed(cents)}`),
        );
    const listed = rounds.flatMap((round, at) => [
      (at ? rounds[at - 1] : table).sitting !== round.sitting &&
        h("p", { class: "restarted" }, "Started again here, with new stacks"),
      pastRound(round),
      ...topUps((before) => before === round.number),
    ]);
    listed.unshift(...topUps((before) => before > (rounds[0]?.number ?? 0)));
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
        ON_IPHONE && ON_SITE && h("p", { id: "home-screen", class: "note" }, HOME_SCREEN),
        output(newest(table)),
        h("div", { id: "rounds" }, ...listed),
        latest?.rounds.length === 0 &&
          h("p", { id: "status" }, "No rounds yet. Each one you play will be kept here."),
        outcome("history"),
        oldest > 1 && button({ id: "older" }, () => loadOlder(oldest), "Show older rounds"),
      ),
    ];
  },
});
