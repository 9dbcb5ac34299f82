/** Shows one of a contest's matches, step by step, when the page's address names it. watching.py packs them. */

import { cardBack, cardFace } from "../../war_client/web/page/cards.js";
import { chart, lineKey } from "../../war_client/web/page/chart.js";
import { h, part, patch, text } from "../../war_client/web/page/dom.js";

/**
 * @typedef {{count: number, laid: number[], offered: number[], chosen: number, decision: string, error: string}} SeatShown
 * @typedef {{round: number, seats: SeatShown[], winner: number | null, at_war: boolean, story: string}} StepShown
 * @typedef {{names: string[], numbers: boolean, unit: string, winner: number | null, ending: string,
 *   steps: StepShown[]}} MatchShown
 */

const PLAY_EVERY = 900;
/** @type {Record<string, string | undefined>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "start", End: "end" };

const dialog = /** @type {HTMLDialogElement} */ (part("watching"));
/** @type {MatchShown} */
let match;
let at = 0;
let playing = 0;

async function followTheAddress() {
  const packed = /^#match-\d+$/.test(location.hash) && part(`packed-${location.hash.slice(1)}`);
  if (!packed) return dialog.close();
  const bytes = Uint8Array.from(atob(packed.textContent ?? ""), (letter) => letter.charCodeAt(0));
  match = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  goTo(1);
  dialog.showModal();
}

/** @param {number} step */
function goTo(step) {
  at = Math.max(0, Math.min(step, match.steps.length - 1));
  if (at === match.steps.length - 1) pause();
  patch(dialog, drawMatch());
  /** @type {HTMLInputElement} */ (dialog.querySelector("input")).value = String(at);
}

function pause() {
  clearInterval(playing);
  playing = 0;
}

/** @param {string} control */
function use(control) {
  const wasPlaying = playing;
  pause();
  if (control === "close") return dialog.close();
  const last = match.steps.length - 1;
  if (control === "play" && !wasPlaying) {
    if (at === last) at = 0;
    playing = setInterval(() => goTo(at + 1), PLAY_EVERY);
  }
  const war = match.steps.findIndex((step, index) => index > at && step.at_war && !match.steps[index - 1].at_war);
  goTo({ start: 0, back: at - 1, next: at + 1, war: war < 0 ? last : war, end: last }[control] ?? at);
}

function drawMatch() {
  const { names, steps, ending, unit } = match;
  const step = steps[at];
  const isOver = at === steps.length - 1;
  const winner = isOver ? match.winner : step.winner;
  const course = { samples: steps.map(({ seats }) => seats.map(({ count }) => count)), zero_is_out: false };
  const controls = { start: "Start", back: "Back", next: "Next", play: playing ? "Pause" : "Play", war: "Next war" };
  return [
    h("header", {}, [
      h("h2", {}, `Round ${step.round} of ${steps[steps.length - 1].round}`),
      ...Object.entries({ ...controls, end: "End", close: "Close" }).map(([id, label]) =>
        h("button", { key: id, "data-control": id, autofocus: id === "next" }, label),
      ),
    ]),
    h(
      "div.seats",
      {},
      step.seats.map((seat, index) => drawSeat(seat, index, names[index], winner === index)),
    ),
    h("p.story", { role: "status" }, [text("span", `${step.story} `), isOver && text("b", ending)]),
    h("input", { type: "range", max: steps.length - 1, "aria-label": "Step" }),
    h("div.course", { key: location.hash, "--at": at / (steps.length - 1) }, () =>
      chart({ ...course, title: `How many ${unit} each had`, axis: ending }),
    ),
  ];
}

/** @param {SeatShown} seat @param {number} index @param {string} name @param {boolean} hasWon */
function drawSeat({ count, laid, offered, chosen, decision, error }, index, name, hasWon) {
  return h("section.seat", { key: index, "data-won": hasWon }, [
    h("h3", {}, [h("span", {}, () => lineKey(index)), h("bdi", {}, name), h("span.count", {}, String(count))]),
    drawCards("laid", laid, -1),
    h("p.decision", {}, [text("b", error && `Error! ${error} `), text("span", decision)]),
    drawCards("offered", offered, chosen),
  ]);
}

/** @param {string} kind @param {number[]} cards @param {number} chosen */
function drawCards(kind, cards, chosen) {
  const drawn = cards.map((card, index) =>
    h("span", { key: `${index} ${card}`, "data-card": card, "data-chosen": index === chosen }, () =>
      card ? cardFace(card, match.numbers) : cardBack(),
    ),
  );
  return h(`div.cards.${kind}`, {}, drawn);
}

dialog.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.control) use(target.dataset.control);
});
dialog.addEventListener("input", ({ target }) => goTo(Number(/** @type {HTMLInputElement} */ (target).value)));
dialog.addEventListener("keydown", (event) => {
  const control = KEYS[event.key];
  if (!control || event.altKey) return;
  event.preventDefault();
  use(control);
});
dialog.addEventListener("close", () => {
  pause();
  if (location.hash.startsWith("#match-")) location.replace("#closed");
});
addEventListener("hashchange", followTheAddress);
followTheAddress();
