/** Decision buttons and one-key shortcuts, for the table and the drill. */
import { button, el } from "../lib/dom.js";

const KEYS_OFF = "threecard.keys-off";

export const keysOn = () => !localStorage.getItem(KEYS_OFF);

/** @param {boolean} on */
export function setKeys(on) {
  localStorage.setItem(KEYS_OFF, on ? "" : "off");
  document.body.classList.toggle("no-keys", !on);
}

/**
 * @param {string} label
 * @param {string} keys that press it, the first of which is shown
 * @param {() => unknown} action
 */
export function keyButton(label, keys, action, kind = "") {
  return button(
    { class: kind, "aria-keyshortcuts": keys },
    action,
    `${label} `,
    el("kbd", { "aria-hidden": "true" }, keys[0]),
  );
}

/**
 * Every action looks alike, so that none seems to be the one to take.
 * @param {string[]} actions
 * @param {(action: string) => unknown} choose
 * @param {string} kind
 */
export function actionButtons(actions, choose, kind) {
  return actions.map((action) => {
    const size = action.match(/\d/)?.[0] ?? "1";
    if (action === "fold") return keyButton("Fold", "F", () => choose(action), kind);
    const keys = actions.length === 2 ? "P" : size === "1" ? "1 P" : size;
    return keyButton(
      action === "play" && actions.length === 2 ? "Play" : `Play ${size}x`,
      keys,
      () => choose(action),
      kind,
    );
  });
}

/** A key presses the visible button that names it. A held key presses once, or it would go on dealing. */
export function listenForKeys() {
  setKeys(keysOn());
  document.addEventListener("keydown", (event) => {
    const key = event.key.toUpperCase();
    if (key === "ENTER" && event.repeat) event.preventDefault();
    const typing = event.target instanceof HTMLInputElement && event.target.type === "text" && key !== "D";
    if (!keysOn() || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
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
