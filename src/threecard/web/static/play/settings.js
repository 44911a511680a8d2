/** The dialog of rules and seats. Nothing in it takes effect until Apply. */
import { act } from "../app/queue.js";
import { state, update } from "../app/state.js";
import {
  checkBox,
  chooser,
  closeDialog,
  dialog,
  fileField,
  outcome,
  textField,
} from "../app/widgets.js";
import { declineRules } from "../desk/document.js";
import { gameField } from "../desk/games.js";
import { button, fold, form, h } from "../lib/dom.js";
import { savedName, takeTable } from "./seats.js";

/** @import { TableJson } from "../app/replies.js" */
/** @import { Fields } from "../app/state.js" */
/**
 * @typedef {{title: string, line: string, set: string, player_bank: boolean}} ChosenGame
 * @typedef {object} Seating what the dialog's fields hold
 * @property {ChosenGame} game
 * @property {number} seats
 * @property {Fields} names by seat
 * @property {number} banker
 * @property {boolean} rotates
 * @property {{handOver: boolean, keys: boolean}} options
 */

const MOST_SEATS = 7;
const ABOUT_RESTART =
  "The game and names above apply, every seat gets a new stack, and the running totals restart. " +
  "The history stays.";

/** @param {number} count */
const seatNumbers = (count) => Array.from({ length: count }, (_, at) => String(at + 1));

/** @type {(table: TableJson) => Seating} */
function seatingAt({ rules, seats, banker, bank_rotates }) {
  const { title, line, player_bank } = rules;
  const { handOver, keys } = state.options;
  return {
    game: { title, line, set: savedName(rules), player_bank },
    seats: seats.length,
    names: Object.fromEntries(seats.map(({ seat, name }) => [seat, name])),
    banker: banker ?? 1,
    rotates: bank_rotates,
    options: { handOver, keys },
  };
}

/** @param {TableJson} table */
export const openSettings = (table) => update(() => (state.seating = seatingAt(table)));

/** The request that seats the table so. @type {(table: TableJson, seating: Seating) => object} */
function requestFor(table, { game, seats, names, banker, rotates }) {
  /** @type {Fields} */
  const named = {};
  for (const seat of seatNumbers(seats)) {
    const typed = names[seat]?.trim();
    // A seat that comes back and is left blank keeps the name that it had.
    const comesBack = Number(seat) > table.seats.length;
    if (typed || !comesBack) named[seat] = typed || `Seat ${seat}`;
  }
  const bank = { banker: Math.min(banker, seats), bank_rotates: rotates };
  return { rules: game.line, set: game.set, seats, names: named, ...bank };
}

/** @type {(table: TableJson, seating: Seating, restart: boolean) => void} */
function apply(table, seating, restart) {
  const request = requestFor(table, seating);
  // The options alone are no change to the table, so they can be applied in mid-round.
  const isChange = JSON.stringify(request) !== JSON.stringify(requestFor(table, seatingAt(table)));
  act("settings", async ({ ask }) => {
    let next = table;
    if (isChange) next = await ask("POST ui/seating", request);
    if (restart) next = await ask("POST api/v1/table/restart", { round: table.next_round });
    closeDialog("settings");
    update(() => {
      Object.assign(state.options, seating.options);
      takeTable(next);
      if (next.rules.line !== table.rules.line) declineRules();
    });
  });
}

/** @type {(seating: Seating, game: ChosenGame) => void} */
function chooseGame(seating, game) {
  seating.game = game;
  if (game.player_bank) seating.seats = Math.max(seating.seats, 2);
}

/** @type {(seating: Seating, file: File) => void} */
function openRuleFile(seating, file) {
  act("settings", async ({ ask }) => {
    const opened = await ask("POST ui/rule-file", file);
    update(() => chooseGame(seating, opened));
  });
}

/** @param {Seating} seating */
function gameFields(seating) {
  const open = (/** @type {File} */ file) => openRuleFile(seating, file);
  return [
    gameField({ title: seating.game.title, choose: (game) => chooseGame(seating, game) }),
    fileField("file", "Or open your own rule file", open, { accept: ".toml,.txt" }),
    chooser("seats", "Seats", seatNumbers(MOST_SEATS), {
      value: String(seating.seats),
      set: (count) => (seating.seats = Number(count)),
    }),
  ];
}

/** @param {Seating} seating */
function nameFields(seating) {
  const fields = seatNumbers(seating.seats).map((seat) =>
    textField(`name-${seat}`, `Seat ${seat}`, {
      value: seating.names[seat] ?? "",
      set: (name) => (seating.names[seat] = name),
    }),
  );
  return h(
    "fieldset",
    {},
    h("legend", {}, "Names"),
    h("div", { class: "fields pairs" }, ...fields),
  );
}

/** @param {Seating} seating */
const bankFields = (seating) =>
  h(
    "fieldset",
    {},
    h("legend", {}, "The bank"),
    chooser("banker", "Banker's seat", seatNumbers(seating.seats), {
      value: String(Math.min(seating.banker, seating.seats)),
      set: (seat) => (seating.banker = Number(seat)),
    }),
    checkBox("Pass the bank on after each round", seating.rotates, (on) => (seating.rotates = on)),
  );

/** @param {Seating} seating */
const optionFields = ({ seats, options }) => [
  seats > 1 &&
    checkBox(
      "Hand the screen over, so that each sees only their own cards",
      options.handOver,
      (on) => (options.handOver = on),
    ),
  checkBox("One-key shortcuts (D, P, F, H, S, 1 to 3)", options.keys, (on) => (options.keys = on)),
];

/** @param {TableJson} table */
export function settingsDialog(table) {
  const { seating } = state;
  if (!seating) return null;
  const restart = () => apply(table, seating, true);
  const fields = form(
    {},
    () => apply(table, seating, false),
    h("h2", { id: "settings-title" }, "Rules and seats"),
    ...gameFields(seating),
    nameFields(seating),
    seating.game.player_bank && bankFields(seating),
    ...optionFields(seating),
    outcome("settings"),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "primary" }, "Apply"),
      button({}, () => closeDialog("settings"), "Cancel"),
    ),
    fold(
      "Start again",
      {},
      h("p", {}, ABOUT_RESTART),
      button({ id: "restart" }, restart, "Start again with new stacks"),
    ),
  );
  const props = { id: "settings", "aria-labelledby": "settings-title" };
  return dialog(props, () => (state.seating = null), fields);
}
