/** Saving, deleting, downloading and opening rules. */
import { act, keyOf } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { askFirst, fileField, outcome, textField } from "../app/widgets.js";
import { button, download, fold, form, h } from "../lib/dom.js";
import { hasDraft, settleRules } from "./draft.js";
import { chooseRules, followSavedSets, RULE_SETS, ruleSets, takeSetup } from "./rules.js";

/** @import { RuleSets } from "../app/replies.js" */

/** @param {RuleSets} reply */
function takeSets(reply) {
  state.answers.sets = { key: keyOf(RULE_SETS), reply };
  followSavedSets();
}

/** @type {(name: string, replacing: boolean) => void} */
function save(name, replacing) {
  act("save", async ({ ask }) => {
    const draft = await settleRules(ask);
    const { rules, set } = state.fields;
    const saved = await ask("POST ui/save", { rules, set, name, update: replacing ? "yes" : "" });
    const sets = await ask("GET api/v1/rules");
    update(() => {
      takeSets(sets);
      if (state.fields.rules === rules) takeSetup(saved);
      state.following = false;
    });
    return `Saved as ${saved.set}.${draft}`;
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
    const draft = await settleRules(ask);
    download(
      await file("POST ui/rules.toml", { rules: state.fields.rules, set: state.fields.set }),
      "rules.toml",
    );
    return draft && `Downloaded.${draft}`;
  });
}

/** @param {File} file */
function openRules(file) {
  act("save", async ({ ask }) => {
    const opened = await ask("POST ui/rule-file", file);
    update(() => {
      chooseRules(opened.line, opened.set);
      takeSetup(opened);
    });
    return [`Opened ${file.name}.`, ...opened.notes].join(" ");
  });
}

/** Each button that touches a saved set names it. */
export function savingFold() {
  const saved = (/** @type {string} */ name) =>
    ruleSets().find((set) => set.saved && set.name.toLowerCase() === name.trim().toLowerCase());
  const chosen = saved(state.fields.set);
  const target = state.fields.name.trim() ? saved(state.fields.name) : chosen;
  const replace = (/** @type {string} */ name) =>
    askFirst(`Replace the rules saved as ${name} with those shown?`, `Update ${name}`, () =>
      save(name, true),
    );
  const remove = (/** @type {string} */ name) =>
    askFirst(
      `Delete the saved rule set ${name}? Rounds dealt under it are kept.`,
      `Delete ${name}`,
      () => forget(name),
    );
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
      h(
        "div",
        { class: "buttons" },
        target &&
          (target.line !== state.fields.rules || hasDraft()) &&
          button({}, () => replace(target.name), `Update ${target.name}`),
        chosen && button({ id: "forget" }, () => remove(chosen.name), `Delete ${chosen.name}`),
      ),
      fileField("file", "Open a rule file", openRules, { accept: ".toml,.txt" }),
    ),
  );
}
