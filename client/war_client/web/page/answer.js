/** A sum to answer: its cards, what has been typed, and a keypad. */

/** @import {Props} from "./dom.js" */
/** @import {ChoiceView} from "./types.js" */
import { h, word } from "./dom.js";
import { drawCard, drawNumber } from "./pieces.js";

/** @param {ChoiceView} choice */
export function drawAnswer({ options, question, typed, warning, fraction, number }) {
  const cards = options.map(({ card, label }) => drawCard(card, { role: "img", "aria-label": label }, true));
  return h("div.answer", { role: "group", "aria-labelledby": "prompt" }, [
    h("div.pair", {}, [...cards, number && drawNumber(number)]),
    h("p.equation", {}, [h("span", {}, question), h("output", {}, typed)]),
    h("p.warning", { role: "status" }, warning),
    h("div.keypad", { "data-fraction": fraction }, [
      ...[..."123456789"].map(drawDigit),
      drawKey("⌫", { "data-intent": "erase", "aria-label": word("erase") }),
      drawDigit("0"),
      fraction && drawKey("/", { "data-intent": "slash", "aria-label": word("slash") }),
      drawKey(word("ok"), { "data-action": "flip", "data-gold": true }),
    ]),
  ]);
}

/** @param {string} digit */
function drawDigit(digit) {
  return drawKey(digit, { "data-digit": digit });
}

/** @param {string} label @param {Props} props */
function drawKey(label, props) {
  return h("button.button.key", { key: label, ...props }, label);
}
