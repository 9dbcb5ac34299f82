/** Picking a game: games as large tiles, and numbers to switch on and off. */

/** @import {GamesView, GameTile, Item, NumbersView, View} from "./types.js" */
import { h } from "./dom.js";
import { drawItem, drawSheet } from "./menu.js";
import { drawEmoji } from "./player.js";

/** @param {GamesView} menu @param {View} view */
export function drawGames(menu, view) {
  const drawn = menu.items.map((item, index) => {
    const tile = menu.tiles[index];
    return tile ? drawGame(item, tile, index === menu.cursor) : drawItem(item, index === menu.cursor);
  });
  return drawSheet(menu, view, [
    h("div.games", {}, drawn.slice(0, menu.tiles.length)),
    h("div.other-games", {}, drawn.slice(menu.tiles.length)),
  ]);
}

/** @param {Item} item @param {GameTile} tile @param {boolean} first whether it is the one that Enter picks */
function drawGame({ id, label, picture }, { age, length, about }, first) {
  return h("button.game", { key: id, "data-item": id, "data-first": first }, [
    drawEmoji("i", picture),
    h("b", {}, label),
    h("span.game-facts", {}, [h("span", {}, age), h("span", {}, length)]),
    h("span.game-about", {}, about),
  ]);
}

/** @param {NumbersView} menu @param {View} view */
export function drawNumbers(menu, view) {
  const [go, ...numbers] = menu.items;
  const switches = numbers.map(({ id, label }) => {
    const props = { key: id, "data-item": id, "aria-label": label, "aria-pressed": String(menu.chosen.includes(id)) };
    return h("button.number-switch", props, id);
  });
  return drawSheet(menu, view, [h("div.number-switches", {}, switches), go && h("div.go", {}, [drawItem(go, true)])]);
}
