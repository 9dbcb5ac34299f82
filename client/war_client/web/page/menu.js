/** A list to pick from, or a line to type: alone, or on a sheet over the table. */

/** @import {Child} from "./dom.js" */
/** @import {FacesView, GamesView, Intent, Item, MenuView, NumbersView, PicturesView, View} from "./types.js" */
/** @import {PasteView, ProgressView} from "./types.js" */
import { drawBoard } from "./board.js";
import { drawButton } from "./cues.js";
import { focusOn, h, text, word } from "./dom.js";
import { drawGlobe } from "./globe.js";
import { drawLogo } from "./pieces.js";
import { drawEmoji, drawOffer, drawPlayer } from "./player.js";

/** @typedef {MenuView | FacesView | GamesView | NumbersView | PasteView | PicturesView | ProgressView} AnyMenu */

/** Enough for any name or chat, and far inside the gateway's limit on a message. */
const LONGEST_LINE = 200;

/** @param {MenuView} menu @param {View} view */
export function drawMenu(menu, view) {
  const items = menu.items.map((item, index) => drawItem(item, index === menu.cursor));
  return drawSheet(menu, view, [
    menu.boards.length > 0 && h("div.boards", {}, menu.boards.map(drawBoard)),
    menu.typed ? drawForm(menu) : h("div.items", {}, items),
  ]);
}

/**
 * Draws what every kind of menu has: its sheet, title, notice and text.
 * @param {AnyMenu} menu @param {View} view @param {Child[]} body
 */
export function drawSheet(menu, { id, notice, notice_is_good, pages, player }, body) {
  const isOverlay = pages[0] !== menu;
  const isPlain = menu.type === "menu";
  const isOwnMenu = menu.title === player?.name;
  return h("div.veil", { "data-over-table": isOverlay, "data-typed": menu.typed, "data-page": menu.type }, [
    !isOverlay && isPlain && !menu.picture && drawLogo(),
    h("div.sheet", { key: id, role: "dialog", "aria-labelledby": "title", "aria-describedby": "lines" }, [
      h("div.sheet-top", {}, [
        drawEmoji("span.portrait", menu.picture),
        h("h2", { id: "title" }, menu.title),
        !isOwnMenu && drawPlayer(player),
        (isOwnMenu || (!player && !isOverlay)) && drawGlobe(),
        menu.closable && h("button.icon.close", { "data-intent": "back", "aria-label": word("back") }),
      ]),
      notice && h("p.notice", { role: "alert", "data-good": notice_is_good }, notice),
      h("div.sheet-body", {}, [
        h(
          "div.lines",
          { id: "lines" },
          menu.text.map((line) => text("p", line)),
        ),
        ...body,
      ]),
    ]),
    !isOverlay && isPlain && !menu.typed && drawOffer(player),
  ]);
}

/** @param {Item} item @param {boolean} first whether it is the one that Enter picks */
export function drawItem({ id, label, detail, download, picture, icon }, first) {
  const props = { key: id, "data-item": id, "data-first": first };
  const words = [drawEmoji("i", picture || icon), h("b", {}, label), text("span", detail)];
  if (!download) return h("button.item", props, words);
  const how = download.endsWith(".html") ? { target: "_blank" } : { download: true }; // a page is opened, to be printed
  return h("a.item", { ...props, href: download, ...how }, words);
}

/** @param {MenuView} menu */
function drawForm(menu) {
  const line = {
    "aria-labelledby": "title lines",
    placeholder: menu.default,
    maxlength: LONGEST_LINE,
    autocomplete: "off",
    enterkeyhint: "go",
  };
  return h("form", {}, [h("input", line), drawButton({ "data-gold": true }, "👍", word("ok"))]);
}

/** Puts the focus in the text field, or on the item that Enter picks. */
export function focusMenu() {
  focusOn("input, [data-first]");
}

/** @param {AnyMenu} menu @param {string} key @param {KeyboardEvent} event @returns {Intent | null} */
export function menuKey(menu, key, event) {
  if (menu.items.length && (key === "up" || key === "down")) {
    event.preventDefault();
    moveInMenu(key === "up" ? -1 : 1);
  }
  return key === "escape" && menu.closable ? { type: "back" } : null;
}

/** @param {number} by */
function moveInMenu(by) {
  const items = [...document.querySelectorAll("[data-item]")].filter((item) => item instanceof HTMLElement);
  const at = items.findIndex((item) => item.matches(":focus"));
  items[(at + by + items.length) % items.length]?.focus();
}
