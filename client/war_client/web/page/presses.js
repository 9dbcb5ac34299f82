/** Tells the second half of a double tap, or of a key hit twice or held, from a new press. See presenter/presses.py. */

/** A press this soon after the last, on the same key or this near it, belongs to it. */
const DOUBLE_PRESS = { milliseconds: 500, pixels: 40 };
/** A tap on a keypad that has taken the pile's place is drumming for this long, since nobody answers a sum so soon. */
const SLOW_DRUMMING_MS = 800;

/** @type {PointerEvent | KeyboardEvent | null} */
let last = null;
let lastAt = 0;
let again = false;
let timer = 0;
/** Where the seat was whose pile this run of taps began on. @type {DOMRect | undefined} */
let drum;

/** Whether the press that is being handled belongs to the one before it. */
export function isAgain() {
  return again;
}

/** Watches every press, before anything else handles it. The body has `data-pressed` while another would belong to it. */
export function watchPresses() {
  addEventListener("pointerdown", begin, true);
  addEventListener("keydown", begin, true);
  addEventListener("pointerup", prolong, true);
  addEventListener("input", forget, true); // a phone's keyboard types without saying which keys
}

/** @param {PointerEvent | KeyboardEvent} press */
function begin(press) {
  const isHeld = press instanceof KeyboardEvent && press.repeat;
  const target = press instanceof PointerEvent && press.target instanceof Element ? press.target : null;
  const limit = drum && target?.closest(".key") ? SLOW_DRUMMING_MS : DOUBLE_PRESS.milliseconds;
  again = isHeld || (press.timeStamp - lastAt < limit && isWhereTheLastWas(press));
  const seat = target?.closest("[data-pile]")?.closest(".seat");
  if (seat || !again) drum = seat?.getBoundingClientRect();
  last = press;
  prolong(press);
}

/** @param {PointerEvent | KeyboardEvent} press */
function isWhereTheLastWas(press) {
  if (press instanceof KeyboardEvent) return last instanceof KeyboardEvent && last.key === press.key;
  if (drum && press.x >= drum.left && press.x <= drum.right && press.y >= drum.top && press.y <= drum.bottom)
    return true;
  return last instanceof PointerEvent && Math.hypot(press.x - last.x, press.y - last.y) < DOUBLE_PRESS.pixels;
}

/** @param {Event} event */
function prolong(event) {
  lastAt = event.timeStamp;
  document.body.toggleAttribute("data-pressed", true);
  clearTimeout(timer);
  timer = setTimeout(() => {
    again = false; // a screen reader clicks without pressing
    document.body.toggleAttribute("data-pressed", false);
  }, DOUBLE_PRESS.milliseconds);
}

function forget() {
  last = null;
  drum = undefined;
  again = false;
}
