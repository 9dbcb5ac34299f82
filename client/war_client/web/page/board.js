/** Figures in columns. A long board scrolls by itself, and the reader's own row sticks in sight. */

/** @import {Board} from "./types.js" */
import { h } from "./dom.js";

/** @param {Board} board */
export function drawBoard({ caption, headings, figure_names, rows, yours }) {
  /** @param {string} tag @param {string[]} row */
  const cells = (tag, row) => row.map((cell, at) => h(tag, { "data-figure": figure_names[at] !== "" }, cell));
  const body = rows.map((row, index) => h("tr", { "aria-current": index === yours && "true" }, cells("td", row)));
  return h("div.board", { key: caption, tabindex: 0, role: "group", "aria-label": caption }, [
    h("table", {}, [
      h("caption", {}, caption),
      h("thead", {}, [h("tr", {}, cells("th", headings))]),
      h("tbody", {}, body),
    ]),
  ]);
}
