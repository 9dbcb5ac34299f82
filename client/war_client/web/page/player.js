/** The player's own name and animal, which open their menu, and animals beside other names. */

/** @import {View} from "./types.js" */
import { h, word } from "./dom.js";

/** Draws an emoji that only illustrates the words beside it. @param {string} tag @param {string} emoji */
export function drawEmoji(tag, emoji) {
  return emoji ? h(`${tag}.emoji`, { "aria-hidden": "true" }, emoji) : null;
}

/** @param {View["player"]} player */
export function drawPlayer(player) {
  if (!player) return null;
  const props = { "data-intent": "me", "aria-label": word("me", { name: player.name }) };
  return h("button.me", props, [drawEmoji("span", player.animal), h("b.name", {}, player.name)]);
}

/** Draws the invitation to choose secret pictures, if there is one. @param {View["player"]} player */
export function drawOffer(player) {
  if (!player?.offer) return null;
  return h("button.button.offer", { "data-intent": "me" }, [drawEmoji("span", "🔑"), h("span", {}, player.offer)]);
}
