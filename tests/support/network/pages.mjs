// Phones under node. Each runs the page's own seal.js, live.js, delivery.js and dark.js, with no drawing.
// Commands come in and notes go out as lines of JSON. With "lockstep", time and the network do too.

import { readFileSync } from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import { posix } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { arrayBuffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import vm from "node:vm";

const [folder, mode] = process.argv.slice(2);
const lockstep = mode === "lockstep";
const nacl = createRequire(`${folder}/`)("tweetnacl");
const REAL = ["shared/seal.js", "shared/live.js", "shared/delivery.js", "play/dark.js", "steps/public.js"];
const DRAWING = {
  h: "(spec, ...parts) => parts.flat()",
  button: "(spec, label, onclick, props) => ({ label, ...props })",
  t: "(key) => key",
  learn: "async () => {}",
};

// Every other module keeps the names that it exports, and does nothing.
function source(name) {
  if (name.endsWith("tweetnacl")) return "export default nacl;";
  if (name === "shared/seal.js" && lockstep) return "export const { sealed, textOf } = pipedSeal;";
  const text = readFileSync(`${folder}/${name}`, "utf8");
  if (REAL.includes(name)) return text;
  const names = [...text.matchAll(/^export (?:async )?(?:function|const|let) (\w+)/gm)];
  return names.map(([, key]) => `export const ${key} = ${DRAWING[key] ?? "() => {}"};`).join("");
}

const PAGE = `
  import { connect, send } from "./shared/live.js";
  import { dark, reportWindow } from "./play/dark.js";
  let view, busy;
  connect("seat", (fresh) => reportWindow((view = fresh)), () => {});
  const act = (intent, args, quiet) => send("seat", intent, view.public.step.id, args, quiet);
  export function tap(intent, args) {
    if (!view?.public.eyes_closed || Boolean(view.private.task?.seats) !== (intent === "name_doctor")) return;
    if (Boolean(view.private.task?.suspects) !== (intent === "guess")) return;
    if (intent !== "press") return act(intent, args);
    const zones = dark({ table: view.public, act });
    zones.find(({ label }) => label === (args.yes ? "game.yes" : "game.no"))?.onpointerdown();
  }
  export function hide() {
    document.hidden = true;
    for (const listener of document.listeners) listener();
  }
  export function play(step, intent, args) {
    if (view?.public.step.id === step && !busy) busy = act(intent, args).then(() => (busy = null));
  }`;

const phones = new Map();
const timers = new Map();
const pending = new Map();
let time = 0;
let ids = 0;
let notes = [];
const now = () => (lockstep ? time : Number(process.hrtime.bigint()) / 1e9);

const pipedTime = {
  setTimeout(run, ms, ...args) {
    timers.set(++ids, { at: time + ms / 1000, run: () => run(...args) });
    return ids;
  },
  clearTimeout: (id) => timers.delete(id),
};

function piped(browser, path, body, hear) {
  pending.set(++ids, hear);
  notes.push({ id: ids, browser, path, body });
  return ids;
}

function pipedStream(browser, path, signal) {
  const chunks = new Readable({ objectMode: true, read() {} }).on("error", () => {});
  const id = piped(browser, path, null, ({ text }) => (text ? chunks.push(Buffer.from(text)) : chunks.destroy()));
  signal.addEventListener("abort", () => notes.push({ closed: id }));
  return { chunks };
}

const pipedNetwork = ({ browser }) => ({
  pipedSeal: {
    textOf: (reply) => reply.text,
    sealed: (path, { body, signal }) => new Promise((resolve, reject) => {
      if (path.startsWith("/api/stream")) return resolve(pipedStream(browser, path, signal));
      signal.addEventListener("abort", reject);
      piped(browser, path, body, (reply) => (reply.status ? resolve(reply) : reject()));
    }),
  },
});

// node:http costs a fraction of node's fetch, and can be held to a browser's six connections.
function realNetwork({ stored, port }) {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 6 });
  const fetch = (path, { method, body, signal }) => new Promise((resolve, reject) => {
    const request = http.request({ host: "127.0.0.1", port, path, method, agent }, (response) => {
      const chunks = response[Symbol.asyncIterator]();
      resolve({
        status: response.statusCode,
        body: { getReader: () => ({ read: () => chunks.next() }) },
        arrayBuffer: () => arrayBuffer(chunks),
      });
    });
    signal.onabort = () => request.destroy();
    request.on("error", reject).on("close", () => (signal.onabort = null)).end(body);
  });
  return { fetch, nacl, Uint8Array, localStorage: { getItem: () => stored } };
}

async function open(options) {
  const network = (lockstep ? pipedNetwork : realNetwork)(options);
  let origin = now() - 17 * phones.size; // every phone has a clock of its own
  const listeners = [];
  const nothing = () => {};
  const context = vm.createContext({
    ...(lockstep ? pipedTime : { setTimeout, clearTimeout }),
    AbortController,
    TextEncoder,
    TextDecoder,
    ...network,
    performance: { now: () => (now() - origin) * 1000 },
    addEventListener: nothing,
    document: { cookie: "", listeners, addEventListener: (_, listener) => listeners.push(listener), getElementById: nothing, body: { dataset: {}, classList: { toggle: nothing } } },
  });
  const modules = {};
  const page = new vm.SourceTextModule(PAGE, { context });
  await page.link((path, importer) => {
    const name = posix.join(posix.dirname(importer.identifier), path);
    return (modules[name] ??= new vm.SourceTextModule(source(name), { context, identifier: name }));
  });
  await page.evaluate();
  phones.set(options.phone, { ...page.namespace, slip: (seconds) => (origin += seconds) });
}

for await (const line of createInterface({ input: process.stdin })) {
  const batch = JSON.parse(line);
  time = batch.time;
  for (const [id, timer] of timers) if (timer.at <= time && timers.delete(id)) timer.run();
  for (const command of batch.commands) {
    const { does, phone, step, intent, args } = command;
    if (does === "open") await open(command);
    if (does === "hear") pending.get(command.id)(command);
    if (does === "tap") phones.get(phone).tap(intent, args);
    if (does === "hide") phones.get(phone).hide();
    if (does === "slip") phones.get(phone).slip(command.seconds);
    if (does === "play") phones.get(phone).play(step, intent, args);
  }
  const done = now();
  await setImmediate();
  console.log(JSON.stringify({ time: done, notes }));
  notes = [];
}
process.exit();
