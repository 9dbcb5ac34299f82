/** Tells a screen reader each spoken sentence, once. */

/** @import {TableView} from "./types.js" */
import { part } from "./dom.js";

const LINES_KEPT = 40;
/** @type {Set<string>} The sentences of the last view, which have all been said. */
let told = new Set();
let lastPrompt = "";
let lastHoldup = "";

/** @param {TableView} table @param {number} id of the view @param {boolean} covered by another page */
export function narrate(table, id, covered) {
  const { story, results, prompt, choice, holdup } = table;
  const sentences = new Map(story.map((line) => [`${line.number} ${line.spoken}`, line.spoken]));
  for (const line of results?.spoken ?? []) sentences.set(line, line);
  for (const [key, sentence] of sentences) if (!told.has(key)) say(sentence);
  told = new Set(sentences.keys());

  const asked = `${choice ? id : ""} ${prompt.spoken}`;
  if (prompt.spoken && !covered && asked !== lastPrompt) {
    lastPrompt = asked;
    say(prompt.spoken);
  }

  // A holdup counts its seconds down, which is no reason to say it again.
  const withoutSeconds = holdup.replace(/\b\d+\b/g, "");
  if (holdup && withoutSeconds !== lastHoldup) say(holdup);
  lastHoldup = withoutSeconds;
}

/** @param {string} sentence */
function say(sentence) {
  const log = part("log");
  log.appendChild(document.createElement("p")).textContent = sentence;
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}
