/** Decision buttons and one-key shortcuts, for the table and the drill. */
import { onUpdate, state } from "../app/state.js";
import { button, h } from "../lib/dom.js";

/** @import { ChoiceJson } from "../app/replies.js" */
/** @import { Props } from "../lib/dom.js" */

const SAME_PLACE_PX = 48;
const SAME_TAP_MS = 700;
/** How long a person needs to see that the buttons have changed. */
const NOTICE_MS = 300;

/**
 * @param {string} label
 * @param {string} keys the keys that press it, the first of which is shown
 * @param {() => unknown} action
 * @param {Props} props
 */
export const keyButton = (label, keys, action, props = {}) =>
  button(
    { key: label, "aria-keyshortcuts": keys, ...props },
    action,
    `${label} `,
    h("kbd", { "aria-hidden": "true" }, keys[0]),
  );

/**
 * Every action's button looks alike, so that none seems to be the one to take.
 * @param {ChoiceJson[]} choices
 * @param {(action: string) => unknown} choose
 * @param {string} kind the buttons' class
 */
export const actionButtons = (choices, choose, kind) =>
  choices.map(({ action, label, keys }) =>
    keyButton(label, keys, () => choose(action), { class: kind }),
  );

/**
 * A move puts other buttons under the finger. So a second touch in the same place counts as part of
 * the first, until the person has had time to see what is there now. Browsers count double clicks,
 * but not double touches.
 */
export function ignoreSecondTaps() {
  let isTouch = false;
  let wasActing = false;
  /**
   * The last click, if it was a touch that made a move.
   * @type {{x: number, y: number, until: number} | null}
   */
  let tap = null;

  addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
  addEventListener("keydown", () => (isTouch = false), true);
  onUpdate(() => {
    const isActing = state.acting.length > 0;
    if (tap && wasActing && !isActing) {
      tap.until = Math.max(tap.until, performance.now() + NOTICE_MS);
    }
    wasActing = isActing;
  });

  /** @param {MouseEvent} event */
  function isSecondTap({ clientX, clientY }) {
    if (!isTouch || !tap) return false;
    const near = Math.hypot(clientX - tap.x, clientY - tap.y) < SAME_PLACE_PX;
    return near && (wasActing || performance.now() < tap.until);
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (isSecondTap(event)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const isMove = event.target instanceof Element && event.target.closest("[aria-keyshortcuts]");
    const until = performance.now() + SAME_TAP_MS;
    tap = isTouch && isMove ? { x: event.clientX, y: event.clientY, until } : null;
  }
  addEventListener("click", onClick, true);
}

/** A held key is no shortcut, or it would go on dealing. @param {KeyboardEvent} event */
function isShortcut({ target, key, repeat, ctrlKey, metaKey, altKey }) {
  if (!state.options.keys || repeat || ctrlKey || metaKey || altKey) return false;
  if (document.querySelector("dialog[open]")) return false;
  // No amount has a D in it, so that key deals from a stake's field too.
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  return !isTyping || key?.toUpperCase() === "D";
}

/** A key presses the visible button that names it. */
export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toUpperCase();
    if (key === "ENTER" && event.repeat) event.preventDefault();
    if (!isShortcut(event)) return;
    const visible = [...document.querySelectorAll("button")].filter((one) => one.offsetParent);
    const target = visible.find((one) =>
      one.getAttribute("aria-keyshortcuts")?.split(" ").includes(key),
    );
    if (!target) return;
    event.preventDefault();
    target.click();
  });
}
