/** Joins the parts: views come from the link and are drawn, heard and felt; intents go back. */

/** @import {ProjectorView} from "./screen-types.js" */
/** @import {Update} from "./types.js" */
import { h, part, patch, text, word } from "./dom.js";
import { react } from "./effects.js";
import { listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { drawMenu, moveFocus } from "./menu.js";
import { narrate } from "./narrator.js";
import { isMuted, setMuted } from "./sounds.js";
import { drawTable } from "./table.js";
import { listenToTaps } from "./taps.js";

const projecting = location.pathname === "/screen";
/** @type {import("./screen.js").Projector | null} Once its code has come. */
let projector = null;
/** @type {ProjectorView} */
let view = { id: 0, notice: "", menu: null, table: null, ready: false };
/** @type {Update | null} Why there is no link, if there is none. */
let trouble = null;

const link = new Link(`${location.pathname.replace(/\/$/, "")}/socket`, hear, () => {
  trouble ??= { retry: true };
  drawBanner();
});

/** @param {Update} update */
function hear(update) {
  if (update.refusal) trouble = update;
  if (update.view) {
    const before = view;
    view = update.view;
    trouble = null;
    draw();
    narrate(view);
    react(before.table, view.table);
    if ((view.menu || before.menu) && view.id !== before.id) moveFocus(view.menu !== null);
  }
  drawBanner();
}

function draw() {
  const { menu, table, notice } = view;
  if (projecting) patch(part("app"), [projector?.draw(view)]);
  else {
    const between = !menu && !table && h("p.between", {}, notice);
    patch(part("app"), [table && drawTable(view, table, false), menu && drawMenu(view, menu), between]);
  }
}

function drawBanner() {
  const why = trouble ? trouble.refusal || word("offline") : view.table?.alert || view.screen?.alert || "";
  document.body.dataset.live = why ? "no" : "yes";
  patch(part("banner"), [
    text("p", why),
    trouble?.afresh && h("a.button", { href: "/new" }, trouble.afresh),
    trouble && !trouble.retry && h("button.button", { "data-local": "reconnect" }, word("reconnect")),
  ]);
}

/** @param {string} name of something that the page does by itself */
function doLocally(name) {
  if (name === "reconnect") link.check();
  if (name === "sound") setMuted(!isMuted());
  draw();
}

if (projecting) {
  document.documentElement.classList.add("projector");
  import("./screen.js").then(({ Projector }) => {
    projector = new Projector(draw);
    draw();
  });
}
listenToTaps(() => view.id, link.send.bind(link), doLocally);
listenToKeys(
  () => view,
  (intent) => link.send(intent, view.id),
);
