/** What several screens draw: cards, alone and fanned, and the QR code. */

import { cardBack, cardFace } from "./cards.js";
import { h, word } from "./dom.js";

const KING_ACE_QUEEN = [53, 59, 50];
/** How much of a card shows from under the next, in card widths: its edge, or the corner with its rank. */
const SHOWS = { edge: 0.05, corner: 0.32 };

/** @param {number} card or 0 for one that lies face down @param {import("./dom.js").Props} props */
export function drawCard(card, props = {}) {
  const picture = () => (card ? cardFace(card) : cardBack());
  return h("span.piece", { key: card, "data-card": card || null, ...props }, picture);
}

/**
 * Draws cards in a fan. The last `cardsUp`, which decide, are whole and large. The earlier ones share the rest.
 * @param {string} tag @param {number[]} cards @param {number} round when it changes, every card is turned over again
 */
export function drawFan(tag, cards, round = 0, cardsUp = 1) {
  const earlier = cards.slice(0, -cardsUp);
  const steps = earlier.map((card) => (card ? SHOWS.corner : SHOWS.edge));
  const fanned = cards.map((card, index) =>
    drawCard(card, {
      key: `${round} ${index} ${card}`,
      "data-earlier": index < earlier.length,
      "--offset": total(steps.slice(0, index)),
      "--place": Math.max(0, index - earlier.length),
    }),
  );
  return h(`${tag}.fan`, { "--span": total(steps), "--whole": cards.length - earlier.length }, fanned);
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
