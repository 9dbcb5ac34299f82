/** Turns a laptop's keys into intents. The page on top says what each key means. */

/** @import {Intent, View} from "./types.js" */
import { nudge } from "./effects.js";
import { kindOf, topPage } from "./pages.js";
import { isAgain } from "./presses.js";
import { unlock } from "./sounds.js";

/** @param {() => View} current @param {(intent: Intent) => boolean} send */
export function listenToKeys(current, send) {
  addEventListener("keydown", (event) => {
    const page = topPage(current());
    const key = event.key.toLowerCase().replace("arrow", "");
    const pressesButton = (key === " " || key === "enter") && document.activeElement?.matches("button:not(.pile), a");
    if (document.activeElement?.matches("select")) return;
    if (isShortcut(event) || key === "tab" || pressesButton) return;
    unlock();
    const opensOwnMenu = key === "@" && !document.activeElement?.matches("input, textarea");
    /** @type {Intent | null | undefined} */
    const intent = opensOwnMenu ? { type: "me" } : page && kindOf(page)?.key?.(page, key, event);
    if (!intent) return;
    event.preventDefault();
    if (event.repeat && intent.type === "do") return;
    const pile = intent.type === "do" && document.querySelector(`[data-pile][data-action="${intent.action}"]`);
    if (send({ ...intent, again: isAgain() }) && pile) nudge(pile);
  });
}

/**
 * Whether a key is the browser's to handle. Many keyboards need AltGr or Option to type a sign such as \ or ÷.
 * @param {KeyboardEvent} event
 */
function isShortcut({ key, ctrlKey, metaKey, altKey }) {
  const typesSign = altKey && /^[^\p{L}\d ]$/u.test(key);
  return metaKey || ((ctrlKey || altKey) && !typesSign);
}
