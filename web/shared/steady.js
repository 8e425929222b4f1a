// A control that turns up where another just was takes no press for a moment, because a finger may
// already be on its way to the other.

/** About the time that it takes to see a change and stop a finger. */
const SETTLE_MS = 500;
const SAME_PLACE_PX = 8;
const CONTROLS = "button:enabled:not(.reader), a, summary";
/** These act when the finger goes down, and a stray press on them decides nothing for good. */
const ALWAYS_LIVE = ".hold, .zone";

/** @typedef {{ control: Element, meaning: string | null, box: DOMRect }} Placed */

/** Where controls were that have just gone, moved or changed their meaning.
 * @type {Set<Placed>} */
const vacated = new Set();
/** Each control that takes no press yet, with the timer that frees it.
 * @type {Map<Element, number>} */
const settling = new Map();
let tooSoon = false;
let inClick = false;

/** A seat's button means that seat, whatever marks it shows.
 * @param {Element} root @returns {Placed[]} */
const placed = (root) => [...root.querySelectorAll(CONTROLS)].map((control) =>
  ({ control, meaning: control.getAttribute("data-seat") ?? control.textContent, box: control.getBoundingClientRect() }));

/** @param {Placed} one @param {Placed} other */
const same = (one, other) =>
  one.meaning === other.meaning && Math.hypot(one.box.left - other.box.left, one.box.top - other.box.top) < SAME_PLACE_PX;

/** @param {DOMRect} one @param {DOMRect} other */
const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** @param {Element} control */
function settle(control) {
  clearTimeout(settling.get(control));
  settling.set(control, setTimeout(() => {
    settling.delete(control);
    control.removeAttribute("aria-disabled");
  }, SETTLE_MS));
}

/** Run `redraw`, and hold back each control that it puts in another's place.
 * What a tap itself opens is expected, and is not held back.
 * @param {Element} root @param {() => void} redraw */
export function steadily(root, redraw) {
  const before = inClick ? [] : placed(root);
  redraw();
  const after = inClick ? [] : placed(root);
  for (const old of before.filter((one) => !after.some((other) => same(one, other)))) {
    vacated.add(old);
    setTimeout(() => vacated.delete(old), SETTLE_MS);
  }
  for (const { control, meaning, box } of after.filter((one) => !before.some((other) => same(one, other)))) {
    const displaces = [...vacated].some((old) => old.meaning !== meaning && overlap(old.box, box));
    if (displaces && !control.matches(ALWAYS_LIVE)) settle(control);
  }
  for (const control of settling.keys()) control.setAttribute("aria-disabled", "true");
}

// A press is judged by when the finger went down. A key acts on the control that has the focus, so it cannot miss.
addEventListener("pointerdown", ({ target }) => {
  tooSoon = [...settling.keys()].some((control) => control.contains(/** @type {Node} */ (target)));
}, true);
document.addEventListener("click", (event) => {
  inClick = !(tooSoon && event.detail);
  if (inClick) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
addEventListener("click", () => (inClick = false));
