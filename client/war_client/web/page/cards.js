// Cards and chips, as SVG in a box of 250 by 350. Their colours are in art.css.

import { COURTS } from "./courts.js";
import { word } from "./dom.js";
import { svg } from "./svg.js";

const JACK = 11;
const JOKER = 15;
const HALF_TURN = "rotate(180 125 175)";
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** The outline of each suit, 100 high and centred on the origin. */
const SUITS = [
  "M-16-9A24 24 0 1 1 16-9A24 24 0 1 1 4 20Q6 40 18 50H-18Q-6 40-4 20A24 24 0 1 1-16-9Z",
  "M0-52Q18-22 42 0Q18 22 0 52Q-18 22-42 0Q-18-22 0-52Z",
  "M0 48C-16 24-48 6-48-21C-48-50-10-56 0-26C10-56 48-50 48-21C48 6 16 24 0 48Z",
  "M0-52C14-30 46-14 46 10C46 34 16 40 4 22Q6 40 18 50H-18Q-6 40-4 22C-16 40-46 34-46 10C-46-14-14-30 0-52Z",
];
const STAR = "M0-50 14-17 50-14 23 10 31 46 0 27-31 46-23 10-50-14-14-17Z";

/** Each number as pen strokes in a box of 36 by 56, so that a rank looks the same whatever fonts a phone has.
 * @type {Record<number, string>} */
const RANKS = {
  1: "M5 13 20 0V56M5 56H34",
  2: "M2 14C4-5 34-5 34 15C34 30 8 40 2 56H35",
  3: "M3 0H33L16 21C42 21 40 57 17 57Q6 57 1 48",
  4: "M27 56V0L0 40H37",
  5: "M32 0H7L4 25C40 8 46 57 17 57Q7 57 2 49",
  6: "M27 0Q3 8 1 39A17 17 0 1 0 1 38.9",
  7: "M1 0H35Q18 26 13 56",
  8: "M18 25C-2 25 0-1 18-1S38 25 18 25C-5 25-5 57 18 57S41 25 18 25Z",
  9: "M9 56Q33 48 35 17A17 17 0 1 0 35 17.1",
  10: "M-4 0V56M15 14C15-5 39-5 39 14V42C39 61 15 61 15 42Z",
};

/** The same for the letters in the corners of court cards and aces. Any other letter is written in a font.
 * @type {Record<string, string | undefined>} */
const LETTERS = {
  J: "M16 0H31V39C31 62 2 62 2 42",
  Q: "M0 19C0-7 35-7 35 19V36C35 62 0 62 0 36ZM20 40 38 60",
  K: "M2 0V56M33 0 3 34M15 22 35 56",
  A: "M0 56 18 0 36 56M6 41H30",
  B: "M2 26H17C37 26 37 0 17 0H2V56H19C41 56 41 26 17 26",
  D: "M2 0H12C44 0 44 56 12 56H2Z",
  R: "M2 56V0H17C39 0 39 30 17 30H2M17 30 35 56",
  V: "M0 0 18 56 36 0",
};

/** The ranks that the numbers deck writes differently.
 * @type {Record<number, string | undefined>} */
const NUMBERS = {
  11: "M-6 9 5 0V56M23 9 34 0V56",
  12: "M-4 0V56M13 13C14-4 39-4 39 14C39 30 18 40 13 56H40",
};

/** @typedef {[x: number, y: number]} Point */
/** @type {(y: number) => Point[]} */
const pair = (y) => [
  [96, y],
  [154, y],
];
/** @type {(y: number) => Point[]} */
const single = (y) => [[125, y]];
const FOUR = [...pair(72), ...pair(278)];
const SIX = [...FOUR, ...pair(175)];
const TALL_EIGHT = [...pair(56), ...pair(144), ...pair(206), ...pair(294)];
/** @type {Record<number, Point[] | undefined>} */
const PIPS = {
  2: [...single(82), ...single(268)],
  3: [...single(72), ...single(175), ...single(278)],
  4: FOUR,
  5: [...FOUR, ...single(175)],
  6: SIX,
  7: [...SIX, ...single(123)],
  8: [...SIX, ...single(123), ...single(227)],
  9: [...pair(56), ...pair(128), ...pair(222), ...pair(294), ...single(175)],
  10: [...TALL_EIGHT, ...single(100), ...single(250)],
  11: [...[50, 100, 150, 200, 250].flatMap(pair), ...single(300)],
  12: [50, 100, 150, 200, 250, 300].flatMap(pair),
};

/**
 * @param {number} card Four times the rank, plus the suit.
 * @param {boolean} numbers Whether it is of the numbers deck. It then has no suits but those that a child should count.
 * @returns {SVGSVGElement}
 */
export function cardFace(card, numbers = false) {
  const rank = Math.floor(card / 4);
  const suit = rank === JOKER ? STAR : SUITS[card % 4];
  const shapes = numbers
    ? [...pips(rank, suit), ...bothWays(numeral(NUMBERS[rank] ?? RANKS[rank]))]
    : [...middle(rank, suit), ...bothWays(...corner(rank, suit))];
  return picture(`art-card art-${SUIT_NAMES[card % 4]}`, paper(), ...shapes);
}

/** @returns {SVGSVGElement} */
export function cardBack() {
  let lattice = "";
  for (let y = 50; y <= 300; y += 25) {
    for (let x = y % 50 ? 75 : 50; x <= 200; x += 50) {
      lattice += `M${x} ${y - 20}l20 20-20 20-20-20Z`;
    }
  }
  return picture(
    "art-card art-back",
    paper(),
    svg("rect", { class: "art-field", x: 12, y: 12, width: 226, height: 326, rx: 11 }),
    path("lattice", lattice),
    svg("rect", { class: "art-gilt", x: 23, y: 23, width: 204, height: 304, rx: 6 }),
    svg("circle", { class: "art-field", cx: 125, cy: 175, r: 72 }),
    svg("circle", { class: "art-medal", cx: 125, cy: 175, r: 63 }),
    ...SUITS.map((suit, turn) =>
      svg("path", {
        class: "art-gold",
        d: suit,
        transform: `translate(125 175)rotate(${turn * 90})translate(0 -32)scale(.4)`,
      }),
    ),
  );
}

/**
 * @param {number} fraction The height of this stack of chips, from 0 to 1.
 * @returns {SVGSVGElement}
 */
export function chipStack(fraction) {
  const count = Math.ceil(Math.min(fraction, 1) * 10);
  const chips = Array.from({ length: count }, (_, level) =>
    svg(
      "g",
      { class: `art-chip${level % 3}`, transform: `translate(${125 + 5 * Math.sin(level * 2.4)} ${276 - level * 24})` },
      path("edge", "M-105 0v22a105 44 0 0 0 210 0V0Z"),
      path("spots", "M-88 24v22l22 10V34ZM-16 43v22h32V43ZM88 24v22L66 56V34Z"),
      svg("ellipse", { class: "art-top", rx: 105, ry: 44 }),
      svg("ellipse", { class: "art-ring", rx: 88, ry: 35, pathLength: 16 }),
      svg("ellipse", { class: "art-spots", rx: 48, ry: 18 }),
    ),
  );
  return picture("art-chips", ...chips);
}

/** @type {(rank: number, suit: string) => SVGElement[]} */
function corner(rank, suit) {
  if (rank === JOKER) {
    return [pip(suit, [37, 40], 52)];
  }
  return [rank < JACK ? numeral(RANKS[rank]) : letter(rank), pip(suit, [36, 110], 38)];
}

/** @param {number} rank of a court card or an ace */
function letter(rank) {
  const sign = [word("jack"), word("queen"), word("king"), word("ace")][rank - JACK];
  const strokes = LETTERS[sign];
  if (strokes) return numeral(strokes);
  const written = svg("text", { class: "art-pip", x: 37, y: 78, "font-size": 72, "text-anchor": "middle" });
  written.textContent = sign;
  return written;
}

/** @param {string} strokes */
function numeral(strokes) {
  return svg("path", { class: "art-rank", d: strokes, transform: "translate(19 22)" });
}

/** @type {(rank: number, suit: string) => SVGElement[]} */
function middle(rank, suit) {
  const court = COURTS[rank];
  if (court) {
    const figure = svg(
      "g",
      { class: "art-figure", transform: "translate(134)" },
      ...court.map((shape) => path(...shape)),
    );
    return [
      path("panel", "M80 10H228q12 0 12 12V196L180 230V330q0 10-10 10H22q-12 0-12-12V154L70 120V20q0-10 10-10Z"),
      ...bothWays(figure),
      svg("g", { class: "art-figure" }, path("gold", "M30 169H220q6 6 0 12H30q-6-6 0-12Z")),
    ];
  }
  return pips(rank, suit);
}

/** @type {(rank: number, suit: string) => SVGElement[]} */
function pips(rank, suit) {
  const size = rank <= 3 ? 76 : rank <= 8 ? 52 : rank <= 10 ? 45 : 41;
  return PIPS[rank]?.map((point) => pip(suit, point, size)) ?? [pip(suit, [125, 175], 140)];
}

/** Pips below the middle hang upside down, as on a real card.
 * @type {(suit: string, at: Point, size: number) => SVGElement} */
function pip(suit, [x, y], size) {
  const scale = (y > 175 ? -size : size) / 100;
  return svg("path", { class: "art-pip", d: suit, transform: `translate(${x} ${y})scale(${scale})` });
}

/** @type {(...shapes: SVGElement[]) => SVGElement[]} */
function bothWays(...shapes) {
  return [...shapes, svg("g", { transform: HALF_TURN }, ...shapes.map((shape) => shape.cloneNode(true)))];
}

function paper() {
  return svg("rect", { class: "art-paper", x: 1, y: 1, width: 248, height: 348, rx: 19 });
}

/** @type {(paint: string, d: string) => SVGElement} */
function path(paint, d) {
  return svg("path", { class: `art-${paint}`, d });
}

/** @type {(kind: string, ...shapes: SVGElement[]) => SVGSVGElement} */
function picture(kind, ...shapes) {
  return svg("svg", { class: kind, viewBox: "0 0 250 350", "aria-hidden": "true" }, ...shapes);
}
