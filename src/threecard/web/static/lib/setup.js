/** The "Your table" form that Odds and Lab share: rule set, stakes, house rules and saving. */
import { byId, control, download, el, field, formById, onFile, put, setOptions } from "./dom.js";
import { clearErrors, fieldError, fieldsOf, onEdit, restore } from "./panel.js";
import { ask, reason, send } from "./server.js";
import { share } from "./shared.js";

/** @typedef {import("./types.js").Setup} Setup */
/** @typedef {import("./shared.js").Fields} Fields */

export class SetupForm {
  /** @type {import("./types.js").RuleSet[]} */
  #sets = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #forms = { rules: formById("rules-form"), house: formById("house-form"), save: formById("save-form") };
  stakesForm = formById("stakes-form");
  /** Called when the rules or the stakes have changed, with the rules as they were. @type {(before: Setup) => void} */
  onChange = () => {};
  /** Called when an edit of the rules was refused. */
  onRefusal = () => {};
  /** Whether the page shows a refused edit, which the figures do not follow. */
  refused = false;

  /** @param {Fields} fields */
  static async open(fields) {
    const sets = ask("/api/v1/rules");
    let fault = "";
    const rules = await ask("/ui/setup", { rules: fields.rules }).catch((error) => {
      fault = `The link's rules could not be read, so these are the standard ones. ${reason(error)}`;
      return ask("/ui/setup", {});
    });
    const form = new SetupForm(rules, (await sets).rule_sets, fields);
    fieldError(control(formById("rules-form"), "rules"), fault);
    return form;
  }

  /**
   * @param {Setup} rules
   * @param {import("./types.js").RuleSet[]} sets
   * @param {Fields} fields
   */
  constructor(rules, sets, fields) {
    this.rules = rules;
    this.#sets = sets;
    this.#draw();
    restore(this.stakesForm, fields);
    share(this.#shared());
    byId("setup").toggleAttribute("open", matchMedia("(min-width: 901px)").matches);
    onEdit(this.stakesForm, () => this.#changed(this.rules));
    onEdit(this.#forms.rules, (input) => this.change({ rules: input.value }, input), 0);
    onEdit(this.#forms.house, (input) => this.change({ set: { [input.name]: this.#houseValue(input) } }, input));
    this.#wireSaving();
  }

  /** @returns {Fields} */
  fields() {
    return { rules: this.rules.line, ...fieldsOf(this.stakesForm) };
  }

  #shared() {
    const { pace: _, ...shared } = this.fields();
    return shared;
  }

  /**
   * Change the rules. Edits are applied in order, each to the result of the last.
   * @param {{rules?: string, pays?: Fields, set?: Fields}} edit
   * @param {Element} input where to show a refusal
   */
  change(edit, input) {
    return this.#attempt(input, async () => this.#adopt(await ask("/ui/setup", { rules: this.rules.line, ...edit })));
  }

  /**
   * @param {Element} input
   * @param {() => Promise<unknown>} action
   */
  #attempt(input, action, stales = true) {
    this.#queue = this.#queue.then(action).then(
      () => fieldError(input),
      (error) => {
        fieldError(input, reason(error));
        if (!stales) return;
        this.refused = true;
        this.onRefusal();
      },
    );
    return this.#queue;
  }

  /** @param {Setup} rules */
  #adopt(rules) {
    const before = this.rules;
    this.rules = rules;
    this.refused = false;
    clearErrors(this.#forms.house);
    this.#draw(before);
    this.#changed(before);
  }

  /** @param {Setup} before */
  #changed(before) {
    share(this.#shared());
    this.onChange(before);
  }

  /** @param {HTMLInputElement} input */
  #houseValue(input) {
    return input.type === "checkbox" ? new FormData(this.#forms.house).getAll(input.name).join(",") : input.value;
  }

  /** The bundled or saved set that is shown. An opened file may have a set's name and other rules. */
  #known() {
    return this.#sets.find((set) => set.name === this.rules.name && set.line === this.rules.line);
  }

  /** @param {Setup} [before] */
  #draw(before) {
    const { rules } = this;
    const known = this.#known();
    byId("setup-name").textContent = rules.name;
    byId("forget").hidden = !known?.saved;
    /** @type {[string, string][]} */
    const names = this.#sets.map((set) => [set.name, set.name]);
    setOptions(
      control(this.#forms.rules, "rules"),
      known ? names : [...names, [rules.line, rules.name]],
      known?.name ?? rules.line,
    );
    if (String(before?.bets.map((bet) => bet.name)) !== String(rules.bets.map((bet) => bet.name)))
      this.#drawBets(before);
    const counts = Array.from({ length: rules.most_exposed + 1 }, (_, count) => String(count));
    if (before?.most_exposed !== rules.most_exposed) {
      setOptions(
        control(this.#forms.house, "exposed"),
        counts.map((count) => [count, count]),
        "",
      );
    }
    for (const input of this.#forms.house.querySelectorAll("input, select")) {
      const typed = /** @type {HTMLInputElement} */ (input);
      if (typed.type === "checkbox") typed.checked = rules.settings[typed.name].split(",").includes(typed.value);
      else if (typed !== document.activeElement) typed.value = rules.settings[typed.name];
    }
  }

  /** @param {Setup} [before] */
  #drawBets(before) {
    const typed = fieldsOf(this.stakesForm);
    const oldMain = before?.bets.filter((bet) => bet.main)[1]?.name ?? "";
    const value = (/** @type {import("./types.js").Bet} */ bet) => typed[bet.name] ?? (bet.main ? typed[oldMain] : "");
    put(
      byId("stakes"),
      ...this.rules.bets.map((bet) => field(bet.title, { name: bet.name, inputmode: "decimal", value: value(bet) })),
    );
    const boxes = this.rules.bets
      .slice(1)
      .map(({ name, title }) =>
        el("label", { class: "check" }, el("input", { type: "checkbox", name: "fold-forfeits", value: name }), title),
      );
    put(byId("forfeits"), ...boxes);
  }

  #wireSaving() {
    const form = this.#forms.save;
    const [name, file] = [control(form, "name"), control(form, "file")];
    /** @type {(reply: any, message: string) => Promise<void>} */
    const relist = async (reply, message) => {
      this.#sets = reply.rule_sets;
      byId("saved").textContent = message;
      const saved = this.#sets.find((set) => set.name === name.value.trim() && set.line === this.rules.line);
      this.#adopt(await ask("/ui/setup", { rules: saved?.name ?? this.rules.line }));
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const save = async () =>
        relist(await ask("/api/v1/rules", { name: name.value, rules: this.rules.line }), "Saved.");
      this.#attempt(name, save, false);
    });
    byId("forget").addEventListener("click", () => {
      const path = `/api/v1/rules?${new URLSearchParams({ name: this.rules.name })}`;
      const message = "Deleted. The rules are still shown here, so you can save them again.";
      this.#attempt(name, async () => relist(await ask(path, undefined, { method: "DELETE" }), message), false);
    });
    byId("download").addEventListener("click", () => {
      this.#attempt(
        name,
        async () => download(await (await send("/ui/rules.toml", this.fields())).blob(), "rules.toml"),
        false,
      );
    });
    onFile(file, (chosen) => this.#attempt(file, async () => this.#adopt(await ask("/ui/rule-file", chosen)), false));
    const sit = async () => {
      await ask("/api/v1/table", { rules: this.#known()?.name ?? this.rules.line }, { method: "PATCH" });
      location.assign(`/play?${new URLSearchParams(this.#shared())}`);
    };
    byId("sit").addEventListener("click", () => this.#attempt(byId("sit"), sit, false));
  }
}
