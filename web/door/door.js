// The pages behind a QR code, and pairing: one form, one intent, and on to the page it opens.

import { button, h, patch } from "../shared/dom.js";
import { explain, send } from "../shared/live.js";
import { identify } from "../shared/regular.js";

const SHOWN_REGULARS = 8;
const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-intent]"));
const { intent = "", then = "/" } = form.dataset;
const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("name"));
const advice = form.appendChild(h("div"));
const regulars = document.getElementById("regulars");
/** Whoever picks a regular from the list has said who they are. */
let picked = "";

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const args = Object.assign({}, ...[...new FormData(form)].map(([name, value]) => ({ [name]: value })));
  if (input && input.value !== picked) {
    const name = await identify(input, "own");
    if (name === null) return;
    args.name = name;
  }
  const { done, error } = await send("visitor", intent, null, args);
  if (done) location.replace(then);
  else if (error?.code === "name_taken") input.select();
  // This one takes longer to act on than a toast stays.
  patch(advice, error?.code === "no_cookies" && h("p.note.bad", await explain(error)));
});
form.querySelector("button.primary")?.removeAttribute("disabled");

/** @param {string} name */
const fold = (name) => name.toLowerCase().replace(/ي/g, "ی").replace(/ك/g, "ک").replace(/[\s\u200c]/g, "");

function offerRegulars() {
  if (!regulars) return;
  /** @type {string[]} */
  const names = JSON.parse(regulars.dataset.names ?? "[]");
  const matching = names.filter((name) => fold(name).includes(fold(input.value)));
  /** @param {string} name */
  const pick = (name) => () => {
    input.value = picked = name;
    offerRegulars();
  };
  patch(regulars, matching.slice(0, SHOWN_REGULARS).map((name) =>
    button("", name, pick(name), { key: name, dir: "auto", "aria-pressed": name === input.value })));
}

form.addEventListener("input", offerRegulars);
offerRegulars();
