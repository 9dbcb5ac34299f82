/** The end of a match. */

/** @import {Placing, ResultsView, TableView} from "./types.js" */
import { chart } from "./chart.js";
import { h, text } from "./dom.js";

/** @param {ResultsView} results @param {TableView["celebration"]} celebration */
export function drawResults(results, celebration) {
  const { headline, placings, facts, verdict, verified, code, chart: course } = results;
  return h("div.results", { "data-results": true, "data-celebrating": celebration !== null }, [
    h("h3", {}, headline),
    h("ol.placings", {}, placings.map(drawPlacing)),
    course && h("div.course", { key: code }, () => chart(course)),
    h("div.small-print", {}, [
      text("p", facts.join(" ")),
      h("p.verdict", { "data-verified": verified }, verdict),
      text("p", code),
    ]),
  ]);
}

/** @param {Placing} placing */
function drawPlacing({ seat, place, name, count_text, wins_text, rematch_text }) {
  return h("li", { "--colour": `var(--seat${seat})` }, [
    h("b.rank", {}, place),
    h("b.name", {}, name),
    h("span", {}, [count_text, wins_text, rematch_text].filter(Boolean).join(" · ")),
  ]);
}
