/** Tells a screen reader each spoken sentence, once. */

/** @import {View} from "./types.js" */
import { part } from "./dom.js";

const LINES_KEPT = 40;
/** @type {Set<string>} What the last table had to say. */
let told = new Set();
let lastPrompt = "";

/** @param {View} view */
export function narrate({ id, table, menu }) {
  if (!table) return;
  const { story, results, prompt, choice } = table;
  const sentences = new Map(story.map((line) => [`${line.number} ${line.spoken}`, line.spoken]));
  for (const line of results?.spoken ?? []) sentences.set(line, line);
  for (const [key, sentence] of sentences) if (!told.has(key)) say(sentence);
  told = new Set(sentences.keys());

  const asked = `${choice ? id : ""} ${prompt.spoken}`;
  if (prompt.spoken && !menu && asked !== lastPrompt) {
    lastPrompt = asked;
    say(prompt.spoken);
  }
}

/** @param {string} sentence */
function say(sentence) {
  const log = part("log");
  log.appendChild(document.createElement("p")).textContent = sentence;
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}
