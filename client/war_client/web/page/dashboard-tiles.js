/** The dashboard's grid of people, and the controls that filter and sort it. */

/** @import {DashboardView, PersonTile} from "./types.js" */
import { focusOn, h, text, word } from "./dom.js";
import { drawQrCode } from "./pieces.js";
import { drawEmoji } from "./player.js";

/**
 * A tile keeps its place until the host filters or sorts again, so that none moves from under the pointer.
 * Someone who is gone leaves a gap. A newcomer takes the first gap, or else goes at the end.
 */
export class PersonTiles {
  /** @type {string[]} The id in each place, or "" for a gap. */
  #places = [];
  #filter = "everyone";
  #sought = "";
  #byTable = false;
  #sortings = 0;
  /** The id of the one tile that Tab stops at. The arrow keys reach the others. */
  #current = "";

  /** @param {() => void} redraw */
  constructor(redraw) {
    const rearrange = () => {
      this.#places = [];
      redraw();
    };
    addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement && target.matches(".dash-filters button"))) return;
      if (target.dataset.filter) this.#filter = target.dataset.filter;
      else this.#byTable = !this.#byTable;
      rearrange();
    });
    addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement && target.matches(".dash-find"))) return;
      this.#sought = target.value;
      rearrange();
    });
    addEventListener("focusin", ({ target }) => {
      if (!(target instanceof HTMLElement && target.matches(".person"))) return;
      this.#current = target.dataset.item ?? "";
      redraw();
    });
  }

  /** @param {DashboardView} page @param {boolean} isCovered whether a menu lies over the dashboard */
  draw(page, isCovered) {
    if (!page.filters.some(({ id }) => id === this.#filter)) {
      this.#filter = "everyone";
      this.#places = [];
    }
    if (page.sortings !== this.#sortings) this.#places = [];
    this.#sortings = page.sortings;
    const placed = this.#arrange(page.tiles);
    const tabStop = placed.find((tile) => tile?.id === this.#current) ?? placed.find(Boolean);
    const tiles = placed.map((tile, at) =>
      tile ? drawTile(tile, tile === tabStop, isCovered) : h("div.gap", { key: at }),
    );
    return [
      this.#drawControls(page, isCovered),
      h("section.dash-people", { "aria-label": word("people") }, tabStop ? tiles : [drawNobody(page)]),
    ];
  }

  /** @param {DashboardView} page @param {boolean} isCovered */
  #drawControls({ filters }, isCovered) {
    const field = { type: "search", "aria-label": word("find"), placeholder: word("find"), value: this.#sought };
    return h("div.dash-filters", {}, [
      isCovered ? h("span.dash-find", {}, this.#sought) : h("input.dash-find", field),
      h("button.dash-button", { "aria-pressed": String(this.#byTable) }, word("by_table")),
      ...filters.map(({ id, label }) =>
        h("button.dash-button", { key: id, "data-filter": id, "aria-pressed": String(id === this.#filter) }, label),
      ),
    ]);
  }

  /** Gives a place to each tile that should be shown and has none. @param {PersonTile[]} tiles */
  #arrange(tiles) {
    const placed = new Set(this.#places);
    const newcomers = tiles.filter((tile) => !placed.has(tile.id) && this.#shouldShow(tile));
    if (this.#byTable)
      newcomers.sort((one, other) => (one.table || tiles.length + 1) - (other.table || tiles.length + 1));
    for (const { id } of newcomers) {
      const gap = this.#places.indexOf("");
      this.#places[gap < 0 ? this.#places.length : gap] = id;
    }
    const byId = new Map(tiles.map((tile) => [tile.id, tile]));
    this.#places = this.#places.map((id) => (byId.has(id) ? id : ""));
    return this.#places.map((id) => byId.get(id));
  }

  /** @param {PersonTile} tile */
  #shouldShow({ name, filters }) {
    return filters.some((each) => each === this.#filter) && folded(name).includes(folded(this.#sought.trim()));
  }

  /** Moves the focus among the tiles, or to the field. Returns whether the key was one for that. @param {string} key */
  takeKey(key) {
    const focused = document.activeElement;
    if (key === "/" && !focused?.matches("input")) {
      focusOn(".dash-find");
      return true;
    }
    const grid = document.querySelector(".dash-people");
    if (!grid || !focused) return false;
    const [first, second] = grid.querySelectorAll("button");
    if (key === "enter" && focused.matches(".dash-find") && first && !second) {
      first.focus();
      first.click();
      return true;
    }
    const places = [...grid.children];
    const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    const at = places.indexOf(focused);
    const last = places.length - 1;
    /** @type {Record<string, [number, number]>} For each key, where to look first, and the step to take past a gap. */
    const moves = focused.matches(".dash-find")
      ? { down: [0, 1], enter: [0, 1] }
      : {
          left: [at - 1, -1],
          right: [at + 1, 1],
          up: [at - columns, -columns],
          down: [at + columns, columns],
          home: [0, 1],
          end: [last, -1],
        };
    const move = moves[key];
    if (!move || !focused.matches(".person, .dash-find")) return false;
    let [index, step] = move;
    while (places[index]?.matches(".gap")) index += step;
    /** @type {HTMLElement | undefined} */ (places[index])?.focus();
    return true;
  }
}

/** Returns a name without its case and accents. @param {string} name */
function folded(name) {
  return name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {PersonTile} tile @param {boolean} isTabStop @param {boolean} isCovered */
function drawTile({ id, name, animal, presence, entry, place, sums, warning, filters }, isTabStop, isCovered) {
  const props = {
    key: id,
    "data-item": !isCovered && id,
    "data-filters": filters.join(" "),
    tabindex: isTabStop ? 0 : -1,
    title: [name, presence, entry, place, sums, warning].filter(Boolean).join("\n"),
  };
  return h("button.person", props, [
    h("span.person-name", {}, [drawEmoji("span", animal), h("b", { dir: "auto" }, name)]),
    h("span.person-state", {}, [text("span.person-presence", presence), text("span.person-entry", entry)]),
    h("span.person-place", {}, place),
    h("span.person-sums", {}, [text("span", sums), text("b.person-warning", warning)]),
  ]);
}

/** Until someone comes, the way in takes the tiles' place. @param {DashboardView} page */
function drawNobody({ tiles, address, call }) {
  if (tiles.length) return text("p", word("nobody"));
  return h("div.dash-welcome", {}, [drawQrCode(address), text("p", call)]);
}
