/** Starts the page. Views come from the gateway and are drawn, and taps and keys go back to it as intents. */

/** @import {Update, View} from "./types.js" */
import { listenToBack } from "./back.js";
import { changed } from "./changes.js";
import { h, part, patch, text, word } from "./dom.js";
import { drawGlobe } from "./globe.js";
import { listenToKeys } from "./keys.js";
import { fetchKind } from "./late-pages.js";
import { Link } from "./link.js";
import { announceChanges, kindOf } from "./pages.js";
import { watchPresses } from "./presses.js";
import { isMuted, setMuted } from "./sounds.js";
import { listenToTaps } from "./taps.js";

const isProjector = location.pathname === "/screen";
const isHosts = location.pathname.startsWith("/host");
/** @type {View} */
const BLANK = { id: 0, notice: "", pages: [], ready: false, player: null, notice_is_good: false };
let view = BLANK;
/** @type {Update | null} Why there is no link, if there is none. */
let trouble = null;

const link = new Link(`${location.pathname.replace(/\/$/, "")}/socket`, hear, () => {
  trouble ??= { retry: true };
  drawBanner();
});

/** @param {Update} update */
function hear(update) {
  if (update.reload) location.reload();
  if (update.refusal || update.stopped) trouble = update;
  if (update.stopped) {
    view = { ...BLANK, notice: update.stopped };
    draw();
  }
  if (update.view || update.change) {
    const before = view;
    view = update.view ?? changed(view, update.change);
    trouble = null;
    draw();
    announceChanges(before, view);
  }
  drawBanner();
}

function draw() {
  for (const { type } of view.pages) fetchKind(type, draw);
  const pages = view.pages.map((page) => kindOf(page)?.draw(page, view));
  patch(part("app"), pages.length ? [...pages, isProjector && drawGlobe()] : [h("p.between", {}, view.notice)]);
}

function drawBanner() {
  const alert = view.pages.map((page) => ("alert" in page ? page.alert : "")).find(Boolean) ?? "";
  const offline = trouble?.stopped ? "" : word("offline");
  const why = trouble ? trouble.refusal || offline : alert;
  document.body.dataset.live = why ? "no" : "yes";
  patch(part("banner"), [
    text("p", why),
    trouble && !trouble.retry && !isHosts && h("button.button", { "data-local": "reconnect" }, word("reconnect")),
  ]);
}

/** @param {string} name of something that the page does by itself */
function doLocally(name) {
  if (name === "reconnect") link.check();
  if (name === "print") print();
  if (name === "sound") setMuted(!isMuted());
  draw();
}

if (isProjector) {
  document.documentElement.classList.add("projector");
  fetchKind("screen", draw); // at once, so that its style is there even if no view comes
}
watchPresses();
listenToTaps(() => view.id, link.send.bind(link), doLocally);
listenToKeys(
  () => view,
  (intent) => link.send(intent, view.id),
);
listenToBack(
  () => view,
  () => link.send({ type: "back" }, view.id),
);
