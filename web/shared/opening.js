// Asks under the seal for the page at this address, and draws it in place of the empty one.

import "./polyfills.js";
import { askForPage, isPage, load, pathOf, save, waitingPage } from "./pages.js";
import { textOf } from "./seal.js";

const PATIENCE_MS = 8000;
const PAUSE_MS = 1000;

/** @param {string} html */
function draw(html) {
  // eslint-disable-next-line compat/compat -- Chrome 63 has it, but on HTMLDocument
  document.open();
  document.write(html);
  document.close();
  addEventListener("load", () => document.getElementById(location.hash.slice(1))?.scrollIntoView());
}

async function open(patienceMs = PATIENCE_MS) {
  try {
    const reply = await askForPage(pathOf(location), patienceMs);
    const next = reply.headers.location;
    if (next) return load(next.includes("#") ? next : next + location.hash, "replace");
    if (isPage(reply)) return draw(await textOf(reply));
    await save(location.pathname, reply);
    setTimeout(() => history.back(), PAUSE_MS);
  } catch {
    document.getElementById("cut-off")?.removeAttribute("hidden");
    setTimeout(open, PAUSE_MS, 2 * patienceMs);
  }
}

const waiting = waitingPage();
if (waiting) setTimeout(draw, 0, waiting);
else open();
