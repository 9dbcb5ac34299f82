// A fountain of cards for the winner.

import { cardBack, cardFace } from "./cards.js";

const CARDS = 36;
const FLIGHT_MS = 1800;
const LAST_THROW_MS = 700;

/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + (high - low) * Math.random();

/** @param {HTMLElement} host */
export function celebrate(host) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
    return;
  }
  const sky = document.createElement("div");
  sky.className = "art-confetti";
  host.append(sky);
  for (let thrown = 0; thrown < CARDS; thrown++) {
    toss(sky, thrown % 4 ? cardFace(Math.floor(between(40, 60))) : cardBack(), (LAST_THROW_MS * thrown) / CARDS);
  }
  setTimeout(() => sky.remove(), FLIGHT_MS + LAST_THROW_MS);
}

/** The card drifts and spins evenly while its holder rises and falls, which makes a parabola.
 * @type {(sky: HTMLElement, card: SVGSVGElement, delay: number) => void} */
function toss(sky, card, delay) {
  const timing = { duration: FLIGHT_MS, delay };
  const holder = document.createElement("div");
  holder.append(card);
  sky.append(holder);
  holder.animate(
    [
      { transform: "none", easing: "cubic-bezier(.33, .67, .67, 1)" },
      { transform: `translateY(${between(-110, -55)}vh)`, easing: "cubic-bezier(.33, 0, .67, .33)" },
      { transform: "translateY(5vh)" },
    ],
    timing,
  );
  card.animate({ transform: ["none", `translateX(${between(-75, 75)}vw) rotate(${between(-540, 540)}deg)`] }, timing);
}
