/** The pages of faces and of secret pictures. */

/** @import {FacesView, Intent, Item, PicturesView, View} from "./types.js" */
import { focusOn, h, text, word } from "./dom.js";
import { drawItem, drawSheet, menuKey } from "./menu.js";
import { drawEmoji } from "./player.js";

const SECRET_LENGTH = 3;

/** @param {Item} item @param {string} digit the key that picks it, if one does */
function drawTile({ id, label, picture }, digit = "") {
  const content = [
    text("span.digit", digit),
    drawEmoji("span", picture),
    h("b", { "data-long": label.length > 6 }, label),
  ];
  return h("button.tile", { key: id, "data-item": id }, content);
}

/** Draws the items that are not tiles. @param {Item[]} items */
function drawOthers(items) {
  const others = items.filter((item) => !item.picture).map((item) => drawItem(item, false));
  return others.length > 0 && h("div.items.others", {}, others);
}

/** @param {FacesView} faces @param {View} view */
export function drawFaces(faces, view) {
  const tiles = faces.items.filter((item) => item.picture).map((item) => drawTile(item));
  // "Someone else" scrolls with the faces, or a child whose name is out of sight would tap it.
  return drawSheet(faces, view, [h("div.tiles", { "data-many": tiles.length > 9 }, tiles), drawOthers(faces.items)]);
}

export function focusFaces() {
  focusOn(".tile");
}

/**
 * A letter moves the focus to the next name that begins with it.
 * @param {FacesView} faces @param {string} key @param {KeyboardEvent} event
 */
export function facesKey(faces, key, event) {
  const tiles = [...document.querySelectorAll(".tile")].filter((tile) => tile instanceof HTMLElement);
  const next = tiles.findIndex((tile) => tile.matches(":focus")) + 1;
  /** @param {HTMLElement} tile */
  const begins = (tile) => tile.querySelector("b")?.textContent?.normalize("NFD").toLowerCase().startsWith(key);
  if (key.length === 1) [...tiles.slice(next), ...tiles].find(begins)?.focus();
  return menuKey(faces, key, event);
}

/** @param {PicturesView} page @param {View} view */
export function drawPictures(page, view) {
  const tiles = page.items.filter((item) => item.picture).map((item) => drawTile(item, item.id));
  const dots = Array.from({ length: SECRET_LENGTH }, (_, index) => h("span.dot", { "data-filled": index < page.taps }));
  const progress = h("div.taps", {}, [
    h("p.dots", { role: "status" }, [
      drawEmoji("span", "🔑"),
      ...dots,
      h("span.unseen", {}, word("taps", { taps: String(page.taps) })),
    ]),
    h("button.item", { "data-intent": "erase", disabled: page.taps === 0 }, `⌫ ${word("undo")}`),
  ]);
  return drawSheet(page, view, [progress, h("div.tiles", {}, tiles), drawOthers(page.items)]);
}

/** @param {PicturesView} page @param {string} key @param {KeyboardEvent} event @returns {Intent | null} */
export function picturesKey(page, key, event) {
  if (/^[1-9]$/.test(key)) return event.repeat ? null : { type: "pick", item: key };
  return key === "backspace" ? { type: "erase" } : menuKey(page, key, event);
}
