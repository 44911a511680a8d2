/** Saving, deleting, downloading and opening rules. */
import { act, keyOf } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { askFirst, fileField, outcome, textField } from "../app/widgets.js";
import { button, download, fold, form, h } from "../lib/dom.js";
import { finishedRules, refusedFields, setup } from "./document.js";
import { followSavedSets, RULE_SETS, savedSets } from "./games.js";

/** @param {import("../app/replies.js").RuleSets} reply */
function takeSets(reply) {
  state.answers.sets = { key: keyOf(RULE_SETS), reply };
  followSavedSets();
}

/** @type {(name: string, replacing: boolean) => void} */
function save(name, replacing) {
  act("save", async ({ ask }) => {
    const base = state.fields.rules;
    const rules = await finishedRules(ask);
    const saved = await ask("POST ui/save", { ...rules, name, update: replacing ? "yes" : "" });
    const sets = await ask("GET api/v1/rules");
    update(() => {
      takeSets(sets);
      if (state.fields.rules === base) state.fields.set = saved.set;
      state.following = false;
    });
    return `Saved as ${saved.set}.`;
  });
}

/** @param {string} name */
function forget(name) {
  act("save", async ({ ask }) => {
    const sets = await ask("DELETE api/v1/rules", undefined, { name });
    update(() => {
      takeSets(sets);
      if (state.fields.set === name) state.fields.set = "";
    });
    return `Deleted ${name}. The rules shown here have not changed.`;
  });
}

function downloadRules() {
  act("save", async ({ ask, file }) => {
    const rules = await finishedRules(ask);
    const words = rules.set.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["rules"];
    download(await file("POST ui/rules.toml", rules), `${words.join("-")}.toml`);
  });
}

/** @param {string} name */
const savedAs = (name) =>
  savedSets().find((set) => set.name.toLowerCase() === name.trim().toLowerCase());

/** Each button that touches a saved set names it. */
function savedSetButtons() {
  const chosen = savedAs(state.fields.set);
  const target = state.fields.name.trim() ? savedAs(state.fields.name) : chosen;
  const buttons = [];
  if (target && (target.line !== setup()?.line || refusedFields().length)) {
    const label = `Update ${target.name}`;
    const words = `Replace the rules saved as ${target.name} with those shown?`;
    buttons.push(button({}, () => askFirst(words, label, () => save(target.name, true)), label));
  }
  if (chosen) {
    const label = `Delete ${chosen.name}`;
    const words = `Delete the saved rule set ${chosen.name}? Rounds dealt under it are kept.`;
    const confirm = () => askFirst(words, label, () => forget(chosen.name));
    buttons.push(button({ id: "forget" }, confirm, label));
  }
  return buttons;
}

/** @param {(line: string, name: string) => void} open what to do with the rules in a file */
export function savingFold(open) {
  const openFile = (/** @type {File} */ file) =>
    act("save", async ({ ask }) => {
      const opened = await ask("POST ui/rule-file", file);
      update(() => open(opened.line, opened.set));
      return [`Opened ${file.name}.`, ...opened.notes].join(" ");
    });
  return fold(
    "Save, download or open",
    {},
    form(
      { id: "save-form" },
      () => save(state.fields.name, false),
      textField("name", "Name for these rules", { wide: true }),
      h(
        "div",
        { class: "buttons" },
        h("button", {}, "Save"),
        button({}, downloadRules, "Download"),
      ),
      outcome("save", ["name"]),
      h("div", { class: "buttons" }, ...savedSetButtons()),
      fileField("file", "Open a rule file", openFile, { accept: ".toml,.txt" }),
    ),
  );
}
