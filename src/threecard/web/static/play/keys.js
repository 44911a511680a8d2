/** Decision buttons and one-key shortcuts, for the table and the drill. */
import { onUpdate, state } from "../app/state.js";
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
 * @param {import("../app/replies.js").ChoiceJson[]} choices
 * @param {(action: string) => unknown} choose
 * @param {string} kind
 */
export const actionButtons = (choices, choose, kind) =>
  choices.map(({ action, label, keys }) =>
    keyButton(label, keys, () => choose(action), { class: kind }),
  );

const [SAME_PLACE_PX, SAME_TAP_MS, UNSEEN_MS] = [48, 700, 300];

/**
 * A move puts other buttons under the finger. A second touch in the same place is part of the first, unless the person
 * has had time to see what is there now. Browsers count clicks, but not touches.
 */
export function ignoreSecondTaps() {
  let [touching, first] = [false, { x: 0, y: 0, until: -1 }];
  let wasActing = false;
  addEventListener("pointerdown", (event) => (touching = event.pointerType !== "mouse"), true);
  addEventListener("keydown", () => (touching = false), true);
  onUpdate(() => {
    const acting = state.acting.length > 0;
    if (wasActing && !acting && first.until > 0)
      first.until = Math.max(first.until, performance.now() + UNSEEN_MS);
    wasActing = acting;
  });
  const onclick = (/** @type {MouseEvent} */ event) => {
    const near = Math.hypot(event.clientX - first.x, event.clientY - first.y) < SAME_PLACE_PX;
    if (touching && near && (performance.now() < first.until || (first.until > 0 && wasActing))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      const moves =
        touching && event.target instanceof Element && event.target.closest("[aria-keyshortcuts]");
      first = {
        x: event.clientX,
        y: event.clientY,
        until: moves ? performance.now() + SAME_TAP_MS : -1,
      };
    }
  };
  addEventListener("click", onclick, true);
}

/** A key presses the visible button that names it. A held key presses once, or it would go on dealing. */
export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toUpperCase();
    if (key === "ENTER" && event.repeat) event.preventDefault();
    const typing =
      event.target instanceof HTMLInputElement && event.target.type === "text" && key !== "D";
    if (
      !state.options.keys ||
      typing ||
      event.repeat ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    if (document.querySelector("dialog[open]")) return;
    for (const target of document.querySelectorAll("button")) {
      if (
        target.getAttribute("aria-keyshortcuts")?.split(" ").includes(key) &&
        target.offsetParent
      ) {
        event.preventDefault();
        target.click();
        return;
      }
    }
  });
}
