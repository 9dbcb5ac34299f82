/** Turns taps and clicks into intents. Each answers the view that was up when the finger came down. */

/** @import {ActionId, Intent} from "./types.js" */
import { choiceIntent } from "./choices.js";
import { nudge } from "./effects.js";
import { isAgain } from "./presses.js";
import { unlock } from "./sounds.js";

/** Milliseconds for which a + or − is held before it repeats, and then between repeats. */
const HOLD = 450;
const REPEAT = 90;
/** Buttons that act as the finger comes down, so that a quick second tap, or one that slides a little, counts. */
const INSTANT = "[data-pile], .key, [data-step]";

/**
 * @typedef {object} Press What a finger came down on.
 * @property {HTMLElement | null} button
 * @property {string} meaning
 * @property {number} view
 * @property {boolean} again
 */

/**
 * @param {() => number} viewId
 * @param {(intent: Intent, view: number) => boolean} send
 * @param {(name: string) => void} doLocally
 */
export function listenToTaps(viewId, send, doLocally) {
  /** @type {Press | null} */
  let press = null;
  let repeating = 0;

  /** @param {Event} event @returns {Press} */
  function pressOf(event) {
    const button = buttonAt(event);
    return { button, meaning: meaningOf(button), view: viewId(), again: isAgain() };
  }

  /** @param {Press} press */
  function answer({ button, view, again }) {
    if (!button) return;
    const intent = intentOf(button);
    if (button.dataset.local && !again) doLocally(button.dataset.local);
    if (intent && send({ ...intent, again }, view) && button.matches("[data-pile], .key")) nudge(button);
  }

  /** @param {Press} held @param {number} delay */
  function repeat(held, delay) {
    repeating = setTimeout(() => {
      if (!held.button?.isConnected) return;
      answer(held);
      repeat(held, REPEAT);
    }, delay);
  }

  addEventListener("pointerdown", (event) => {
    clearTimeout(repeating);
    press = event.button === 0 ? pressOf(event) : null;
    if (press?.button?.matches(INSTANT)) answer(press);
    if (press?.button?.dataset.step) repeat(press, HOLD);
  });
  for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, () => clearTimeout(repeating));
  addEventListener("pointerup", unlock);

  addEventListener("click", (event) => {
    const lifted = pressOf(event);
    const pressed = event.detail ? press : null; // a key or a screen reader clicks without pressing
    const began = pressed ?? lifted;
    if (event.detail > 1) began.again = true; // the computer may be set to allow a slower double click than we do
    const isUnchanged = began.button === lifted.button && began.meaning === lifted.meaning;
    const isLink = lifted.button?.matches("a");
    if (isLink && (began.again || !isUnchanged)) event.preventDefault();
    if (!isLink && isUnchanged && !pressed?.button?.matches(INSTANT)) answer(began);
    if (pressed) lifted.button?.blur(); // or Space would press it again, and not flip
    press = null;
  });

  addEventListener("submit", (event) => event.preventDefault()); // Enter in the field has clicked its button
  addEventListener("contextmenu", (event) => buttonAt(event)?.matches("button") && event.preventDefault());
}

/** What a button says and does. Either may change while a finger is on it. @param {HTMLElement | null} button */
function meaningOf(button) {
  if (!button) return "";
  const label = button.querySelector("b, .label") ?? button.firstChild;
  return JSON.stringify([label?.textContent, intentOf(button)]);
}

/** @param {Event} event */
function buttonAt({ target }) {
  return target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest("button, a")) : null;
}

/** @param {HTMLElement} button @returns {Intent | null} */
function intentOf(button) {
  const data = button.dataset;
  const field = button.closest("form")?.querySelector("input, textarea");
  if (field) return { type: "submit", text: /** @type {HTMLInputElement} */ (field).value };
  if (data.action) return { type: "do", action: /** @type {ActionId} */ (data.action) };
  if (data.item) return { type: "pick", item: data.item };
  if (data.intent === "me") return { type: "me" };
  if (data.intent === "back" || data.intent === "erase") return { type: data.intent };
  if (data.intent === "slash") return { type: "sign", sign: "/" };
  return choiceIntent(data);
}
