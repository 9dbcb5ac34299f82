/** A player's progress: grids of their facts, and their results day by day. It is loaded when it is first opened. */

/** @import {FactGrid, Intent, ProgressView, View} from "./types.js" */
import { drawBoard } from "./board.js";
import { focusOn, h } from "./dom.js";
import { drawSheet } from "./menu.js";

/** @param {ProgressView} page @param {View} view */
export function draw(page, view) {
  const { practise_heading, to_practise, grids, days, print_label } = page;
  const facts = to_practise.map((fact) => h("li", {}, fact));
  const drawnGrids = grids.map((grid) => drawGrid(grid, page.key));
  return drawSheet(page, view, [
    h("div.progress", { tabindex: -1 }, [
      practise_heading && h("div.to-practise", {}, [h("h3", {}, practise_heading.text), h("ul", {}, facts)]),
      print_label && h("button.button.print", { "data-local": "print", "data-gold": true }, print_label),
      grids.length > 0 && h("div.facts", {}, [drawKey(page.key), ...drawnGrids]),
      days && drawBoard(days),
    ]),
  ]);
}

/** @param {ProgressView["key"]} symbols */
function drawKey(symbols) {
  const lines = symbols.map(({ cell, sign, meaning }) =>
    h("li", {}, [h("b", { "data-cell": cell, "aria-hidden": "true" }, sign), h("span", {}, meaning)]),
  );
  return h("ul.fact-key", {}, lines);
}

/** @param {FactGrid} grid @param {ProgressView["key"]} symbols */
function drawGrid({ caption, sign, rows, tally }, symbols) {
  /** @param {string} cell */
  const drawCell = (cell) => {
    const symbol = symbols.find((each) => each.cell === cell);
    const drawn = symbol && h("span", { role: "img", "aria-label": symbol.meaning }, symbol.sign);
    return h("td", { "data-cell": cell }, [drawn]);
  };
  /** @param {string} scope @param {number} index */
  const heading = (scope, index) => h("th", { scope }, String(index + 1));
  const body = rows.map((row, index) => h("tr", {}, [heading("row", index), ...row.map(drawCell)]));
  return h("table.fact-grid", { key: caption }, [
    h("caption", {}, [h("b", {}, caption), h("span", {}, tally)]),
    h("thead", {}, [h("tr", {}, [h("td", {}, sign), ...rows.map((_, index) => heading("col", index))])]),
    h("tbody", {}, body),
  ]);
}

/** Puts the focus inside what scrolls, so that the arrow keys scroll it. */
export function focus() {
  focusOn(".progress");
}

/** @param {ProgressView} _page @param {string} pressed @returns {Intent | null} */
export function key(_page, pressed) {
  return pressed === "escape" ? { type: "back" } : null;
}
