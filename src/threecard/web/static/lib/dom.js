/** Building and finding elements. Strings always go in as text, never as markup. */

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  put(element, ...children);
  return element;
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function put(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A button that ignores the second half of a double click, which could land on whatever took its place.
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const made = el("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", (event) => event.detail > 1 || action());
  return made;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** @param {string} id */
export const formById = (id) => /** @type {HTMLFormElement} */ (byId(id));

/**
 * A form's input, select or text area.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const control = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * @param {string} label
 * @param {Attributes} attributes of the input
 */
export function field(label, attributes) {
  return el("label", { class: "field" }, el("span", {}, label), el("input", { autocomplete: "off", ...attributes }));
}

/**
 * @param {HTMLInputElement} select
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 */
export function setOptions(select, options, chosen) {
  put(select, ...options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)));
}

/**
 * Call `action` with each file chosen. The input is emptied, or choosing the same file again would do nothing.
 * @param {HTMLInputElement} input
 * @param {(file: File) => unknown} action
 */
export function onFile(input, action) {
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) action(file);
  });
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const link = el("a", { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
