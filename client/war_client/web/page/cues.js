/** Cues for someone who cannot read: icons on buttons, a hand that points, and reactions that float up. */

/** @import {Props} from "./dom.js" */
/** @import {Reaction, TableView, View} from "./types.js" */
import { h, part, patch } from "./dom.js";
import { drawEmoji } from "./player.js";

/** After so many flips a player has the idea, and the hand points at their pile only if they sit idle. */
const FLIPS_TO_LEARN = 3;
/** Reactions rise side by side in so many lanes, so that those which come together can be told apart. */
const LANES = 3;

/** The player who was last at this page, and how many times they have flipped by hand. */
let learner = { name: "", flips: 0 };
let floated = 0;

/**
 * Draws a button with an icon beside its label, or above it where the two do not fit side by side.
 * @param {Props} props @param {string} icon @param {string} label
 * @param {boolean} awaited whether a hand points at it
 */
export function drawButton(props, icon, label, awaited = false) {
  const pictures = h("span.pictures", {}, [awaited && drawEmoji("span.hand", "👉"), drawEmoji("span", icon)]);
  return h("button.button.pictured", props, [pictures, h("span.label", {}, label)]);
}

/** Draws the hand on a pile that waits to be tapped. @param {string} turn when it changes, the hand's wait begins again */
export function drawPileHand(turn) {
  const props = { key: turn, "aria-hidden": "true", "data-if-idle": learner.flips >= FLIPS_TO_LEARN };
  return h("span.hand.emoji", props, "👆");
}

/** Counts the player's flips. @param {TableView | null} before @param {TableView | null} now @param {View} view */
export function followLearner(before, now, { player }) {
  if (player && player.name !== learner.name) learner = { name: player.name, flips: 0 };
  if (!(before?.felt && before.awaits_you && now?.felt) || now.auto) return;
  if (!now.awaits_you || now.felt.round !== before.felt.round) learner.flips++;
}

/** Floats up each reaction that is new. @param {Reaction[]} before @param {Reaction[]} now */
export function floatReactions(before, now) {
  const shown = Math.max(0, ...before.map(({ number }) => number));
  for (const { picture, animal } of now.filter(({ number }) => number > shown)) {
    const bubble = document.createElement("div");
    bubble.className = "reaction";
    bubble.style.setProperty("--lane", String(floated++ % LANES));
    bubble.onanimationend = () => bubble.remove();
    patch(bubble, [drawEmoji("span", animal), drawEmoji("b", picture)]);
    part("effects").append(bubble);
  }
}
