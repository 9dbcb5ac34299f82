/** The kinds of page that most visits never show. Their code and style are fetched only when they are needed. */

import { KINDS } from "./pages.js";

/** @type {Record<string, {styles: string[], make: (redraw: () => void) => Promise<object>} | undefined>} */
const LATE_KINDS = {
  screen: {
    styles: ["/screen.css", "/screen-columns.css"],
    make: async (redraw) => new (await import("./screen.js")).Projector(redraw),
  },
  dashboard: {
    styles: ["/dashboard.css"],
    make: async (redraw) => new (await import("./dashboard.js")).Dashboard(redraw),
  },
  progress: { styles: ["/progress.css"], make: () => import("./progress.js") },
};

/** @type {Set<string>} */
const asked = new Set();

/**
 * Adds a kind of page to `KINDS` and draws it, if it is one of the late ones and has not been asked for before.
 * @param {keyof typeof KINDS} type @param {() => void} redraw
 */
export async function fetchKind(type, redraw) {
  const late = LATE_KINDS[type];
  if (!late || asked.has(type)) return;
  asked.add(type);
  try {
    const [kind] = await Promise.all([late.make(redraw), ...late.styles.map(addStyle)]);
    Object.assign(KINDS, { [type]: kind });
  } catch {
    return location.reload(); // a browser will not try a failed import again, and a reload keeps the player's place
  }
  redraw();
  KINDS[type]?.focus?.();
}

/** Adds a style sheet, and waits until it has come. @param {string} href */
function addStyle(href) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}
