/** Turns taps and clicks into intents. Each answers the view that was up when the finger came down. */

/** @import {ActionId, Intent} from "./types.js" */
import { choiceIntent } from "./choices.js";
import { nudge } from "./effects.js";
import { unlock } from "./sounds.js";

/** Milliseconds for which a + or − is held before it repeats, and then between repeats. */
const HOLD = 450;
const REPEAT = 90;
/** A tap this soon after a flip, and this near it, is taken for another flip and not for a choice. */
const SAME_TAPPING = { milliseconds: 500, pixels: 40 };
/** Buttons that act as the finger comes down, so that a quick second tap, or one that slides a little, counts. */
const INSTANT = "[data-pile], .key, [data-step]";
/** Buttons that end a turn. Something else may then come up beneath the finger. */
const FLIPS = '[data-pile], .key[data-action="flip"]';

/**
 * @param {() => number} viewId
 * @param {(intent: Intent, view: number) => boolean} send
 * @param {(name: string) => void} doLocally
 */
export function listenToTaps(viewId, send, doLocally) {
  /** @type {{view: number, answered: boolean} | null} */
  let press = null;
  let repeating = 0;
  /** @type {PointerEvent | null} */
  let lastFlip = null;

  /** @param {HTMLElement} button @param {number} view */
  function answer(button, view) {
    const intent = intentOf(button.dataset);
    if (button.dataset.local) doLocally(button.dataset.local);
    else if (intent && send(intent, view) && button.matches("[data-pile], .key")) nudge(button);
  }

  /** @param {HTMLElement} button @param {number} view @param {number} delay */
  function repeat(button, view, delay) {
    repeating = setTimeout(() => {
      if (!button.isConnected) return;
      answer(button, view);
      repeat(button, view, REPEAT);
    }, delay);
  }

  addEventListener("pointerdown", (event) => {
    clearTimeout(repeating);
    const button = event.button === 0 ? buttonAt(event) : null;
    const onPile = Boolean(button?.matches("[data-pile]"));
    const slip = !onPile && isStillTapping(event, lastFlip);
    lastFlip = slip || button?.matches(FLIPS) ? event : null;
    press = { view: viewId(), answered: slip || Boolean(button?.matches(INSTANT)) };
    if (!button || slip) return;
    if (press.answered) answer(button, press.view);
    if (button.dataset.step) repeat(button, press.view, HOLD);
  });
  for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, () => clearTimeout(repeating));
  addEventListener("pointerup", unlock);

  addEventListener("click", (event) => {
    const button = buttonAt(event);
    const pressed = event.detail ? press : null; // a key or a screen reader clicks without pressing
    if (button && !pressed?.answered) answer(button, pressed?.view ?? viewId());
    if (pressed) button?.blur(); // or Space would press it again, and not flip
    press = null;
  });

  addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "submit", text: document.querySelector("input")?.value ?? "" }, viewId());
  });
  addEventListener("paste", pasteAsOneLine);
  addEventListener("contextmenu", (event) => buttonAt(event) && event.preventDefault());
}

/**
 * Whether a finger is still tapping where it last flipped, and so did not aim at whatever has come up beneath it.
 * @param {PointerEvent} tap @param {PointerEvent | null} last
 */
function isStillTapping(tap, last) {
  if (!last || tap.timeStamp - last.timeStamp > SAME_TAPPING.milliseconds) return false;
  return Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_TAPPING.pixels;
}

/** @param {Event} event */
function buttonAt({ target }) {
  return target instanceof Element ? target.closest("button") : null;
}

/** @param {DOMStringMap} data @returns {Intent | null} */
function intentOf(data) {
  if (data.action) return { type: "do", action: /** @type {ActionId} */ (data.action) };
  if (data.item) return { type: "pick", item: data.item };
  if (data.intent === "me") return { type: "me" };
  if (data.intent === "back" || data.intent === "erase" || data.intent === "slash") return { type: data.intent };
  return choiceIntent(data);
}

/** Pastes several lines with commas between them, so that a column of names stays a list. @param {ClipboardEvent} event */
function pasteAsOneLine(event) {
  const field = event.target;
  const lines =
    event.clipboardData
      ?.getData("text")
      .trim()
      .split(/[\r\n]+/) ?? [];
  if (!(field instanceof HTMLInputElement) || lines.length < 2) return;
  event.preventDefault();
  field.setRangeText(lines.join(", "), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.value = field.value.slice(0, field.maxLength);
}
