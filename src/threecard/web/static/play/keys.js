/** Decision buttons and one-key shortcuts, for the table and the drill. */
import { state } from "../app/state.js";
import { button, h } from "../lib/dom.js";

/**
 * @param {string} label
 * @param {string} keys that press it, the first of which is shown
 * @param {() => unknown} action
 * @param {import("../lib/dom.js").Props} props
 */
export const keyButton = (label, keys, action, props = {}) =>
  button(
    { key: label, "aria-keyshortcuts": keys, ...props },
    action,
    `${label} `,
    h("kbd", { "aria-hidden": "true" }, keys[0]),
  );

/**
 * Every action looks alike, so that none seems to be the one to take.
 * @param {string[]} actions
 * @param {(action: string) => unknown} choose
 * @param {string} kind
 */
export function actionButtons(actions, choose, kind) {
  const sized = actions.some((action) => /\d/.test(action));
  return actions.map((action, at) => {
    const size = action.match(/\d/)?.[0] ?? "1";
    const keys = action === "fold" ? "F" : !sized ? "P 1" : at === 1 ? `${size} P` : size;
    const label = action === "fold" ? "Fold" : sized ? `Play ${size}x` : "Play";
    return keyButton(label, keys, () => choose(action), { class: kind });
  });
}

/** A key presses the visible button that names it. A held key presses once, or it would go on dealing. */
export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toUpperCase();
    if (key === "ENTER" && event.repeat) event.preventDefault();
    const typing = event.target instanceof HTMLInputElement && event.target.type === "text" && key !== "D";
    if (!state.options.keys || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    for (const target of document.querySelectorAll("button")) {
      if (target.getAttribute("aria-keyshortcuts")?.split(" ").includes(key) && target.offsetParent) {
        event.preventDefault();
        target.click();
        return;
      }
    }
  });
}
