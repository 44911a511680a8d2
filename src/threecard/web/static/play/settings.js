/** The dialog of rules and seats. */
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
import { knownSet, optionFor, ruleSets, setChosen } from "../desk/rules.js";
import { button, fold, form, h } from "../lib/dom.js";
import { savedName, takeTable } from "./seats.js";

/** @import { TableJson } from "../app/replies.js" */
/** @import { Seating } from "../app/state.js" */

/** @param {number} count */
const numbers = (count) => Array.from({ length: count }, (_, at) => String(at + 1));

/** @param {TableJson} table */
export function openSettings({ rules, seats, banker, bank_rotates }) {
  const names = Object.fromEntries(seats.map(({ seat, name }) => [seat, name]));
  const set = savedName(rules);
  const seating = {
    rules: rules.line,
    set,
    seats: seats.length,
    names,
    banker: banker ?? 1,
    rotates: bank_rotates,
  };
  update(() => (state.seating = { ...seating, file: { ...rules, set } }));
}

/** @type {(table: TableJson, seating: Seating, restart: boolean) => void} */
function apply(table, { rules, set, seats, names, banker, rotates }, restart) {
  // A seat that comes back and is left blank keeps its name.
  const typed = numbers(seats).map((seat) => [
    seat,
    names[seat]?.trim() || (Number(seat) <= table.seats.length ? `Seat ${seat}` : ""),
  ]);
  const named = Object.fromEntries(typed.filter(([, name]) => name));
  act("settings", async ({ ask }) => {
    const body = {
      rules,
      set,
      seats,
      names: named,
      banker: Math.min(banker, seats),
      bank_rotates: rotates,
    };
    const seated = await ask("POST ui/seating", body);
    const next = restart
      ? await ask("POST api/v1/table/restart", { round: table.next_round })
      : seated;
    closeDialog("settings");
    update(() => {
      if (next.rules.line !== table.rules.line) state.declined = state.fields.rules;
      takeTable(next);
    });
  });
}

/** @type {(seating: Seating, chosen: {line: string, set: string, player_bank: boolean}) => void} */
function choose(seating, { line, set, player_bank }) {
  Object.assign(seating, { rules: line, set, seats: Math.max(seating.seats, player_bank ? 2 : 1) });
}

/** @param {Seating} seating */
function rulesFields(seating) {
  const { file } = seating;
  const known = knownSet(seating.rules, seating.set);
  const own = file && !knownSet(file.line, file.set) ? [["", file.name]] : [];
  const set = (/** @type {string} */ value) => {
    const chosen = setChosen(value);
    if (chosen) choose(seating, { ...chosen, set: chosen.saved ? chosen.name : "" });
    else if (file) choose(seating, file);
  };
  const open = (/** @type {File} */ chosen) =>
    act("settings", async ({ ask }) => {
      const opened = await ask("POST ui/rule-file", chosen);
      update(() => choose(Object.assign(seating, { file: opened }), opened));
    });
  const seats = {
    value: String(seating.seats),
    set: (/** @type {string} */ count) => (seating.seats = Number(count)),
  };
  return [
    h(
      "div",
      { class: "fields pairs" },
      chooser("rules", "Rule set", [...ruleSets().map(optionFor), ...own], {
        value: known ? optionFor(known)[0] : "",
        set,
      }),
      chooser("seats", "Seats", numbers(7), seats),
    ),
    h("p", { id: "rules-description", class: "note" }, known?.description),
    fileField("file", "Or open your own rule file", open, { accept: ".toml,.txt" }),
  ];
}

/** @param {Seating} seating */
function seatFields(seating) {
  const names = numbers(seating.seats).map((seat) =>
    textField(`name-${seat}`, `Seat ${seat}`, {
      value: seating.names[seat] ?? "",
      set: (name) => (seating.names[seat] = name),
    }),
  );
  const banker = {
    value: String(Math.min(seating.banker, seating.seats)),
    set: (/** @type {string} */ seat) => (seating.banker = Number(seat)),
  };
  return [
    h("fieldset", {}, h("legend", {}, "Names"), h("div", { class: "fields pairs" }, ...names)),
    (knownSet(seating.rules, seating.set) ?? seating.file)?.player_bank &&
      h(
        "fieldset",
        {},
        h("legend", {}, "The bank"),
        chooser("banker", "Banker's seat", numbers(seating.seats), banker),
        checkBox(
          "Pass the bank on after each round",
          seating.rotates,
          (on) => (seating.rotates = on),
        ),
      ),
  ];
}

/** @param {TableJson} table */
export function settingsDialog(table) {
  const { seating, options } = state;
  if (!seating) return null;
  return dialog(
    { id: "settings", "aria-labelledby": "settings-title" },
    () => (state.seating = null),
    form(
      {},
      () => apply(table, seating, false),
      h("h2", { id: "settings-title" }, "Rules and seats"),
      ...rulesFields(seating),
      ...seatFields(seating),
      seating.seats > 1 &&
        checkBox(
          "Hand the screen over, so that each sees only their own cards",
          options.handOver,
          (on) => (options.handOver = on),
        ),
      checkBox(
        "One-key shortcuts (D, P, F, H, S, 1 to 3)",
        options.keys,
        (on) => (options.keys = on),
      ),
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
        h(
          "p",
          {},
          "The rules and names above apply, every seat gets a new stack, and the running totals restart. The history stays.",
        ),
        button({ id: "restart" }, () => apply(table, seating, true), "Start again with new stacks"),
      ),
    ),
  );
}
