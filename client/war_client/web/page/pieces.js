/** What several screens draw: cards, alone and fanned, and the QR code. */

import { cardBack, cardFace } from "./cards.js";
import { h, word } from "./dom.js";

const KING_ACE_QUEEN = [53, 59, 50];
/** How much of a card shows from under the next, in card widths: its edge, or the corner with its rank. */
const SHOWS = { edge: 0.05, corner: 0.32 };
/** A narrow seat can fan this many card widths of earlier cards, which is what one ordinary war leaves. */
const NARROW_SPAN = 4 * SHOWS.corner;
/** Past that it shows their ranks as tiles. It has room for nine, or for seven and a count of the rest. */
const TILES = { alone: 9, withCount: 7 };

/**
 * @param {number} card or 0 for one that lies face down @param {import("./dom.js").Props} props
 * @param {boolean} numbers whether it is of the numbers deck
 */
export function drawCard(card, props = {}, numbers = false) {
  const picture = () => (card ? cardFace(card, numbers) : cardBack());
  return h("span.piece", { key: card, "data-card": card || null, ...props }, picture);
}

/**
 * Draws cards in a fan. The last `cardsUp`, which decide, are whole and large. The earlier ones share the rest.
 * @param {string} tag @param {number[]} cards @param {number} round when it changes, every card is turned over again
 * @param {boolean} numbers whether they are of the numbers deck
 */
export function drawFan(tag, cards, round = 0, cardsUp = 1, numbers = false) {
  const earlier = cards.slice(0, -cardsUp);
  const steps = earlier.map((card) => (card ? SHOWS.corner : SHOWS.edge));
  const untiled = earlier.length > TILES.alone ? earlier.length - TILES.withCount : 0;
  const fanned = cards.map((card, index) =>
    drawCard(
      card,
      {
        key: `${round} ${index} ${card}`,
        "data-earlier": index < earlier.length,
        "data-untiled": index < untiled,
        "--offset": total(steps.slice(0, index)),
        "--place": Math.max(0, index - earlier.length),
      },
      numbers,
    ),
  );
  const span = total(steps);
  const props = { "data-crowded": span > NARROW_SPAN, "--span": span, "--whole": cards.length - earlier.length };
  return h(`${tag}.fan`, props, [untiled > 0 && h("span.untiled", {}, `+${untiled}`), ...fanned]);
}

/** Draws the number of a times table, which must not look like a card. @param {import("./types.js").TableNumber} number */
export function drawNumber({ text, caption }) {
  return h("p.number", { key: text }, [h("b", {}, text), h("span", {}, caption)]);
}

/** @param {number[]} numbers */
function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

export function drawLogo() {
  const cards = KING_ACE_QUEEN.map((card) => drawCard(card, { "data-card": null }));
  return h("div.logo", {}, cards);
}

/**
 * @param {string} address when it changes, the code is fetched again
 * @param {string} table the code of the private table that it should lead to, if any
 */
export function drawQrCode(address, table = "") {
  const query = new URLSearchParams({ address, table });
  return h("img.code", { src: `/qr.svg?${query}`, alt: word("qr"), "data-qr": true });
}
