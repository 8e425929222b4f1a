// Building elements, and updating a page without disturbing whoever is using it.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;
const LONGEST_ANSWER_MS = 3000;
const SVG = /^(svg|use|g|path|circle|rect|line|text)$/;

/** h("button.primary", { onclick }, "Text"). `key` sets identity, `vars` CSS variables.
 * @param {string} spec @param {...(Props | Child)} children */
export function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = /** @type {HTMLElement} */ (SVG.test(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag));
  const given = /** @type {Props} */ (children[0]?.constructor === Object ? children.shift() : {});
  const { key = "", vars = {}, ...props } = given;
  node.identity = `${spec} ${key}`;
  node.handlers = {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) node.handlers[name.slice(2)] = /** @type {EventListener} */ (value);
    else if (name.startsWith("aria-") ? value != null : value || value === 0) {
      node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
    }
  }
  for (const name in vars) node.style.setProperty(`--${name}`, `${vars[name]}`);
  listen(node);
  node.append(...nodes(children));
  return node;
}

/** @param {string} spec @param {Child} label @param {Props["onclick"]} [onclick] @param {Props} [props] */
export const button = (spec, label, onclick, props) =>
  h(`button${spec}`, { type: "button", onclick, ...props }, label);

/** @param {Key} role */
export const portrait = (role) => h("svg.portrait", { "aria-hidden": true }, h("use", { href: `#${role}` }));

/** Flattens nested lists, and leaves out whatever is falsy.
 * @param {unknown[]} children @param {Node[]} [found] */
function nodes(children, found = []) {
  for (const child of children) {
    if (Array.isArray(child)) nodes(child, found);
    else if (child) found.push(child instanceof Node ? child : new Text(`${child}`));
  }
  return found;
}

/** Make `parent` hold `children`. What stays is never moved, so it keeps its finger, focus and text.
 * @param {Element} parent @param {...Child} children */
export function patch(parent, ...children) {
  const old = [...parent.childNodes];
  for (const fresh of nodes(children)) {
    const at = old.findIndex((node) => node.nodeName === fresh.nodeName && node.identity === fresh.identity);
    if (at < 0) {
      parent.insertBefore(fresh, old[0] ?? null);
    } else {
      for (const gone of old.splice(0, at)) gone.remove();
      update(/** @type {Node} */ (old.shift()), fresh);
    }
  }
  for (const gone of old) gone.remove();
}

/** @param {Node} node @param {Node} fresh */
function update(node, fresh) {
  if (!(node instanceof Element && fresh instanceof Element)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "style") /** @type {HTMLElement} */ (node).style.cssText = value;
    else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  node.handlers = fresh.handlers ?? {};
  listen(node);
  if (!node.hasAttribute("data-foreign")) patch(node, [...fresh.childNodes]);
}

/** @param {Element} node */
function listen(node) {
  for (const type in node.handlers) node.addEventListener(type, dispatch);
}

// A click runs the handler that its button had when the finger went down.
/** @type {Map<EventTarget, EventTarget["handlers"]> | null} */
let pressed = null;
// The last press of a control. Another on the same spot before `until` is a double tap, and is dropped.
let last = { x: 0, y: 0, until: 0 };

/** @this {Element} @param {Event} event */
function dispatch(event) {
  const meant = event.type === "click" && pressed ? pressed.get(this) : this.handlers;
  const sent = meant?.[event.type]?.(event);
  if (event.type !== "click" || !(sent instanceof Promise)) return;
  // On a slow network the second tap comes late, and lands on whatever the answer has drawn.
  const press = last;
  press.until += LONGEST_ANSWER_MS;
  sent.then(() => (press.until = Math.min(press.until, performance.now() + DOUBLE_TAP_MS)));
}

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, (event) => {
    pressed = new Map(event.composedPath().map((node) => [node, node.handlers]));
  }, true);
}
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  else if (event.key !== "Enter" && event.key !== " ") last.until = 0;
}, true);

// Drops the second half of a double tap. Controls that are meant to be tapped in a run say so with `data-repeats`.
addEventListener("click", (event) => {
  const control = /** @type {Element} */ (event.target).closest("button, a, summary");
  if (!control || control.matches("[data-repeats], [data-go], .zone")) return;
  // A click made by a key has no position, so all such clicks count as being on one spot.
  const { x, y } = event.detail ? event : { x: -99, y: -99 };
  const until = event.timeStamp + DOUBLE_TAP_MS;
  if (event.detail > 1 || (event.timeStamp < last.until && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    last.until = Math.max(last.until, until);
    pressed = null;
  } else {
    last = { x, y, until };
  }
}, true);
addEventListener("click", () => (pressed = null));
addEventListener("pointercancel", () => (pressed = null));
addEventListener("keyup", () => {
  const released = pressed;
  setTimeout(() => pressed === released && (pressed = null));
});
