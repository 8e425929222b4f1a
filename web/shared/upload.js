// Sends each file chosen in a <form data-upload> as the whole body, showing how far it has got.
// The reply's address, or the form's data-then, is opened when the box has taken it.

import { sealed, textOf } from "./seal.js";

// A phone that has left the Wi-Fi gets no error for many minutes.
const STALLED_MS = 30000;
// After this many files in a row with no answer, the rest are not tried.
const MOST_UNANSWERED = 3;
const MOST_NAMES = 5;

/** @typedef {{ status: number, text: string, url: string }} Reply */

/** As fetch, which cannot tell how far a body has got.
 * @param {HTMLProgressElement | null} bar @returns {SealedRequest["carry"]} */
const showingProgress = (bar) => (path, { body }) => new Promise((resolve, reject) => {
  const request = new XMLHttpRequest();
  request.open("POST", path);
  request.responseType = "blob";
  const watch = () => setTimeout(() => request.abort(), STALLED_MS);
  let stall = watch();
  request.upload.onprogress = ({ loaded, total }) => {
    clearTimeout(stall);
    if (loaded < total) stall = watch(); // the box may then take its time over the file
    if (bar) bar.value = loaded / total;
  };
  request.onloadend = () => {
    clearTimeout(stall);
    if (request.status) resolve({ status: request.status, body: new Response(request.response).body });
    else reject(new Error("no answer"));
  };
  request.send(body);
});

/** @param {string} url @param {Record<string, string>} headers @param {File | ""} body
 * @param {HTMLProgressElement | null} bar @returns {Promise<Reply>} */
async function post(url, headers, body, bar) {
  try {
    const limit = new AbortController();
    setTimeout(() => limit.abort(), STALLED_MS); // for the hello, which `carry` does not send
    const request = { method: "POST", headers: { accept: "application/json", ...headers }, body };
    const reply = await sealed(url, { ...request, signal: limit.signal, carry: showingProgress(bar) });
    return { status: reply.status, text: await textOf(reply), url: reply.headers.location ?? url };
  } catch {
    return { status: 0, text: "", url: "" };
  }
}

/** @param {Reply} reply @returns {{ code: string, words?: string } | undefined} */
function complaint(reply) {
  try {
    return JSON.parse(reply.text).error;
  } catch {
    return undefined;
  }
}

/** @param {string} url @param {File} file @param {HTMLProgressElement | null} bar */
async function sendOne(url, file, bar) {
  // Asked first, since a browser cannot read a refusal that comes while it is still sending.
  const asked = await post(url, { "x-upload-size": `${file.size}` }, "", null);
  if (asked.status !== 204) return asked;
  const headers = { "content-type": "application/octet-stream", "x-upload-name": encodeURIComponent(file.name) };
  return post(url, headers, file, bar);
}

/** A phone saves a second take as "name (1)", which must go last to be the one kept. @param {File} file */
function copyNumber(file) {
  return Number(/\((\d+)\)\.[^.]*$/.exec(file.name)?.[1] ?? 0);
}

/** @param {string[]} names */
function listed(names) {
  const shown = names.slice(0, MOST_NAMES).map((name) => `\u2068${name}\u2069`);
  return [...shown, ...(names.length > MOST_NAMES ? ["…"] : [])].join("\n");
}

/** @param {HTMLFormElement} form @param {HTMLInputElement} input @param {File[]} files */
async function send(form, input, files) {
  const bar = form.querySelector("progress");
  const alert = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
  const signIn = /** @type {HTMLElement} */ (form.querySelector("a"));
  /** @param {boolean} sending */
  const show = (sending) => {
    input.disabled = sending;
    if (bar) Object.assign(bar, { hidden: !sending, value: 0 });
  };
  alert.hidden = signIn.hidden = true;
  show(true);
  /** @type {Map<string, string[]>} The files' names, by what went wrong. */
  const refusals = new Map();
  let [next, unanswered, taken] = ["", 0, 0];
  files.sort((a, b) => copyNumber(a) - copyNumber(b));
  for (const [done, file] of files.entries()) {
    if (bar) bar.value = done / files.length;
    const reply = unanswered < MOST_UNANSWERED
      ? await sendOne(`${form.getAttribute("action")}`, file, files.length > 1 ? null : bar)
      : { status: 0, text: "", url: "" };
    next = reply.url;
    unanswered = reply.status ? 0 : unanswered + 1;
    if (reply.status >= 200 && reply.status < 400) {
      taken += 1;
      continue;
    }
    const error = complaint(reply);
    if (error?.code === "owner.signed_out") signIn.hidden = false;
    const why = error?.words ?? `${reply.status === 413 ? form.dataset.tooLarge : form.dataset.failed}`;
    refusals.set(why, [...(refusals.get(why) ?? []), file.name]);
  }
  input.value = "";
  show(false);
  if (!refusals.size) return location.assign(form.dataset.then ?? next);
  const lines = [...refusals].map(([why, names]) => (input.multiple ? `${why}\n${listed(names)}` : why));
  alert.innerText = [...lines, ...(taken ? [form.dataset.others] : [])].join("\n\n");
  alert.hidden = false;
  form.scrollIntoView({ block: "nearest" });
}

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.form?.matches("[data-upload]")) return;
  if (target.files?.length) send(target.form, target, [...target.files]);
});
