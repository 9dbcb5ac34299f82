// The chart of a match, with a line for each seat's count.

import { svg } from "./svg.js";

/**
 * Draws the chart to fill its box. Only the lines stretch: the words and the strokes keep their size.
 * @param {import("./types.js").Chart} chart
 * @returns {Element}
 */
export function chart({ samples, zero_is_out, axis, title }) {
  const most = Math.max(1, ...samples.flat());
  const steps = Math.max(1, samples.length - 1);
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${steps} ${most}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "art-grid", d: `M0 0H${steps}M0 ${most / 2}H${steps}M0 ${most}H${steps}` }),
  );
  for (const seat of samples[0]?.keys() ?? []) {
    let counts = samples.map((sample) => sample[seat]);
    if (zero_is_out) {
      // The line ends where the seat went out for good.
      counts = counts.slice(0, counts.map((count) => count > 0).lastIndexOf(true) + 2);
    }
    const points = counts.map((count, step) => `${step},${most - count}`).join(" ");
    plot.append(svg("polyline", { class: `art-seat${seat}`, points }));
  }
  const figure = element("figure", "art-chart", "");
  figure.append(
    element("figcaption", "art-title", title),
    element("span", "art-most", String(most)),
    element("span", "art-zero", "0"),
    plot,
    element("span", "art-axis", axis),
  );
  return figure;
}

/** A short piece of a seat's line, to stand beside its name. @param {number} seat */
export function lineKey(seat) {
  const line = svg("line", { class: `art-seat${seat}`, x1: "5%", x2: "95%", y1: "50%", y2: "50%" });
  return svg("svg", { class: "art-key", "aria-hidden": "true" }, line);
}

/** @type {(tag: string, className: string, textContent: string) => HTMLElement} */
function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}
