/** A list to pick from, or a line to type: alone, or on a sheet over the table. */

/** @import {Item, MenuView, View} from "./types.js" */
import { drawBoard } from "./board.js";
import { h, text, word } from "./dom.js";
import { drawLogo } from "./pieces.js";

/** Enough for any name or chat, and far inside the gateway's limit on a message. */
const LONGEST_LINE = 200;

/** @param {View} view @param {MenuView} menu */
export function drawMenu({ id, notice, table }, menu) {
  const items = menu.items.map((item, index) => drawItem(item, index === menu.cursor));
  return h("div.veil", { "data-over-table": table !== null, "data-typed": menu.typed }, [
    !table && drawLogo(),
    h("div.sheet", { key: id, role: "dialog", "aria-labelledby": "title", "aria-describedby": "lines" }, [
      h("div.sheet-top", {}, [
        h("h2", { id: "title" }, menu.title),
        menu.closable && h("button.icon.close", { "data-intent": "back", "aria-label": word("back") }),
      ]),
      notice && h("p.notice", { role: "alert" }, notice),
      h("div.sheet-body", {}, [
        h(
          "div.lines",
          { id: "lines" },
          menu.text.map((line) => text("p", line)),
        ),
        menu.boards.length > 0 && h("div.boards", {}, menu.boards.map(drawBoard)),
        menu.typed ? drawForm(menu) : h("div.items", {}, items),
      ]),
    ]),
  ]);
}

/** @param {Item} item @param {boolean} first whether it is the one that Enter picks */
function drawItem({ id, label, detail, download }, first) {
  const props = { key: id, "data-item": id, "data-first": first };
  const words = [h("b", {}, label), text("span", detail)];
  return download ? h("a.item", { ...props, href: download, download: true }, words) : h("button.item", props, words);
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
  return h("form", {}, [h("input", line), h("button.button", { "data-gold": true }, word("ok"))]);
}

/** Into a menu that has opened, or back to the table from one that has closed. @param {boolean} open */
export function moveFocus(open) {
  const first = document.querySelector(open ? "input, [data-first]" : "[data-pile]");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

/** @param {number} by */
export function moveInMenu(by) {
  const items = [...document.querySelectorAll("[data-item]")].filter((item) => item instanceof HTMLElement);
  const at = items.findIndex((item) => item.matches(":focus"));
  items[(at + by + items.length) % items.length]?.focus();
}
