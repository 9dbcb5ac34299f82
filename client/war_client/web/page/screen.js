/** A projector: the invitation, a table, or a tournament. No other page loads this. */

/** @import {PodiumStep, ScreenView, View} from "./types.js" */
import { celebrate } from "./celebration.js";
import { h, part, text, word } from "./dom.js";
import { drawQrCode } from "./pieces.js";
import { drawInvitation } from "./room.js";
import { drawName, drawSlide } from "./screen-columns.js";
import { play } from "./sounds.js";
import { drawTable, tableChanged } from "./table.js";

/** The wait before the fanfare, which is how long screen.css takes to raise the champion's step. */
const FANFARE_MS = 2000;

/** The projector's entry in pages.js. It is a class because it turns its slides on a timer. */
export class Projector {
  #kind = "";
  #turns = 0;
  #turning = 0;
  #fanfare = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    keepScreenLit();
    document.addEventListener("visibilitychange", keepScreenLit);
  }

  /** @param {ScreenView} screen @param {View} view */
  draw(screen, view) {
    const { kind, table, title, link } = screen;
    if (kind !== this.#kind) this.#begin(screen);
    if (table && !table.room) return drawTable(kind === "match" ? { ...table, title } : table, view, drawCorner(link));
    if (table || (kind === "invitation" && !screen.slides.length)) return drawInvitation(screen);
    return drawScreen(screen, this.#turns);
  }

  /** @param {ScreenView | null} before @param {ScreenView | null} now @param {View} view */
  changed(before, now, view) {
    if (before?.table || now?.table) tableChanged(before?.table ?? null, now?.table ?? null, view);
  }

  /** Starts the timers for a new kind of screen. @param {ScreenView} screen */
  #begin({ kind, slide_seconds, podium }) {
    this.#kind = kind;
    this.#turns = 0;
    clearInterval(this.#turning);
    clearTimeout(this.#fanfare);
    this.#turning = setInterval(() => {
      this.#turns++;
      this.redraw();
    }, 1000 * slide_seconds);
    if (podium.length) this.#fanfare = setTimeout(cheer, FANFARE_MS);
  }
}

/** Stops the screen from blanking. Browsers allow that only on localhost or HTTPS, and until the page is hidden. */
function keepScreenLit() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {}); // a low battery may forbid it
}

/** Keeps the address beside a table, so that latecomers can still join. @param {string} link */
function drawCorner(link) {
  return h("div.corner", {}, [h("p", {}, link), h("img", { src: "/qr.svg", alt: word("qr"), "data-qr": true })]);
}

function cheer() {
  play("win");
  celebrate(part("effects"));
}

/** @param {ScreenView} screen @param {number} turns */
function drawScreen(screen, turns) {
  const { kind, invitation, slides, podium } = screen;
  const slide = slides[turns % slides.length];
  const [large, small] = kind === "league" ? [null, invitation] : [invitation, null];
  return h("div.screen", { key: kind, "data-screen": kind }, [
    h("div.screen-top", {}, [
      h("div.screen-title", { "aria-live": "polite" }, [drawName("h2", screen.title), text("p", screen.about)]),
      screen.figure &&
        h("p.figure", {}, [h("b", { key: screen.figure }, screen.figure), text("span", screen.figure_label)]),
      small && drawQrCode(small.address),
    ]),
    h("div.screen-body", {}, [
      large &&
        h("div.join", {}, [drawQrCode(large.address), text("p", large.call), drawName("p.address", large.address)]),
      podium.length > 0 && h("ol.podium", {}, podium.map(drawStep)),
      slide && drawSlide(slide, slides),
    ]),
    h("div.screen-foot", {}, [
      small ? h("p", {}, [text("span", `${small.call} `), text("b", small.address)]) : h("p", {}, screen.footnote),
      text("p.page-number", slide?.caption ?? ""),
    ]),
  ]);
}

/** @param {PodiumStep} step */
function drawStep({ place, names, detail }) {
  return h("li.podium-step", { key: place, "data-place": place }, [
    ...names.map((name) => drawName("p", name)),
    h("div.block", {}, [h("b", {}, String(place)), text("span", detail)]),
  ]);
}
