/** The strategy card. */
import { state } from "../app/state.js";
import { output } from "../app/widgets.js";
import { button, h } from "../lib/dom.js";
import { studied, tableView } from "./seats.js";

/** @import { Question } from "../app/queue.js" */
/** @import { TableJson } from "../app/replies.js" */

const NOTE =
  "This card is worked out exactly for these rules. Best play makes the loss smaller, but under " +
  "the usual rules it does not make it a win. Ask the dealer before you use a card at a table.";

/** @type {(table: TableJson) => Question} */
const question = (table) => ({
  name: "card",
  route: "POST ui/strategy-card",
  body: studied(table),
});

export const card = tableView("Strategy card", {
  questions: (table) => [question(table)],
  tools: () => button({ id: "print" }, () => print(), "Print"),
  draw: (table) => [
    h(
      "section",
      { class: "sheet narrow strategy-card" },
      h("h1", {}, "Strategy card"),
      h("h2", { class: "unseen" }, "The strategy and its costs"),
      output(question(table)),
      (state.study || table.rules.has_ante) && h("p", { class: "note" }, NOTE),
    ),
  ],
});
