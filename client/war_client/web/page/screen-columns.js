/** A projector's slide: columns of players, or of matches, which may be joined into a bracket. */

/** @import {Column, PlayerLine, Slide} from "./types.js" */
import { h, text } from "./dom.js";

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = "600 100px system-ui, sans-serif";

/**
 * Draws one slide. Its lines are sized to suit all the slides, so that nothing jumps as they turn.
 * @param {Slide} slide @param {Slide[]} slides
 */
export function drawSlide(slide, slides) {
  const columns = slides.flatMap((each) => each.columns);
  const rows = Math.max(...columns.map(({ lines, matches }) => lines.length + 2 * matches.length));
  const captioned = columns.some((column) => column.caption || column.headings.length);
  const digits = Math.max(0, ...columns.flatMap(({ lines }) => lines.map((line) => line.place.length)));
  const props = { "--rows": rows, "--digits": digits, "--columns": slide.columns.length, "data-captioned": captioned };
  return h("div.columns", props, slide.columns.map(drawColumn));
}

/** Draws a name with its width, so that CSS can shrink or wrap it. @param {string} tag @param {string} name */
export function drawName(tag, name) {
  const ems = Math.ceil(ruler.measureText(name).width / 10 + 1) / 10;
  return h(`${tag}.fitted`, { "--ems": ems }, [h("span", {}, name)]);
}

/** @param {Column} column @param {number} index */
function drawColumn({ caption, headings, lines, matches, fed_from, minor }, index) {
  const items = [
    ...lines.map((line) => drawLine("li", line)),
    ...matches.map((match) => h("li.slot", {}, [drawMatch(match)])),
  ];
  const props = { key: index, "data-fed": fed_from || null, "data-minor": minor, "data-figures": headings.length };
  return h("div.column", props, [
    h("div.column-top", {}, [text("h3", caption), ...headings.map((heading) => text("span", heading))]),
    h("ul", {}, items),
  ]);
}

/** @param {PlayerLine[]} match */
function drawMatch(match) {
  const lines = match.map((line) => drawLine("div", line));
  return h("div.match", { "data-empty": !match.some((line) => line.name) }, lines);
}

/** @param {string} tag @param {PlayerLine} line */
function drawLine(tag, { name, place, note, figures, mark, share }) {
  return h(`${tag}.player`, { key: name, "data-mark": mark || null, "--share": share }, [
    text("span.player-place", place),
    drawName("span", name),
    text("span.player-note", note),
    ...figures.map((figure) => text("b", figure)),
  ]);
}
