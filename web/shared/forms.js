// On every page: plain forms, downloads and sounds go under the seal. The page's policy forbids the
// browser to send a form itself, so a password cannot cross in the clear before this has loaded.

import { askForPage, isPage, load, pathOf, save, showAt } from "./pages.js";
import { blobOf, keepsKey, sealed } from "./seal.js";

const PATIENCE_MS = 60000;
const NO_CONTENT = 204; // the page stays as it is
const FORM_ROOM = 8192; // more than any passwords fill, so that their length does not show

const script = /** @type {HTMLElement} */ (document.getElementById("forms"));
const { notSent = "", noKey = "" } = script.dataset;
/** @type {Set<Element>} */
const busy = new Set();
/** Older browsers do not say which button sent a form. @type {HTMLButtonElement | null} */
let tapped = null;

/** @param {Element} place @param {string} text */
function complain(place, text) {
  document.getElementById("unsent")?.remove();
  const note = Object.assign(document.createElement("p"), { id: "unsent", className: "note bad", textContent: text });
  note.setAttribute("role", "alert");
  place.after(note);
  note.scrollIntoView({ block: "nearest" });
}

/** @param {Element} from @param {string} path @param {SealedRequest} [request] */
async function follow(from, path, request) {
  if (busy.has(from)) return;
  busy.add(from);
  document.getElementById("unsent")?.remove();
  from.setAttribute("aria-busy", "true");
  try {
    const reply = await askForPage(path, PATIENCE_MS, request);
    if (reply.headers.location) load(reply.headers.location);
    else if (reply.status !== NO_CONTENT) await (isPage(reply) ? showAt : save)(path, reply);
  } catch {
    complain(from, notSent);
  }
  from.removeAttribute("aria-busy");
  busy.delete(from);
}

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter === undefined ? tapped : event.submitter);
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
  if (button?.name && button.form === form) fields.append(button.name, button.value);
  const url = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
  if (form.getAttribute("method") !== "post") return load(`${url.pathname}?${fields}${url.hash}`);
  if (!keepsKey()) return complain(form, noKey);
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  follow(form, pathOf(url), { method: "POST", headers, body: `${fields}`, room: FORM_ROOM });
});

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  tapped = target.closest("button");
  const link = target.closest("a");
  // The second half of a double tap may land on the next page, on "Power off" or on "Forget".
  if (event.detail > 1 && (tapped || link)) event.preventDefault();
  if (!link?.matches('[download][href^="/"]') || event.defaultPrevented) return;
  event.preventDefault();
  follow(link, pathOf(new URL(link.href)));
});

// The owner's own sounds are fetched before any tap: a phone plays only in direct answer to one.
async function fetchSounds() {
  for (const audio of document.querySelectorAll('audio[src^="/owner/"]')) {
    try {
      const reply = await sealed(`${audio.getAttribute("src")}`);
      audio.setAttribute("src", URL.createObjectURL(await blobOf(reply)));
    } catch {
      complain(audio, notSent);
    }
  }
}
fetchSounds();

// This is the page's last script. A form sent before it is lost, and stops the page from loading.
document.body.dataset.ready = "";
