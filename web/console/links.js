// Links that open a seat or a console. companion/server/links.py says why they have this form.

import nacl from "tweetnacl";

import { h } from "../shared/dom.js";
import { sealed, textOf } from "../shared/seal.js";

const RETRY_MS = 2000;

/** @type {Map<string, string>} Each QR image by its token, empty until it has come. */
const images = new Map();

/** @param {string} kind @param {string} token */
export function linkPath(kind, token) {
  const label = Array.from(nacl.hash(new TextEncoder().encode(token)).subarray(0, 4), (byte) => byte.toString(16).padStart(2, "0"));
  return `/${kind}/${label.join("")}#${token}`;
}

/** @param {string} kind @param {string} token */
async function fetchImage(kind, token) {
  images.set(token, "");
  const limit = new AbortController();
  setTimeout(() => limit.abort(), 3 * RETRY_MS);
  try {
    const reply = await sealed(`/qr/${kind}/${token}`, { signal: limit.signal });
    if (reply.status !== 200) throw new Error("no image");
    const src = `data:image/svg+xml,${encodeURIComponent(await textOf(reply))}`;
    images.set(token, src);
    for (const image of document.querySelectorAll(`img[data-token="${token}"]`)) image.setAttribute("src", src);
  } catch {
    setTimeout(fetchImage, RETRY_MS, kind, token);
  }
}

/** @param {string} kind @param {string} token @param {string} label */
export function code(kind, token, label) {
  if (!images.has(token)) fetchImage(kind, token);
  return h("img.qr", { key: token, "data-token": token, src: images.get(token) || undefined, alt: label, width: 240, height: 240 });
}
