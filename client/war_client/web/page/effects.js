/** Sound and movement for what has changed between two views. The cards' own turning is in felt.css. */

/** @import {Crossing, FeltView, TableView} from "./types.js" */
import { cardBack } from "./cards.js";
import { celebrate } from "./celebration.js";
import { floatReactions } from "./cues.js";
import { part } from "./dom.js";
import { play } from "./sounds.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const LAST_BEAT = 4;
const MOST_SLIDING = 3;
/** A rescue's cards set off one after another, and the last arrives when playback.py changes the counts. */
const CROSSING = { spread: 350, duration: 500 };

/** Shows a press at once, without waiting for the gateway. @param {Element} button a pile or a key */
export function nudge(button) {
  play("tap");
  const pressed = stillness.matches ? { opacity: 0.6 } : { scale: 0.9, filter: "brightness(1.3)" };
  (button.firstElementChild ?? button).animate([{ ...pressed, offset: 0 }], { duration: 200, easing: "ease-out" });
}

/** @param {TableView | null} before @param {TableView | null} now */
export function react(before, now) {
  if (before?.stage !== now?.stage) part("effects").replaceChildren();
  if (!before || !now || document.hidden) return;
  floatReactions(before.reactions, now.reactions);
  if (now.rings > before.rings) play("bell");
  if (now.celebration && !before.celebration) {
    play("win");
    celebrate(part("effects"));
  }
  if (before.felt && now.felt) reactToCards(before.felt, now.felt);
}

/** @param {FeltView} before @param {FeltView} now */
function reactToCards(before, now) {
  /** @param {FeltView} felt */
  const cards = (felt) => `${felt.round} ${felt.seats.map((seat) => seat.laid)}`;
  const turned = cards(now) !== cards(before);
  if (now.beat !== null && now.beat <= LAST_BEAT) {
    if (now.beat !== before.beat) play("chant", now.beat);
  } else if (turned) play(now.pot?.kind === "war" ? "war" : "flip");

  if (now.crossings.length && !before.crossings.length) {
    play("rescue");
    if (!stillness.matches) now.crossings.forEach(slideRescue);
  }

  const winner = now.seats.findIndex((seat) => seat.won);
  if (winner < 0 || (before.seats[winner]?.won && now.round === before.round)) return;
  play(now.seats.some((seat) => seat.you && !seat.won) ? "lose" : "take");
  if (!stillness.matches) slidePot(winner);
}

/** Slides card backs to the winner's pile, and leaves the faces in sight. @param {number} winner */
function slidePot(winner) {
  const to = pileOf(winner);
  if (!to) return;
  const cards = document.querySelectorAll(`.seat .laid > :nth-last-child(-n + ${MOST_SLIDING})`);
  const places = [...cards].map((card) => card.getBoundingClientRect());
  places.forEach((from, index) => {
    slide(from, to, { delay: 380 + 30 * index, duration: 380 });
  });
}

/** Slides each card of a rescue from the giver's pile to the taker's. @param {Crossing} crossing */
function slideRescue({ giver, taker, count }) {
  const from = pileOf(giver);
  const to = pileOf(taker);
  if (!from || !to) return;
  for (let index = 0; index < count; index++) {
    slide(from, to, { delay: (CROSSING.spread * index) / count, duration: CROSSING.duration });
  }
}

/** @param {number} seat */
function pileOf(seat) {
  return document.querySelector(`[data-seat="${seat}"] .stack > *`)?.getBoundingClientRect();
}

/** Slides one card back over the table. @param {DOMRect} from @param {DOMRect} to @param {EffectTiming} timing */
function slide(from, to, timing) {
  const card = part("effects").appendChild(cardBack());
  card.classList.add("sliding");
  /** @param {DOMRect} box */
  const over = (box) => `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px) scale(${box.height / 140})`;
  const path = [
    { transform: `${over(from)} scale(0.6)`, opacity: 0 },
    { opacity: 1, offset: 0.25 },
    { transform: over(to), opacity: 1 },
  ];
  card.animate(path, { ...timing, easing: "ease-in-out" }).onfinish = () => card.remove();
}
