/** Describes elements as data, and updates the page in place to match, so that focus, taps and animations survive. */

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Props
 *   Attributes, `--variables` and a `key`. An element is made afresh only when its tag, classes or key change.
 * @typedef {{tag: string, props: Props, content: Child[] | string | (() => Element)}} Sketch
 * @typedef {Sketch | null | undefined | false | ""} Child
 */

/** @type {WeakMap<Element, {identity: string, props: Props}>} */
const drawn = new WeakMap();

/**
 * Describes an element.
 * @param {string} tag with its classes, as in "p.note.small"
 * @param {Props} props
 * @param {Sketch["content"]} content children, text, or a picture to make once
 * @returns {Sketch}
 */
export function h(tag, props = {}, content = []) {
  return { tag, props, content };
}

/** Describes an element of text, or none if the text is empty. @param {string} tag @param {string} words */
export function text(tag, words) {
  return words ? h(tag, {}, words) : null;
}

/** Makes the children match their descriptions, reusing those that it can. @param {Element} parent @param {Child[]} children */
export function patch(parent, children) {
  const spare = [...parent.children];
  const wanted = children.flatMap((sketch) => {
    if (!sketch) return [];
    const identity = `${sketch.tag} ${sketch.props.key}`;
    const index = spare.findIndex((element) => drawn.get(element)?.identity === identity);
    const element = index < 0 ? create(sketch) : /** @type {HTMLElement} */ (spare.splice(index, 1)[0]);
    update(element, sketch);
    drawn.set(element, { identity, props: sketch.props });
    return [element];
  });
  for (const element of spare) element.remove();
  wanted.forEach((element, index) => {
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
  });
}

/** @param {Sketch} sketch */
function create({ tag, content }) {
  const [name = "", ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  if (typeof content === "function") element.append(content());
  return element;
}

/** @param {HTMLElement} element @param {Sketch} sketch */
function update(element, { props, content }) {
  const before = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  if (Array.isArray(content)) patch(element, content);
  else if (typeof content === "string" && element.textContent !== content) element.textContent = content;
}

/** Moves the focus to the first element that matches, if one does. @param {string} selector */
export function focusOn(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/** @param {string} id of an element in index.html */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Returns one of the page's own words, which web/page_words.py has put into index.html.
 * @param {string} id
 * @param {Record<string, string>} values for its placeholders
 */
export function word(id, values = {}) {
  const words = /** @type {HTMLTemplateElement} */ (part("words")).content.getElementById(id)?.textContent ?? "";
  return words.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
