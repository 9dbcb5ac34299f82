/** The end of a match. */

/** @import {Placing, ResultsView, TableView} from "./types.js" */
import { chart, lineKey } from "./chart.js";
import { h, text } from "./dom.js";
import { drawEmoji } from "./player.js";

/** @param {ResultsView} results @param {TableView["celebration"]} celebration */
export function drawResults(results, celebration) {
  const { headline, placings, facts, verdict, verified, code, practice, chart: course } = results;
  return h("div.results", { "data-results": true, "data-celebrating": celebration !== null }, [
    h("h3", {}, headline),
    h(
      "ol.placings",
      {},
      placings.map((placing) => drawPlacing(placing, course !== null)),
    ),
    practice.length > 0 && drawPractice(practice, results.to_practise),
    course && h("div.course", { key: code }, () => chart(course)),
    h("div.small-print", {}, [
      text("p", facts.join(" ")),
      h("p.verdict", { "data-verified": verified }, verdict),
      text("p", code),
    ]),
  ]);
}

/** @param {Placing} placing @param {boolean} charted */
function drawPlacing({ seat, place, name, animal, count_text, wins_text, rematch_text, score_text }, charted) {
  return h("li", { "--colour": `var(--seat${seat})` }, [
    h("b.rank", {}, [h("span", {}, place), charted && h("span.line-key", { key: seat }, () => lineKey(seat))]),
    drawEmoji("b", animal),
    h("b.name", {}, name),
    h("span", {}, [count_text, wins_text, rematch_text].filter(Boolean).join(" · ")),
    text("p.record", score_text),
  ]);
}

/**
 * Draws how the sums went. The facts follow the last line, which wraps between them and never inside one.
 * @param {string[]} lines @param {string[]} facts
 */
function drawPractice(lines, facts) {
  const clauses = facts.map((fact, index) => h("span.clause", {}, index < facts.length - 1 ? `${fact}, ` : fact));
  const paragraphs = lines.map((line, index) =>
    h("p", {}, index < lines.length - 1 ? line : [h("span.clause", {}, `${line} `), ...clauses]),
  );
  return h("div.practice", {}, paragraphs);
}
