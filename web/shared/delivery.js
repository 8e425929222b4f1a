// Requests to the box, and its clock. An intent is sent until it is answered, and is done once.

import { sealed, textOf } from "./seal.js";

const PATIENCE_MS = 5000;
const RESEND_MS = 1700;
const MOST_IN_FLIGHT = 3; // a browser has six connections for one host
const MOST_AT_ONCE = 100;
const ROOM_FOR_FOUR = 1024; // intents are padded, so that their length does not show what they say
const DRIFT_SECONDS = 0.25; // two clocks that differ by more have jumped

export const page = Math.random().toString(36).slice(2);
export const localTime = () => performance.now() / 1000;

// How far the box's clock is ahead of ours lies between these two.
let least = 0;
let most = 0;
/** @type {string | undefined} */
let boot;

/** The box's clock in seconds, now or at one of our own times. An old stream tells only `least`. */
export const now = (local = localTime()) => local + (most - least > PATIENCE_MS / 1000 ? least : (least + most) / 2);

/** The box wrote this stamp after `asked` and before now. Each answer narrows the doubt.
 * @param {Stamp} stamp @param {number} asked */
export function setClock(stamp, asked) {
  const [low, high] = [stamp.now - localTime(), stamp.now - asked];
  const agrees = stamp.boot === boot && low <= most + DRIFT_SECONDS && high >= least - DRIFT_SECONDS;
  // Our clock may stand still while the phone sleeps. What was pressed before keeps its time.
  if (!agrees) for (const { intent, made } of unanswered.values()) intent.at ??= now(made);
  [least, most] = agrees ? [least, most].map((bound) => Math.min(Math.max(bound, low), high)) : [low, high];
  boot = stamp.boot;
}

/** Resolves to the answer with its status, or to {} if none came.
 * @template Body @param {string} path @param {object} [body] @returns {Promise<Reply<Body>>} */
export async function call(path, body, limit = new AbortController(), room = 0) {
  setTimeout(() => limit.abort(), PATIENCE_MS);
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body), room };
  try {
    const reply = await sealed(path, { signal: limit.signal, keepalive: document.hidden, ...post });
    return { status: reply.status, ...JSON.parse(await textOf(reply)) };
  } catch {
    return {};
  }
}

/** As `call`, for what anyone may read. It is not sealed, and so may be gzipped.
 * @template Body @param {string} path @returns {Promise<Reply<Body>>} */
export async function callInPublic(path) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { signal: limit.signal });
    return { status: response.status, ...(await response.json()) };
  } catch {
    return {};
  }
}

/** Gives each event of a stream to `hear`, until it is closed by either side or breaks.
 * @param {string} path @param {(event: string) => void} hear */
export function openStream(path, hear) {
  const limit = new AbortController();
  async function read() {
    const decoder = new TextDecoder();
    let unread = "";
    for await (const chunk of (await sealed(path, { signal: limit.signal })).chunks) {
      const events = (unread + decoder.decode(chunk, { stream: true })).split("\n\n");
      unread = events.pop() ?? "";
      // Each in a task of its own, so that a fault in the page is not taken for a broken stream.
      for (const event of events) Promise.resolve().then(() => limit.signal.aborted || hear(event));
    }
  }
  const stream = { ended: false, close: () => limit.abort() };
  read().catch(() => {}).then(() => (stream.ended = true));
  return stream;
}

/** @type {Map<number, { intent: Args & { number: number }, made: number, resolve(answer: Answer): void }>} */
const unanswered = new Map();
/** @type {AbortController[]} */
const inFlight = [];
let count = 0;
let resend = 0;

/** Resolves to { done } or { error }, however long that takes.
 * @param {Args} intent @returns {Promise<Answer>} */
export const deliver = (intent) => new Promise((resolve) => {
  count += 1;
  unanswered.set(count, { intent: { ...intent, number: count, boot }, made: localTime(), resolve });
  flush();
});

// Each request carries all that is unanswered, in order: none waits for another, or overtakes it.
async function flush() {
  clearTimeout(resend);
  const waiting = [...unanswered.values()].slice(0, MOST_AT_ONCE);
  if (!waiting.length) return;
  resend = setTimeout(flush, RESEND_MS);
  const earlier = waiting.map(({ intent, made }) => ({ at: now(made), ...intent }));
  const last = earlier.pop();
  inFlight.unshift(new AbortController());
  inFlight.splice(MOST_IN_FLIGHT)[0]?.abort();
  /** @type {Reply<Answer & { earlier: Answer[] }>} */
  const answer = await call("/api/intent", { ...last, page, earlier }, inFlight[0], ROOM_FOR_FOUR * Math.ceil(waiting.length / 4));
  if (!answer.status || answer.error?.code === "busy") return;
  waiting.forEach(({ intent, resolve }, index) => {
    unanswered.delete(intent.number);
    resolve(answer.earlier?.[index] ?? answer);
  });
}
