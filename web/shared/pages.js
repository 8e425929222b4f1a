// Going to a page under the seal. A page is always drawn by opening.js, in a document of its own.

import { phoneTime } from "./phone-time.js";
import { blobOf, sealed, textOf } from "./seal.js";

const WAITING = "secret_army_page";
const SAVING_MS = 60000;

/** It gives up if the box has not begun to answer in time.
 * @param {string} path @param {number} patienceMs @param {SealedRequest} [request] */
export async function askForPage(path, patienceMs, request = {}) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), patienceMs);
  const zipped = "DecompressionStream" in window ? "gzip" : "identity";
  const headers = { accept: "text/html", "accept-encoding": zipped, "phone-time": phoneTime(), ...request.headers };
  const reply = await sealed(path, { ...request, headers, signal: limit.signal });
  clearTimeout(timer);
  return reply;
}

/** @param {SealedReply} reply */
export const isPage = ({ headers }) => headers["content-type"]?.startsWith("text/html") && !headers["content-disposition"];

/** @param {URL | Location} url */
export const pathOf = (url) => url.pathname + url.search;

/** Load it even if only its # differs from this page's.
 * @param {string} address @param {"assign" | "replace"} [how] */
export function load(address, how = "assign") {
  const url = new URL(address, location.href);
  if (pathOf(url) !== pathOf(location)) return location[how](url);
  history.replaceState(null, "", url);
  location.reload();
}

/** Hand a form's answer to the next document, which would otherwise ask for the page afresh.
 * @param {string} path @param {SealedReply} reply */
export async function showAt(path, reply) {
  sessionStorage.setItem(WAITING, JSON.stringify([path, await textOf(reply)]));
  load(path);
}

/** @returns {string | undefined} */
export function waitingPage() {
  try {
    const [path, html] = JSON.parse(sessionStorage.getItem(WAITING) ?? "[]");
    sessionStorage.removeItem(WAITING);
    return path === pathOf(location) ? html : undefined;
  } catch {
    return undefined; // storage is blocked, so no form was sent
  }
}

/** @param {string} path @param {SealedReply} reply */
export async function save(path, reply) {
  const given = reply.headers["content-disposition"] ?? "";
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(given)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : /filename="?([^";]+)/.exec(given)?.[1];
  const href = URL.createObjectURL(await blobOf(reply));
  Object.assign(document.createElement("a"), { href, download: name ?? path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
