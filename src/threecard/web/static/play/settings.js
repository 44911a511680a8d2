/** The "Rules and seats" dialog. */
import { byId, control, field, formById, onFile, put, setOptions } from "../lib/dom.js";
import { ask, reason } from "../lib/server.js";
import { keysOn, setKeys } from "./actions.js";

/** @typedef {import("../lib/types.js").TableState} TableState */

/**
 * @param {() => TableState} current
 * @param {(table: TableState) => void} adopt
 */
export function wireSettings(current, adopt) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("settings"));
  const form = formById("settings-form");
  const [rules, seats, banker, file] = ["rules", "seats", "banker", "file"].map((name) => control(form, name));
  /** By what to send for them. @type {Map<string, {name: string, description?: string, player_bank: boolean}>} */
  let choices = new Map();

  /** @param {() => Promise<unknown>} action */
  async function attempt(action) {
    byId("settings-error").textContent = "";
    await action().catch((error) => {
      byId("settings-error").textContent = reason(error);
    });
  }

  /** @param {string} chosen */
  function listRules(chosen) {
    setOptions(
      rules,
      [...choices].map(([value, { name }]) => [value, name]),
      chosen,
    );
    fit();
  }

  function fit() {
    const choice = choices.get(rules.value);
    if (choice?.player_bank && seats.value === "1") seats.value = "2";
    byId("rules-description").textContent = choice?.description ?? "";
    byId("bank").hidden = !choice?.player_bank;
    const numbers = Array.from({ length: Number(seats.value) }, (_, at) => String(at + 1));
    const named = (/** @type {string} */ seat) =>
      control(form, `name-${seat}`)?.value ?? current().seats[Number(seat) - 1]?.name;
    put(
      byId("names"),
      ...numbers.map((seat) => field(`Seat ${seat}`, { name: `name-${seat}`, value: named(seat), maxlength: 40 })),
    );
    setOptions(
      banker,
      numbers.map((seat) => [seat, seat]),
      banker.value || String(current().banker),
    );
  }

  async function open() {
    const table = current();
    /** @type {import("../lib/types.js").RuleSet[]} */
    const sets = (await ask("/api/v1/rules")).rule_sets;
    choices = new Map(sets.map((set) => [set.name, set]));
    const known = sets.some((set) => set.name === table.rules.name && set.line === table.rules.line);
    if (!known) choices.set(table.rules.line, table.rules);
    put(byId("names"));
    put(banker);
    seats.value = String(table.seats.length);
    control(form, "rotates").checked = table.bank_rotates;
    control(form, "keys").checked = keysOn();
    listRules(known ? table.rules.name : table.rules.line);
  }

  /** @param {Promise<TableState>} change */
  async function finish(change) {
    adopt(await change);
    dialog.close();
  }

  byId("open-settings").addEventListener("click", () => attempt(open).then(() => dialog.showModal()));
  byId("close-settings").addEventListener("click", () => dialog.close());
  byId("restart").addEventListener("click", () =>
    attempt(() => finish(ask("/api/v1/table/restart", { round: current().next_round }))),
  );
  control(form, "keys").addEventListener("change", () => setKeys(control(form, "keys").checked));
  for (const input of [rules, seats]) input.addEventListener("change", fit);
  onFile(file, (chosen) =>
    attempt(async () => {
      const opened = await ask("/ui/rule-file", chosen);
      choices.set(opened.line, opened);
      listRules(opened.line);
    }),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = [...byId("names").querySelectorAll("input")].map((input, at) => [at + 1, input.value.trim()]);
    const names = typed.map(([seat, name]) => [
      seat,
      name || (Number(seat) <= current().seats.length ? `Seat ${seat}` : ""),
    ]);
    const changes = {
      rules: rules.value,
      seats: Number(seats.value),
      names: Object.fromEntries(names.filter(([, name]) => name)), // a returning seat left blank keeps its name
      banker: Number(banker.value),
      bank_rotates: control(form, "rotates").checked,
    };
    attempt(() => finish(ask("/api/v1/table", changes, { method: "PATCH" })));
  });
}
