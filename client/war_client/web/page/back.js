/** Makes the browser's Back do what Escape does, so that it leaves the site only where there is nothing to close. */

/** @import {View} from "./types.js" */
import { topPage } from "./pages.js";

/** Marks an extra entry in the browser's history, which is there for Back to step off. */
const EXTRA = "war-extra";

/** @param {() => View} current @param {() => boolean} goBack returns whether the gateway could be told */
export function listenToBack(current, goBack) {
  // Browsers skip an entry that a page added without being touched, so it is added then, and afterwards reused.
  for (const touch of ["click", "keyup"]) {
    addEventListener(touch, () => history.state !== EXTRA && history.pushState(EXTRA, ""));
  }
  addEventListener("popstate", ({ state }) => {
    if (state === EXTRA) return;
    if (canGoBack(current()) && goBack()) history.forward();
    else history.back();
  });
}

/** @param {View} view */
function canGoBack(view) {
  const page = topPage(view);
  if (page?.type === "table") return page.actions.some(({ id }) => id === "leave");
  return page !== undefined && "closable" in page && page.closable;
}
