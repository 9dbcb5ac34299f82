/** The end of a match. */

/** @import {Placing, ResultsView, TableView} from "./types.js" */
import { chart, lineKey } from "./chart.js";
import { h, text } from "./dom.js";
import { drawEmoji } from "./player.js";

/** @param {ResultsView} results @param {TableView["celebration"]} celebration */
export function drawResults(results, celebration) {
  const { headline, picture, placings, facts, tally, warning, verified, code, practice, chart: course } = results;
  const crowned = placings.some(({ won, animal }) => won && animal);
  return h("div.results", { "data-results": true, "data-celebrating": celebration !== null }, [
    h("div.winner", {}, [
      h("div.portrait", {}, [crowned && drawEmoji("span.crown", "👑"), drawEmoji("span", picture)]),
      h("div", {}, [h("h3", {}, headline), text("p.tally", tally)]),
    ]),
    h(
      "ol.placings",
      {},
      placings.map((placing) => drawPlacing(placing, course !== null)),
    ),
    practice.length > 0 && drawPractice(practice, results.to_practise),
    course && h("div.course", { key: code }, () => chart(course)),
    h("div.small-print", {}, [
      text("p", facts.join(" ")),
      warning && h("p.verdict", { "data-verified": verified }, warning),
    ]),
  ]);
}

/** @param {Placing} placing @param {boolean} charted */
function drawPlacing(placing, charted) {
  const { seat, place, name, animal, count_text, wins_text, rematch_text, stars, highlight } = placing;
  const notes = [count_text, placing.has_left && wins_text, rematch_text].filter(Boolean);
  return h("li", { "--colour": `var(--seat${seat})`, "data-won": placing.won }, [
    h("b.rank", {}, [h("span", {}, place), charted && h("span.line-key", { key: seat }, () => lineKey(seat))]),
    h("div.who", {}, [
      drawEmoji("b", animal),
      h("b.name", {}, name),
      stars && h("span.stars", { role: "img", "aria-label": wins_text }, stars),
      h("span.figures", {}, notes.join(" · ")),
      rematch_text && drawEmoji("span", "✅"),
    ]),
    highlight && h("p.highlight", {}, [drawEmoji("span", placing.highlight_picture), h("span", {}, highlight)]),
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
