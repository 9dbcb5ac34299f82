/** A box of several lines, for pasting a list. */

/** @import {PasteView, View} from "./types.js" */
import { focusOn, h, word } from "./dom.js";
import { drawSheet } from "./menu.js";

/** @param {PasteView} page @param {View} view */
export function drawPaste(page, view) {
  const box = {
    "aria-labelledby": "title lines",
    // A browser cuts a longer paste short, and counts some characters twice. What is left must still be refused.
    maxlength: 2 * (page.longest + 1),
    rows: 12,
    spellcheck: "false",
  };
  return drawSheet(page, view, [
    h("form.paste", {}, [h("textarea", box, page.default), h("button.button", { "data-gold": true }, word("ok"))]),
  ]);
}

export function focusPaste() {
  focusOn("textarea");
}
