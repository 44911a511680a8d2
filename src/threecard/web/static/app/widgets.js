/** Fields, messages and outputs, as every view shows them. */
import { showHtml } from "../lib/charts.js";
import { button, h } from "../lib/dom.js";
import { askAgain, faults, isAnswered } from "./queue.js";
import { state, update } from "./state.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Question } from "./queue.js" */
/** @import { Fault } from "./state.js" */
/**
 * Unless told otherwise, a control shows and sets the field of its name.
 * @typedef {{value?: string, set?: (text: string) => unknown, fault?: Fault | null, note?: string
 *   | false, wide?: boolean} & Props} Binding
 */

/** @param {string} name */
export const faultIn = (name) =>
  [state.said?.fault, ...faults()].find((fault) => fault?.field === name);

/**
 * @param {string} tag
 * @param {string} name
 * @param {string} label
 * @param {Binding} binding
 * @param {Child[]} children
 */
function control(tag, name, label, binding, ...children) {
  const setField = (/** @type {string} */ text) => (state.fields[name] = text);
  const {
    value = state.fields[name],
    set = setField,
    fault = faultIn(name),
    note,
    wide,
    ...props
  } = binding;
  const id = `fault-${name.replace(/\W/g, "-")}`;
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    update(() => set(target.value));
  const marks = fault ? { "aria-invalid": "true", "aria-describedby": id } : {};
  const choices = (fault?.choices ?? []).map((text) =>
    button({}, () => update(() => set(text)), text),
  );
  return h(
    "div",
    { class: `field${wide ? " wide" : ""}${fault ? " faulty" : ""}`, key: name },
    h(
      "label",
      {},
      h("span", {}, label),
      h(tag, { name, value, oninput, ...marks, ...props }, ...children),
    ),
    fault && h("p", { id, class: "error", role: "alert" }, fault.message),
    note && h("p", { class: "read-as" }, note),
    choices.length > 0 &&
      h("div", { class: "buttons", role: "group", "aria-label": "Tables found" }, ...choices),
  );
}

const TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/** @type {(name: string, label: string, binding?: Binding) => Child} */
export const textField = (name, label, binding = {}) =>
  control("input", name, label, { ...TYPED, ...binding });

/** @type {(name: string, label: string, binding?: Binding) => Child} */
export const numberField = (name, label, binding = {}) =>
  textField(name, label, { inputmode: "decimal", ...binding });

/** @type {(name: string, label: string, binding?: Binding) => Child} */
export const textArea = (name, label, binding = {}) =>
  control("textarea", name, label, { ...TYPED, wide: true, ...binding });

/**
 * @type {(name: string, label: string, options: (string | string[])[], binding?: Binding) =>
 *   Child}
 */
export function chooser(name, label, options, binding = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return control(
    "select",
    name,
    label,
    binding,
    ...pairs.map(([value, text]) => h("option", { value }, text)),
  );
}

/**
 * @type {(label: string, checked: boolean, set: (checked: boolean) => unknown, props?: Props) =>
 *   Child}
 */
export function checkBox(label, checked, set, props = {}) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    update(() => set(target.checked));
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, onchange, ...props }),
    label,
  );
}

/** @type {(name: string, label: string, take: (file: File) => unknown, props?: Props) => Child} */
export function fileField(name, label, take, props = {}) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    target.value = ""; // or choosing the same file again would do nothing
    if (file) take(file);
  };
  const input = h("input", { type: "file", name, onchange, ...props });
  return h("div", { class: "field wide" }, h("label", {}, h("span", {}, label), input));
}

/**
 * How the last action at `place` went.
 * @param {string} place
 * @param {string[]} shown fields that show their own faults
 */
export function outcome(place, shown = []) {
  const { text, fault } = state.said?.place === place ? state.said : {};
  const message = fault && !shown.includes(fault.field ?? "") ? fault.message : "";
  return h(
    "p",
    { id: `${place}-outcome`, class: message ? "error" : "note", role: "status" },
    message || text,
  );
}

/** @param {Props} props @param {string | null | undefined} html from the engine */
export const engineHtml = (props, html) => h("div", { ...props, draw: [showHtml, html ?? ""] });

/**
 * The engine's answer to a question. One that is not for the present fields says so.
 * @param {Question} question
 * @param {Props} [options] `part` is the key of the reply to show; `shown` are the fields close
 * by, which show their own faults; `outdated` and `waiting` are true of the rules that it is about
 */
export function output(question, options = {}) {
  const { id = question.name, part = "html", shown = [], outdated, waiting, ...props } = options;
  const answer = state.answers[question.name];
  const answered = isAnswered(question);
  const html = answer?.reply?.[part];
  const fault = answered && answer.fault;
  const stale = Boolean(html && (fault || outdated));
  const unshown = fault && part === "html" && !shown.includes(fault.field) && fault;
  const retry = unshown && !unshown.field && button({}, askAgain, "Try again");
  const busy = (waiting || !answered) && "true";
  return h(
    "div",
    { id, class: stale ? "output stale" : "output", "aria-busy": busy, ...props },
    unshown && h("p", { class: "warning", role: "alert" }, unshown.message, " ", retry),
    stale && h("p", { class: "stale-note" }, "Stale: these figures leave out what was refused."),
    engineHtml({ class: "figures-of" }, html),
  );
}

/** @type {(props: Props, close: () => unknown, ...children: Child[]) => Child} */
export function dialog(props, close, ...children) {
  const open = (/** @type {HTMLDialogElement} */ element) => element.showModal();
  return h("dialog", { ...props, draw: [open, true], onclose: () => update(close) }, ...children);
}

/** @type {(words: string, yes: string, action: () => unknown) => void} */
export const askFirst = (words, yes, action) =>
  update(() => (state.confirming = { words, yes, action }));

/** Closing it as a dialog, before it goes, hands the focus back. @param {string} id */
export const closeDialog = (id) =>
  /** @type {HTMLDialogElement | null} */ (document.getElementById(id))?.close();

export function confirmation() {
  if (!state.confirming) return null;
  const { words, yes, action } = state.confirming;
  const agree = () => {
    closeDialog("confirm");
    action();
  };
  return dialog(
    { id: "confirm", "aria-labelledby": "confirm-words" },
    () => (state.confirming = null),
    h("p", { id: "confirm-words" }, words),
    h(
      "div",
      { class: "buttons" },
      button({}, () => closeDialog("confirm"), "Cancel"),
      button({ class: "primary" }, agree, yes),
    ),
  );
}
