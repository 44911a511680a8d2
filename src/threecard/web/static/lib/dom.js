/** Views describe elements with `h`, and `patch` makes the page match. Strings are never markup. */

/**
 * Props are attributes, apart from these:
 * - `on...` are handlers, and `value` and `checked` are properties.
 * - `open` opens a fold, but never shuts one that a person is in.
 * - `key` makes a new element when it changes.
 * - `draw` is a function and its input. It is called on the element when that input changes.
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Tag
 * @typedef {Tag | string | number | null | undefined | false} Child
 */

const SVG = "http://www.w3.org/2000/svg";
/** What each element was last made from. @type {WeakMap<Node, Tag>} */
const madeFrom = new WeakMap();

/**
 * @param {string} tag
 * @param {Props} props
 * @param {Child[]} children
 * @returns {Tag}
 */
export const h = (tag, props = {}, ...children) => ({ tag, props, children });

/**
 * Elements are kept where they can be, and with them the focus, the caret and a click under way.
 * @param {Element} parent
 * @param {Child[]} children an absent one still holds its place
 */
export function patch(parent, children) {
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  children.forEach((child, at) => {
    const old = parent.childNodes[at];
    const place = (/** @type {Node} */ node) =>
      old ? parent.replaceChild(node, old) : parent.appendChild(node);
    if (!child || typeof child !== "object") {
      const text = child ? String(child) : "";
      if (!(old instanceof Text)) place(new Text(text));
      else if (old.data !== text) old.data = text;
      return;
    }
    const before = old && madeFrom.get(old);
    if (
      before?.tag === child.tag &&
      before.props.key === child.props.key &&
      before.props.id === child.props.id
    ) {
      if (before !== child) fill(/** @type {Element} */ (old), child, before.props);
      return;
    }
    const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
    const element = inSvg
      ? document.createElementNS(SVG, child.tag)
      : document.createElement(child.tag);
    place(element);
    fill(element, child, {});
  });
}

/**
 * @param {Element} element
 * @param {Tag} made
 * @param {Props} before
 */
function fill(element, made, before) {
  const { key: _, draw, value, checked, ...props } = made.props;
  madeFrom.set(element, made);
  for (const name of new Set([...Object.keys(props), ...Object.keys(before)])) {
    const now = props[name];
    if (now === before[name] || ["key", "draw", "value", "checked"].includes(name)) continue;
    if (name.startsWith("on")) Reflect.set(element, name, now || null);
    else if (name === "open" && !now) continue;
    else if (now === false || now == null) element.removeAttribute(name);
    else element.setAttribute(name, now === true ? "" : String(now));
  }
  if (made.children.length || !draw) patch(element, made.children);
  if (draw && draw[1] !== before.draw?.[1]) draw[0](element, draw[1]);
  for (const [name, now] of Object.entries({ value, checked })) {
    const unset = name === "value" && made.tag === "option"; // whose value is otherwise its text
    if (now !== undefined && (unset || Reflect.get(element, name) !== now))
      Reflect.set(element, name, now);
  }
}

/**
 * A button that ignores the second half of a double click.
 * @param {Props} props
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function button(props, action, ...children) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.detail <= 1) action();
  };
  return h("button", { type: "button", onclick, ...props }, ...children);
}

/**
 * Enter never reloads the page.
 * @param {Props} props
 * @param {(() => unknown) | null} submit
 * @param {Child[]} children
 */
export function form(props, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit?.();
  };
  return h("form", { onsubmit, ...props }, ...children);
}

/**
 * @param {string} title
 * @param {Props} props
 * @param {Child[]} children
 */
export const fold = (title, props, ...children) =>
  h("details", { class: "fold", ...props }, h("summary", {}, title), ...children);

/** @param {string} id */
export const focus = (id) => document.getElementById(id)?.focus({ preventScroll: true });

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
