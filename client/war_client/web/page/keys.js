/** Turns a laptop's keys into intents. The view says which keys each action has. */

/** @import {Intent, View} from "./types.js" */
import { choiceKey } from "./choices.js";
import { nudge } from "./effects.js";
import { moveInMenu } from "./menu.js";
import { unlock } from "./sounds.js";

/** @param {() => View} current @param {(intent: Intent) => boolean} send */
export function listenToKeys(current, send) {
  addEventListener("keydown", (event) => {
    const { menu, table } = current();
    const key = event.key.toLowerCase().replace("arrow", "");
    const pressesButton = (key === " " || key === "enter") && document.activeElement?.matches("button:not(.pile), a");
    if (event.ctrlKey || event.metaKey || event.altKey || key === "tab" || pressesButton) return;
    unlock();
    if (menu) {
      if (key === "escape" && menu.closable) send({ type: "back" });
      if (menu.items.length && (key === "up" || key === "down")) {
        event.preventDefault();
        moveInMenu(key === "up" ? -1 : 1);
      }
      return;
    }
    const action = table?.actions.find(({ keys }) => keys.includes(key));
    const intent = (table?.choice && choiceKey(table.choice, key)) || (action && { type: "do", action: action.id });
    if (!intent) return;
    event.preventDefault();
    if (event.repeat && intent.type === "do") return;
    const pile = document.querySelector(`[data-pile][data-action="${intent.action}"]`);
    if (send(intent) && pile) nudge(pile);
  });
}
