/** The paytable editor: pick a known table, paste one, or edit a pay. It always shows what the server read. */
import { byId, control, field, formById, put, setOptions } from "../lib/dom.js";
import { clearErrors, onEdit } from "../lib/panel.js";

export class PaytableEditor {
  #form = formById("paytable-form");
  #drawn = "";

  /** @param {import("../lib/setup.js").SetupForm} setup */
  constructor(setup) {
    this.setup = setup;
    this.draw();
    onEdit(this.#form, (input) => this.#edit(input));
  }

  /** @param {HTMLInputElement} input */
  #edit(input) {
    const [bet, paste] = [control(this.#form, "bet").value, control(this.#form, "paste")];
    if (input !== paste) paste.value = "";
    if (input.name === "bet") this.setup.change({}, input);
    else if (input.name) this.setup.change(input.value.trim() ? { pays: { [bet]: input.value } } : {}, input);
    else this.setup.change({ pays: { [bet]: this.#typedLines() } }, input);
  }

  #inputs() {
    return [...byId("lines").querySelectorAll("input")];
  }

  #typedLines() {
    const filled = this.#inputs().filter((input) => input.value.trim());
    return filled.map((input) => `${input.dataset.line}: ${input.value}`).join("\n") || "none";
  }

  draw() {
    const { editors, settings } = this.setup.rules;
    const chooser = control(this.#form, "bet");
    const editor = editors.find(({ bet }) => bet === chooser.value) ?? editors.find(({ main }) => main) ?? editors[0];
    const paste = control(this.#form, "paste");
    if (paste.ariaInvalid && paste !== document.activeElement) paste.value = ""; // or it would look accepted
    clearErrors(this.#form);
    setOptions(
      chooser,
      editors.map(({ bet, title }) => [bet, title]),
      editor.bet,
    );
    /** @type {[string, string][]} */
    const known = editor.known.map((pays) => [pays, pays]);
    setOptions(
      control(this.#form, "known"),
      [["", "your own"], ...known, ["none", "not offered"]],
      settings[editor.bet],
    );
    const shape = String([editor.bet, ...editor.lines.map(({ line }) => line)]);
    if (shape !== this.#drawn) {
      put(
        byId("lines"),
        ...editor.lines.map(({ line, title }) => field(title, { "data-line": line, placeholder: "no line" })),
      );
      this.#drawn = shape;
    }
    this.#inputs().forEach((input, at) => {
      const tidy = () => {
        if (!input.hasAttribute("aria-invalid")) input.value = editor.lines[at].pay;
      };
      const read = input.value; // a pay being typed is left alone until the field is left with that same text
      input.onblur = () => input.value === read && tidy();
      if (input !== document.activeElement) tidy();
    });
  }
}
