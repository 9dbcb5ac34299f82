// The court figures, from the waist up. x is 0 at the nose; y runs from the card's top edge to its middle, 175.

/** @typedef {[paint: string, path: string]} Shape Paints are in art.css. Later shapes cover earlier ones. */

/** @type {(x: number, y: number, radius: number) => string} */
const dot = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 0-.1Z`;

/** @type {Shape} */
const ROBE = ["robe", "M-88 175Q-86 138-30 126H30Q86 138 88 175"];
/** @type {Shape} */
const HAND = ["skin", "M66 143q10-7 20 0v16q-10 7-20 0ZM77 148h9m-9 6h9"];
/** @type {Shape} */
const SMILE = ["line", "M-10 107q10 9 20 0"];
/** @type {Shape[]} */
const FACE = [
  ["skin", "M-30 58H30V90C30 112 14 124 0 124S-30 112-30 90Z"],
  ["blush", dot(-19, 99, 6) + dot(19, 99, 6)],
  ["ink", dot(-13, 86, 3.6) + dot(13, 86, 3.6)],
  ["line", "M-20 78q7-5 13-1M20 78q-7-5-13-1M1 90l3 8q-3 3-7 1"],
];

/** @type {Shape[]} */
const KING = [
  ROBE,
  ["trim", "M-26 175V130H26V175"],
  ["white", "M-22 175-30 122-62 134Q-46 150-46 175M22 175 30 122 62 134Q46 150 46 175"],
  ["ink", "M-43 135l3 9h-6ZM-35 156l3 9h-6ZM43 135l3 9h-6ZM35 156l3 9h-6Z"],
  ["silver", "M-32 60Q-48 84-44 104Q-52 122-32 124H32Q52 122 44 104Q48 84 32 60Z"],
  ...FACE,
  ["silver", "M-31 94Q-38 138 0 160Q38 138 31 94Q24 112 0 106Q-24 112-31 94ZM-11 130l3 10M11 130l-3 10M0 132v15"],
  ["ruby", "M-8 113q8 12 16 0Z"],
  ["white", "M0 103Q-14 98-27 114Q-10 120 0 110Q10 120 27 114Q14 98 0 103Z"],
  ["robe", "M-32 52Q-34 26 0 26T32 52Z"],
  ["gold", "M-34 68-44 32-20 48 0 24 20 48 44 32 34 68Q0 60-34 68Z"],
  ["gold", dot(-44, 30, 5) + dot(0, 22, 6) + dot(44, 30, 5)],
  ["ruby", "M0 42l6 8-6 8-6-8Z"],
  ["silver", "M68 130V42L76 24 84 42V130ZM76 48v74"],
  ["gold", "M72 136h8v33h-8ZM58 128h36q5 5 0 10H58q-5-5 0-10Z"],
  HAND,
];

/** @type {Shape[]} */
const QUEEN = [
  ["hair", "M-28 54C-52 66-42 92-52 110S-58 146-36 150H36C58 146 62 128 52 110S52 66 28 54Z"],
  ["robe", "M-84 175Q-84 140-48 140L-24 134H24L48 140Q84 140 84 175"],
  ["trim", "M-26 175-44 140-24 134H24L44 140 26 175"],
  ["skin", "M-11 116V128L-30 135Q-22 162 0 162T30 135L11 128V116Z"],
  ["white", dot(-16, 137, 4) + dot(-9, 143, 4) + dot(9, 143, 4) + dot(16, 137, 4)],
  ["ruby", dot(0, 148, 5.5)],
  ...FACE,
  ["line", "M-16 85l-5-2M16 85l5-2"],
  ["lips", "M-10 108q6-4 10-2q4-2 10 2q-10 13-20 0Z"],
  ["hair", "M0 60Q-14 74-28 76L-33 96Q-44 58-22 54H22Q44 58 33 96L28 76Q14 74 0 60Z"],
  ["gold", dot(-33, 105, 4.5) + dot(33, 105, 4.5)],
  ["gold", "M-27 60-37 36Q-22 50-18 30Q-8 46 0 24Q8 46 18 30Q22 50 37 36L27 60Q0 52-27 60Z"],
  ["white", dot(-37, 34, 4) + dot(-18, 28, 4) + dot(0, 22, 5) + dot(18, 28, 4) + dot(37, 34, 4)],
  ["leaf", "M74 84h4v86h-4ZM78 124q0-20 17-22q1 18-17 22Z"],
  ["ruby", "M76 94C54 92 58 66 58 56L68 64 76 50 84 64 94 56C94 66 98 92 76 94ZM68 64q10 12 8 30M84 64l-9 13"],
  HAND,
];

/** @type {Shape[]} */
const JACK = [
  ROBE,
  ["trim", "M-44 175V130H44V175"],
  ["gold", "M-6 175V136H6V175M-52 175V132l8-3V175M52 175V132l-8-3V175"],
  ["hair", "M-32 58Q-44 80-40 100Q-48 114-28 116H28Q48 114 40 100Q44 80 32 58Z"],
  ["white", "M-16 116-34 128-20 148 0 134 20 148 34 128 16 116Z"],
  ...FACE,
  SMILE,
  ["hair", "M-32 84V58H32V84L24 68Q12 74 6 67Q-10 75-23 68Z"],
  ["robe", "M-34 60C-64 54-48 26-6 28S58 52 34 60Z"],
  ["trim", "M-35 66V55Q0 46 35 55V66Q0 58-35 66Z"],
  ["white", "M20 54Q14 20 60 15Q56 24 49 27L54 30Q46 40 38 41L41 45Q32 52 20 54ZM20 54Q28 34 42 25"],
  ["gold", `${dot(20, 55, 6)}M73 70h6v100h-6Z`],
  ["silver", "M76 32Q94 60 76 76Q58 60 76 32ZM76 48v26"],
  ["robe", "M79 82h20l-8 10 8 10H79Z"],
  HAND,
];

/** @type {Shape[]} */
const JESTER = [
  ["trim", "M0 175V126H-30Q-80 138-82 175"],
  ["robe", "M0 175V126H30Q80 138 82 175"],
  ["white", "M-24 112-58 146-30 140-26 162-10 146 0 164 10 146 26 162 30 140 58 146 24 112Z"],
  ["gold", dot(-58, 148, 6) + dot(-26, 163, 6) + dot(26, 163, 6) + dot(58, 148, 6)],
  ["hair", "M-30 66-44 84-36 86-42 100-26 102H26L42 100 36 86 44 84 30 66Z"],
  ...FACE,
  ["white", "M-15 105q15 4 30 0q-3 13-15 13t-15-13Z"],
  ["ruby", dot(0, 96, 5.5)],
  ["gold", "M-18 60Q-18 14 24 20Q8 32 18 60Z"],
  ["robe", "M0 64C-8 26-56 18-58 62Q-40 46-32 68Z"],
  ["trim", "M0 64C14 24 76 22 76 70Q46 42 32 68Z"],
  ["gold", `M-33 72V62Q0 54 33 62V72Q0 64-33 72Z${dot(-56, 66, 6)}${dot(29, 21, 6)}${dot(76, 75, 6)}`],
];

/** @type {Record<number, Shape[] | undefined>} */
export const COURTS = { 11: JACK, 12: QUEEN, 13: KING, 15: JESTER };
