// Lists what cannot be read or tapped on the top page: text that is cut off, out of reach, outside its button or seat,
// or printed over other text, controls that are too small or that overlap, and deciding cards that are slivers.
() => {
  const SLACK = 1.5;
  /** Left out of sight on purpose: words for screen readers, old story lines, and the reader's own name. */
  const EXEMPT = ".unseen, .earlier, .me .name, [inert]";
  const found = new Set();
  const app = document.getElementById("app");
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const holds = (outer, inner) =>
    Math.max(outer.left - inner.left, inner.right - outer.right, outer.top - inner.top, inner.bottom - outer.bottom) <=
    SLACK;

  /** Checks that scrolling can bring all of a box into sight, and returns the element that scrolls it. */
  function reach(element, box, name) {
    let scroller = null;
    for (let parent = element; parent; parent = parent.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(parent);
      if (overflowY === "visible") continue;
      const frame = parent.getBoundingClientRect();
      const left = frame.left - parent.scrollLeft;
      const top = frame.top - parent.scrollTop;
      // Only a board of figures may scroll sideways.
      const width = overflowX === "auto" && parent.matches(".board") ? parent.scrollWidth : frame.width;
      const height = overflowY === "auto" ? parent.scrollHeight : frame.height;
      if (!holds(new DOMRect(left, top, width, height), box)) found.add(`cut off: ${name}`);
      if (width > frame.width + SLACK || height > frame.height + SLACK) {
        scroller ??= parent;
        box = frame;
        if (frame.height < 44) found.add(`no room to scroll to: ${name}`);
      }
    }
    return scroller;
  }

  function findOverlaps(things) {
    things.forEach((one, index) => {
      for (const other of things.slice(0, index))
        if (one.owner !== other.owner && one.scroller === other.scroller && overlap(one.box, other.box))
          found.add(`overlap: ${one.name} / ${other.name}`);
    });
  }

  const lines = [];
  const walker = document.createTreeWalker(app, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const owner = walker.currentNode;
    const element = owner.parentElement;
    const name = owner.data.trim().slice(0, 30);
    if (!name || element.closest(EXEMPT)) continue;
    const range = new Range();
    range.selectNode(owner);
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    const holder = element.closest("button, a, li, .seat, .sheet, .course, .stepper");
    for (const line of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = new DOMRect(line.x, line.y + (line.height - 0.8 * size) / 2, line.width, 0.8 * size);
      const scroller = reach(element, box, name);
      const scrollsInside = holder !== scroller && holder?.contains(scroller);
      if (holder && !scrollsInside && !holds(holder.getBoundingClientRect(), box)) found.add(`spills: ${name}`);
      if (!element.closest("[aria-current]")) lines.push({ owner, name, box, scroller }); // that row floats on purpose
    }
  }
  findOverlaps(lines);

  const controls = [];
  for (const owner of app.querySelectorAll("button, a, input")) {
    if (owner.closest("[inert]") || !owner.checkVisibility()) continue;
    const box = owner.getBoundingClientRect();
    const name = owner.ariaLabel ?? owner.textContent;
    if (Math.min(box.width, box.height) < 43.5) found.add(`small: ${name}`);
    controls.push({ owner, name, box, scroller: reach(owner, box, name) });
  }
  findOverlaps(controls);

  for (const card of app.querySelectorAll(".laid .piece:last-child, .pair .piece"))
    if (card.checkVisibility() && card.getBoundingClientRect().width < 24) found.add("sliver: a deciding card");
  return [...found];
};
