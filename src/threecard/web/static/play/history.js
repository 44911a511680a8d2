/** Every settled round, the newest first, and the table's data as a file. */
import { act } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { askFirst, fileField, outcome, output } from "../app/widgets.js";
import { savedSets } from "../desk/games.js";
import { tinyHand } from "../lib/cards.js";
import { button, download, fold, h } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { ON_IPHONE, ON_SITE, ROOT } from "../lib/place.js";
import { bankerWords, coachNote, settledLines, signed } from "./result.js";
import { tableView, takeTable } from "./seats.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Engine, Question } from "../app/queue.js" */
/** @import { HandJson, History, RoundJson, TableJson } from "../app/replies.js" */

const HOME_SCREEN =
  "On an iPhone or iPad, the app on the home screen does not share Safari's table. " +
  "To carry it over, save the table to a file in one, and open that file in the other. " +
  "Safari may clear its table after a week without a visit.";
const ABOUT_THE_FILE =
  "The file holds the stacks, the history and the saved rules. " +
  "It opens on the site and in the installed app.";
const REPLACED = "threecard-replaced.sqlite3";

/** @type {(table: TableJson) => Question} */
const newest = ({ next_round, round, seats, sitting }) => ({
  name: "history",
  route: "GET api/v1/history",
  about: [next_round, round?.to_act, sitting, seats.map((seat) => seat.topped_up_cents)],
  take: () => (state.older = []),
});

/** @type {(label: string, cards: string[], uncounted?: string[]) => Child} */
const labelled = (label, cards, uncounted) =>
  cards.length > 0 && h("div", {}, tinyHand(cards, uncounted), h("p", { class: "note" }, label));

/** @type {(round: RoundJson, hand: HandJson) => Child} */
const pastHand = (round, hand) =>
  h(
    "div",
    { class: "past-hand" },
    labelled(`${hand.name}: ${hand.description}`, hand.cards, hand.uncounted),
    h("div", {}, h("b", {}, hand.result), settledLines(hand), coachNote(round, hand)),
  );

/** @param {RoundJson} round */
function pastRound(round) {
  const dealer = round.banker ? `${round.banker_name}, the banker` : "Dealer";
  const meters = round.meters.map(({ title, cents }) => `${title} ${credits(cents)}`);
  const about = [new Date(round.time).toLocaleString(), round.rules_title, ...meters];
  return h(
    "div",
    { class: "past" },
    h("h2", {}, `Round ${round.number} `, h("small", {}, about.join(" · "))),
    ...round.hands.map((hand) => pastHand(round, hand)),
    h(
      "div",
      { class: "past-hand" },
      labelled(
        `${dealer}: ${round.dealer_hand.description}`,
        round.dealer,
        round.dealer_hand.uncounted,
      ),
      labelled("Board", round.board),
      round.banker && h("b", {}, bankerWords(round)),
    ),
  );
}

/** @param {string} words */
const notice = (words) => h("p", { class: "restarted" }, words);

/**
 * The rounds, the new stacks and the restarts, the newest first.
 * @type {(table: TableJson, pages: History[]) => Child[]}
 */
function timeline(table, pages) {
  const rounds = pages
    .flatMap((page) => page.rounds)
    .map((round) => ({ sitting: round.sitting, place: round.number, shown: pastRound(round) }));
  const topUps = pages
    .flatMap((page) => page.top_ups)
    .map(({ sitting, before_round, name, cents }) => {
      const shown = notice(`${name} took a new stack: ${signed(cents)}`);
      return { sitting, place: before_round - 0.5, shown };
    });
  const events = [...rounds, ...topUps].sort((a, b) => b.sitting - a.sitting || b.place - a.place);
  return events.flatMap(({ sitting, shown }, at) => {
    const newer = events[at - 1] ?? table;
    return [newer.sitting !== sitting && notice("Started again here, with new stacks"), shown];
  });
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

function exportLog() {
  if (ON_SITE) return save("GET api/v1/history.csv", "threecard-rounds.csv");
  // From a server, the browser writes the log to the disk as it comes.
  const link = document.createElement("a");
  link.href = new URL("api/v1/history.csv", ROOT).href;
  link.download = "";
  link.click();
}

/**
 * A browser has no folder to keep the present table in, so one that has been used is downloaded.
 * @param {Engine} engine
 * @returns {Promise<string>} where it is, if it was
 */
async function downloadIfUsed(engine) {
  const present = await engine.ask("GET api/v1/table").catch(() => null);
  if (present?.next_round === 1 && !savedSets().length) return "";
  download(await engine.file("GET ui/table-file"), REPLACED);
  return `your downloads, as ${REPLACED}`;
}

/** @type {(engine: Engine, file: File) => Promise<string>} */
async function replaceTable(engine, file) {
  const downloaded = ON_SITE ? await downloadIfUsed(engine) : "";
  const table = await engine.ask("POST ui/table-file", file);
  update(() => {
    state.answers = {};
    takeTable(table);
  });
  const place = ON_SITE ? downloaded : table.kept;
  const kept = place ? ` The table that it replaced is kept in ${place}.` : "";
  return `Opened ${file.name}.${kept}`;
}

/** @param {File} file */
function openTable(file) {
  const words =
    `Replace this table's stacks, history and saved rules with those in ${file.name}? ` +
    "A copy of this table is kept.";
  askFirst(words, "Replace them", () => act("table-file", (engine) => replaceTable(engine, file)));
}

const openField = () => fileField("table-file", "Open a saved table", openTable);

/** @param {TableJson} table */
function draw(table) {
  /** @type {History | undefined} */
  const latest = state.answers.history?.reply;
  const pages = latest ? [latest, ...state.older] : [];
  const oldest = pages.flatMap((page) => page.rounds).at(-1)?.number ?? 1;
  return h(
    "section",
    { class: "sheet narrow" },
    h("h1", {}, "History"),
    fold(
      "Save this table to a file, or open one",
      {},
      h("p", {}, ABOUT_THE_FILE),
      button({}, () => save("GET ui/table-file", "threecard.sqlite3"), "Save the table"),
      openField(),
    ),
    outcome("table-file"),
    ON_IPHONE && ON_SITE && h("p", { id: "home-screen", class: "note" }, HOME_SCREEN),
    output(newest(table)),
    h("div", { id: "rounds" }, ...timeline(table, pages)),
    latest?.rounds.length === 0 &&
      h("p", { id: "status" }, "No rounds yet. Each one you play will be kept here."),
    outcome("history"),
    oldest > 1 && button({ id: "older" }, () => loadOlder(oldest), "Show older rounds"),
  );
}

export const history = tableView("History", {
  questions: (table) => [newest(table)],
  without: () => [openField(), outcome("table-file")],
  tools: () => button({}, exportLog, "Export as CSV"),
  draw: (table) => [draw(table)],
});
