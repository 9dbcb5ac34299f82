/** An open question: how each kind is drawn, and what its taps and keys mean. */

/** @import {ChoiceView, Intent, Option} from "./types.js" */
import { drawAnswer } from "./answer.js";
import { h, word } from "./dom.js";
import { drawCard } from "./pieces.js";

/** @param {ChoiceView} choice @param {boolean} numbers whether its cards are of the numbers deck */
export function drawChoice(choice, numbers) {
  const { kind, options, cursor, warning } = choice;
  if (kind === "answer") return drawAnswer(choice);
  const draw = kind === "amounts" ? drawAmount : drawOption;
  const buttons = options.map((option, index) => draw(option, index, index === cursor, numbers));
  if (choice.can_undo) buttons.push(h("button.button", { "data-intent": "erase" }, word("undo")));
  return h("div.choice", { role: "group", "aria-labelledby": "prompt", "data-many": options.length > 5 }, [
    h("p.warning", { role: "status" }, warning || (kind === "amounts" ? "" : word("how"))),
    h("div.options", { "data-key": kind === "amounts" ? "↑ ↓ ← →" : "← →" }, buttons),
  ]);
}

/** @param {Option} option @param {number} index @param {boolean} marked @param {boolean} numbers */
function drawOption({ label, card }, index, marked, numbers) {
  const props = { key: card, "data-option": index, "aria-pressed": String(marked) };
  if (!card) return h("button.button", props, label);
  return h("button.playable", { ...props, "aria-label": label }, [drawCard(card, {}, numbers)]);
}

/** @param {Option} option @param {number} index @param {boolean} marked */
function drawAmount({ label }, index, marked) {
  return h("div.stepper", { "data-option": index, "data-marked": marked }, [
    h("button.button", { "data-step": `${index}:-1`, "aria-label": word("less", { amount: label }) }, "−"),
    h("output", {}, label),
    h("button.button", { "data-step": `${index}:+1`, "aria-label": word("more", { amount: label }) }, "+"),
  ]);
}

/** @param {DOMStringMap} data of a button @returns {Intent | null} */
export function choiceIntent({ option, step, digit }) {
  if (digit) return { type: "digit", digit: Number(digit) };
  if (option) return { type: "choose", option: Number(option) };
  if (!step) return null;
  const [which, by] = step.split(":");
  return { type: "adjust", option: which === "0" ? 0 : 1, by: Number(by) < 0 ? -1 : 1 };
}

/** @param {ChoiceView} choice @param {string} key @returns {Intent | null} */
export function choiceKey({ kind }, key) {
  if (/^\d$/.test(key)) return { type: "digit", digit: Number(key) };
  if (key === "backspace") return { type: "erase" };
  if (kind === "answer") return null;
  if (key === "left" || key === "right") return { type: "move", by: key === "left" ? -1 : 1 };
  if (kind === "amounts" && (key === "up" || key === "down")) return { type: "adjust", by: key === "up" ? 1 : -1 };
  return null;
}
