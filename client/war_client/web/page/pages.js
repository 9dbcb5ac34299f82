/** The kinds of page that a browser shows. To show another, add it to `KINDS`, or to late-pages.js. */

/** @import {Child} from "./dom.js" */
/** @import {Intent, PageView, View} from "./types.js" */
import { drawMenu, focusMenu, menuKey } from "./menu.js";
import { drawPaste, focusPaste } from "./paste.js";
import { drawGames, drawNumbers } from "./picker.js";
import { drawFaces, drawPictures, facesKey, focusFaces, picturesKey } from "./sign-in.js";
import { drawTable, focusTable, tableChanged, tableKey } from "./table.js";

/**
 * @template Page
 * @typedef {object} PageKind How to show one kind of page.
 * @property {(page: Page, view: View) => Child} draw
 * @property {(page: Page, key: string, event: KeyboardEvent) => Intent | null} [key] Says what a key asks for.
 * @property {(topBefore?: PageView) => void} [focus] Moves the focus when the page asks a new question.
 * @property {(before: Page | null, now: Page | null, view: View) => void} [changed] Plays sounds and animations.
 */

/** @type {{[Type in PageView["type"]]?: PageKind<Extract<PageView, {type: Type}>>}} */
export const KINDS = {
  menu: { draw: drawMenu, key: menuKey, focus: focusMenu },
  games: { draw: drawGames, key: menuKey, focus: focusMenu },
  numbers: { draw: drawNumbers, key: menuKey, focus: focusMenu },
  paste: { draw: drawPaste, key: menuKey, focus: focusPaste },
  faces: { draw: drawFaces, key: facesKey, focus: focusFaces },
  pictures: { draw: drawPictures, key: picturesKey },
  table: { draw: drawTable, key: tableKey, focus: focusTable, changed: tableChanged },
};

/** @param {PageView} page @returns {PageKind<PageView> | undefined} */
export function kindOf(page) {
  return /** @type {PageKind<PageView> | undefined} */ (KINDS[page.type]);
}

/** Returns the page that keys and taps are meant for. @param {View} view @returns {PageView | undefined} */
export function topPage({ pages }) {
  return pages[pages.length - 1];
}

/** Tells each kind of page that is up, or has just gone, what changed. @param {View} before @param {View} now */
export function announceChanges(before, now) {
  const onePerKind = new Map([...before.pages, ...now.pages].map((page) => [page.type, page]));
  for (const [type, page] of onePerKind) {
    const [old, fresh] = [before, now].map(({ pages }) => pages.find((each) => each.type === type) ?? null);
    kindOf(page)?.changed?.(old, fresh, now);
  }
  const top = topPage(now);
  if (top && now.id !== before.id) kindOf(top)?.focus?.(topPage(before));
}
