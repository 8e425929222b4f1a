// Hold to peek: a secret is on the screen only while a finger or a key is down.
// A screen reader cannot hold, so it has a button that puts the secret in the page, unseen.

import { button, h, patch } from "./dom.js";
import { steadily } from "./steady.js";
import { t } from "./words.js";

const LARGEST_PX = 17;
const SMALLEST_PX = 13;
const HINT_PX = 36;
const READING_MS = 90000;
/** A shorter hold is a tap, in which nobody reads anything. */
const LOOK_MS = 300;
/** How much of a long secret's height a finger slides to reach its end. */
const SLIDE = 0.35;
const HOLDING_KEYS = [" ", "Enter"];
/** @type {Record<string, number>} */
const SCROLLING_KEYS = { ArrowDown: 60, ArrowUp: -60 };

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const layer = document.body.appendChild(h("aside.secret", { "aria-live": "polite" }));
let held = "";
let unseen = false;
let fingerAt = 0;
let forgetting = 0;
let looking = 0;
/** @type {Record<string, () => Child>} */
let offered = {};

function show() {
  if (!offered[held]) held = "";
  patch(layer, held && offered[held]());
  layer.classList.toggle("unseen", unseen);
  layer.classList.toggle("low", Boolean(layer.querySelector(".discreet")));
  // A pinch-zoomed page cannot be panned with a finger down, so the secret is placed in the part in sight.
  const sight = window.visualViewport;
  layer.style.cssText = held && !unseen && sight && sight.scale > 1
    ? `top:${sight.offsetTop}px;left:${sight.offsetLeft}px;right:auto;bottom:auto;width:${sight.width}px;height:${sight.height - HINT_PX}px`
    : "";
  const paper = /** @type {HTMLElement | null} */ (layer.firstChild);
  let cut = false;
  for (let size = LARGEST_PX; paper && size >= SMALLEST_PX; size -= 1) {
    paper.style.fontSize = `${size}px`;
    cut = paper.scrollHeight > paper.clientHeight;
    if (!cut) break;
  }
  layer.dataset.more = cut && !unseen ? t("room.slide") : "";
}

/** @param {string} [name] @param {boolean} [forReader] @param {() => void} [looked] */
function hold(name = "", forReader = false, looked) {
  [held, unseen] = [name, forReader];
  clearTimeout(forgetting);
  clearTimeout(looking);
  if (looked) looking = setTimeout(looked, LOOK_MS);
  if (forReader) forgetting = setTimeout(hold, READING_MS);
  show();
}

const letGo = () => unseen || hold();
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo);
for (const type of ["blur", "pagehide", "visibilitychange"]) addEventListener(type, () => hold());
addEventListener("keyup", ({ key }) => SCROLLING_KEYS[key] || letGo());

// Sliding the holding finger, up or down, scrolls a long secret.
addEventListener("pointermove", ({ buttons, y }) => {
  const paper = layer.firstElementChild;
  if (paper && buttons) {
    const { scrollHeight, clientHeight } = paper;
    paper.scrollTop = ((scrollHeight - clientHeight) * Math.abs(y - fingerAt)) / (clientHeight * SLIDE);
  }
});

/**
 * @param {string} name
 * @param {Child} label
 * @param {() => Child} secret
 * @param {Props} [props]
 * @param {() => void} [looked] Called once the secret has been up long enough to be seen.
 */
export function holdButton(name, label, secret, props, looked) {
  offered[name] = secret;
  return [
    button(".hold", label, null, {
      ...props,
      key: name,
      onpointerdown(event) {
        fingerAt = event.y;
        hold(name, false, looked);
      },
      onkeydown(event) {
        if (HOLDING_KEYS.includes(event.key) && held !== name) hold(name, false, looked);
        else if (held && SCROLLING_KEYS[event.key]) {
          event.preventDefault();
          layer.firstElementChild?.scrollBy(0, SCROLLING_KEYS[event.key]);
        }
      },
      oncontextmenu: (event) => event.preventDefault(),
    }),
    button(".reader", t("room.read_aloud"), () => (held === name ? hold() : hold(name, true, looked)), { key: name }),
  ];
}

/** The control that had the focus before it vanished or was disabled, and where the focus went.
 * @type {{ spot?: HTMLElement, control?: Element | null }} */
let parked = {};

/** The focus goes to what is asked, never to another button, where a second Enter would act.
 * @param {Element | null} had */
function keepFocus(had) {
  const control = /** @type {HTMLElement} */ (had === parked.spot ? parked.control : had);
  const usable = control.isConnected && !control.matches(":disabled");
  /** @type {HTMLElement} */
  const spot = usable ? control : (main.querySelector(".task[tabindex], .dark[tabindex]") ?? main);
  parked = usable ? {} : { spot, control };
  if (spot !== document.activeElement) spot.focus({ preventScroll: true });
}

/** What the page last asked of its player. */
let asked = "";

/** A task comes last on its page. A short screen scrolls to its end, and back once it is over.
 * @param {() => void} redraw */
function keepTaskInSight(redraw) {
  const old = main.querySelector(".scroll");
  const atEnd = old && old.scrollHeight - old.scrollTop - old.clientHeight < 2;
  redraw();
  const [scroll, was] = [main.querySelector(".scroll"), asked];
  asked = main.querySelector(".task.in-game")?.textContent ?? "";
  if (scroll && (asked !== was || (asked && atEnd))) scroll.scrollTop = asked ? scroll.scrollHeight : 0;
}

/** Draw the page. A held secret stays up to date, or goes if its button does.
 * @param {() => Child} content */
export function drawPage(content) {
  const had = document.activeElement;
  const within = main.contains(had);
  offered = {};
  steadily(main, () => keepTaskInSight(() => patch(main, content())));
  show();
  if (within) keepFocus(had);
}
