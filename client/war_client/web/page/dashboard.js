/** The host's dashboard: everyone's tile, and beside them the way in, the tournament and the requests. */

/** @import {DashboardView, Intent, Item, RequestRow, Switch, View} from "./types.js" */
import { PersonTiles } from "./dashboard-tiles.js";
import { focusOn, h, text, word } from "./dom.js";
import { drawGlobe } from "./globe.js";
import { drawQrCode } from "./pieces.js";

/** The dashboard's entry in pages.js. It is a class because it remembers the focus, and how its tiles are arranged. */
export class Dashboard {
  /** The id of the item that last had the focus, which gets it back when a menu closes. */
  #focused = "";
  #isCovered = false;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.tiles = new PersonTiles(redraw);
    addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement && target.closest(".dashboard")) this.#focused = target.dataset.item ?? "";
    });
  }

  /** @param {DashboardView} page @param {View} view */
  draw(page, { pages, notice, notice_is_good }) {
    // Menus look all over the document for their items and their field, so a covered dashboard has none of either.
    const isCovered = pages.length > 1;
    this.#isCovered = isCovered;
    const [next, ...otherSteps] = page.steps;
    return h("div.dashboard", { inert: isCovered }, [
      h("div.dash-top", {}, [
        h("h2", {}, page.title),
        ...page.tools.map((item) => this.#drawButton({ ...item, detail: "" })),
        drawGlobe(),
      ]),
      h("div.dash-side", {}, [
        h("div.dash-box.dash-join", {}, [
          drawQrCode(page.address),
          h("b", {}, page.address.replace(/^http:\/\/|\/$/g, "")),
          h("a", { href: "/screen", target: "_blank" }, page.projector),
        ]),
        h(
          "div.dash-switches",
          {},
          page.switches.map((each) => this.#drawSwitch(each)),
        ),
        drawSection("tournament", word("tournament"), [
          h("div.dash-steps", {}, [
            next && this.#drawButton(next, { "data-next": true }),
            ...otherSteps.map((item) => this.#drawButton({ ...item, detail: "" })),
          ]),
          ...page.text.map((line) => text("p", line)),
        ]),
        drawSection("requests", word("requests"), [
          h("div.dash-asking", { "aria-live": "polite" }, [
            !page.requests.length && text("p", word("no_requests")),
            ...page.requests.map((row) => this.#drawRequest(row)),
          ]),
        ]),
      ]),
      ...this.tiles.draw(page, isCovered),
      h("div.dash-foot", {}, [
        h("div", { role: "status" }, [!isCovered && notice && h("p.notice", { "data-good": notice_is_good }, notice)]),
        page.limits && this.#drawButton(page.limits, { "data-urgent": true }),
        text("p.dash-games", page.games_off),
      ]),
    ]);
  }

  /** @param {Item} item @param {import("./dom.js").Props} more */
  #drawButton({ id, label, detail, download }, more = {}) {
    const props = { key: id, "data-item": !this.#isCovered && id, ...more };
    const words = [h("b", {}, label), text("span", detail)];
    if (download) return h("a.dash-button", { ...props, href: download, download: true }, words);
    return h("button.dash-button", props, words);
  }

  /** Its key is its label, so it keeps the focus when it is switched. @param {Switch} setting */
  #drawSwitch({ item, on }) {
    return this.#drawButton(item, { key: item.label, role: "switch", "aria-checked": String(on) });
  }

  /** @param {RequestRow} row */
  #drawRequest({ agree, refuse }) {
    return h("div.dash-request", { key: agree.id }, [
      this.#drawButton(agree, { "data-urgent": true, title: agree.detail }),
      refuse && h("button.icon.close", { "data-item": !this.#isCovered && refuse.id, "aria-label": refuse.label }),
    ]);
  }

  focus() {
    if (this.#focused) focusOn(`[data-item="${CSS.escape(this.#focused)}"]`);
  }

  /** @param {DashboardView} _page @param {string} key @param {KeyboardEvent} event @returns {Intent | null} */
  key(_page, key, event) {
    if (this.tiles.takeKey(key)) event.preventDefault();
    return null;
  }
}

/**
 * Draws a box that scrolls by itself, so nothing else moves as it fills.
 * @param {string} name @param {string} heading @param {import("./dom.js").Child[]} content
 */
function drawSection(name, heading, content) {
  return h(`section.dash-box.dash-${name}`, { "aria-label": heading }, [h("h3", {}, heading), ...content]);
}
