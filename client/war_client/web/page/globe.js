/** The globe, which lists the languages. A choice is kept in a cookie, and the page is fetched again. */

import { h, part, word } from "./dom.js";

export function drawGlobe() {
  return h("span.globe", {}, makeList);
}

function makeList() {
  const list = document.createElement("select");
  list.append(/** @type {HTMLTemplateElement} */ (part("languages")).content.cloneNode(true));
  list.value = document.documentElement.lang;
  list.setAttribute("aria-label", word("language"));
  list.addEventListener("change", () => choose(list.value));
  return list;
}

/** The projector and the host's page each have their own cookie. See web/browser_languages.py. @param {string} code */
function choose(code) {
  const page = location.pathname.match(/^\/(screen|host)/);
  // biome-ignore lint/suspicious/noDocumentCookie: a page on plain HTTP has no Cookie Store
  document.cookie = `war-language${page ? `-${page[1]}` : ""}=${code}; path=/; samesite=lax`;
  location.reload();
}
