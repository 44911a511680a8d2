/** A part of a page that follows its fields as they are typed. */
import { showHtml } from "./charts.js";
import { el } from "./dom.js";
import { ask, Refusal, reason } from "./server.js";

/** @typedef {import("./shared.js").Fields} Fields */

let errorCount = 0;

/**
 * Show a message under a field, in place of any that it has; or with no message, clear it.
 * @param {Element} input
 * @param {string} [message]
 */
export function fieldError(input, message) {
  document.getElementById(input.getAttribute("aria-describedby") ?? "")?.remove();
  input.removeAttribute("aria-describedby");
  input.removeAttribute("aria-invalid");
  if (!message) return;
  const note = el("p", { id: `error-${++errorCount}`, class: "error", role: "alert" }, message);
  input.setAttribute("aria-describedby", note.id);
  input.setAttribute("aria-invalid", "true");
  const row = input.closest(".fields");
  if (row) row.append(note);
  else (input.closest(".field") ?? input).after(note);
}

/** @param {HTMLFormElement} form */
export function clearErrors(form) {
  for (const input of form.querySelectorAll("[aria-invalid]")) fieldError(input);
}

/**
 * Show an error by the field that it names, or else by the first field of `form`.
 * @param {unknown} error
 * @param {HTMLFormElement} form
 * @returns {Element | null} the field
 */
export function blame(error, form) {
  const named = error instanceof Refusal && error.field && document.querySelector(`[name="${error.field}"]`);
  const input = named || form.querySelector("input, select");
  if (input) {
    fieldError(input, reason(error));
    for (let fold = input.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
      fold.open = true;
  }
  return input;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Fields}
 */
export function fieldsOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * Give a form's fields the values that a link has for them.
 * @param {HTMLFormElement} form
 * @param {Fields} fields
 */
export function restore(form, fields) {
  for (const input of form.querySelectorAll("input, select")) {
    const typed = /** @type {HTMLInputElement} */ (input);
    if (typed.name in fields) typed.value = fields[typed.name];
  }
}

/**
 * Call `action` once typing pauses. Enter never reloads the page.
 * @param {HTMLFormElement} form
 * @param {(input: HTMLInputElement) => unknown} action
 */
export function onEdit(form, action, pauseMs = 150) {
  /** @type {Map<EventTarget | null, number>} */
  const timers = new Map();
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    clearTimeout(timers.get(target));
    timers.set(
      target,
      setTimeout(() => action(/** @type {HTMLInputElement} */ (target)), pauseMs),
    );
  });
}

/**
 * Mark figures as no longer matching the fields, or as matching again. An empty output is never marked.
 * @param {HTMLElement[]} outputs
 * @param {boolean} stale
 */
export function setStale(outputs, stale) {
  for (const output of outputs) output.classList.toggle("stale", stale && output.hasChildNodes());
}

export class Panel {
  #busy = false;
  #again = false;
  /** @type {Element | null} */
  #blamed = null;
  /** Whether even a fresh reply would not match what the page's fields say. */
  outOfDate = () => false;

  /**
   * @param {string} path
   * @param {HTMLElement[]} outputs the first gets the reply's HTML
   * @param {HTMLFormElement} form where an error goes if it names no field
   * @param {() => Fields} fields
   * @param {(reply: any) => void} [then]
   */
  constructor(path, outputs, form, fields, then) {
    this.path = path;
    this.outputs = outputs;
    this.form = form;
    this.fields = fields;
    this.after = then;
  }

  /** One request at a time, so that fast typing cannot pile work up or land replies out of order. */
  async refresh() {
    this.#again = this.#busy;
    if (this.#busy) return;
    this.#busy = true;
    this.outputs[0].setAttribute("aria-busy", "true");
    const result = await ask(this.path, this.fields()).catch(
      (error) => new Refusal(reason(error), error.status, error.field),
    );
    this.#busy = false;
    if (this.#again) {
      await this.refresh();
      return;
    }
    if (this.#blamed) fieldError(this.#blamed);
    const failed = result instanceof Refusal;
    this.#blamed = failed ? blame(result, this.form) : null;
    if (!failed) {
      showHtml(this.outputs[0], result.html);
      this.after?.(result);
    }
    this.markStale(failed || this.outOfDate());
    this.outputs[0].removeAttribute("aria-busy");
  }

  markStale(stale = true) {
    setStale(this.outputs, stale);
  }
}
