// The pages behind a QR code, and pairing: one form, one intent, and on to the page it opens.

import { button, h, patch } from "../shared/dom.js";
import { send } from "../shared/live.js";
import { identify } from "../shared/regular.js";
import { keepsKey } from "../shared/seal.js";

const SHOWN_REGULARS = 8;
const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-intent]"));
const { intent = "", then = "/" } = form.dataset;
const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("name"));
const advice = form.appendChild(h("div"));
const regulars = document.getElementById("regulars");
/** Whoever picks a regular from the list has said who they are. */
let picked = "";

// A link's token stands after its #, which never crosses the network. See companion/server/links.py.
const token = /** @type {HTMLInputElement | null} */ (form.querySelector("input[type=hidden]"));
if (token && location.hash) {
  token.value = location.hash.slice(1);
  for (const link of document.querySelectorAll("a")) if (link.hreflang) link.hash = location.hash;
}

/** A seat would else go to a key that ends with this page. */
function mayEnter() {
  const kept = keepsKey();
  patch(advice, !kept && h("p.note.bad", { role: "alert" }, document.getElementById("forms")?.dataset.noKey));
  return kept;
}

if (token) mayEnter();
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!mayEnter()) return;
  const args = Object.assign({}, ...[...new FormData(form)].map(([name, value]) => ({ [name]: value })));
  if (input && input.value !== picked) {
    const name = await identify(input, "own");
    if (name === null) return;
    args.name = name;
  }
  const { done, error } = await send("visitor", intent, null, args);
  if (done) location.replace(then);
  else if (error?.code === "name_taken") input.select();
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
