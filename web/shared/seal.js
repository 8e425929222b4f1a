// The seal: NaCl's box round a request and its reply. docs/programmer/http.md has the format, and
// companion/server/transport/seal.py is the box's side of this module.

import nacl from "tweetnacl";

const STORED = "secret_army_key";
const KEY_COOKIE = "has_key=1";
const YEAR_SECONDS = 365 * 24 * 3600;
const BLOCK = 512;
const CHUNK = 64 * 1024;

/** @type {nacl.BoxKeyPair | undefined} */
let own;
/** @type {{ name: Uint8Array, key: Uint8Array, sent: number } | undefined} */
let session;

/** Makes this browser's key if it has none. False if the key would end with the page. */
export function keepsKey() {
  try {
    const stored = Uint8Array.from(localStorage.getItem(STORED)?.split(",") ?? [], Number);
    if (stored.length === 64) own = { secretKey: stored.slice(0, 32), publicKey: stored.slice(32) };
    own ??= nacl.box.keyPair();
    if (stored.length !== 64) localStorage.setItem(STORED, `${own.secretKey},${own.publicKey}`);
    if (!document.cookie.includes(KEY_COOKIE)) document.cookie = `${KEY_COOKIE}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
    return document.cookie.includes(KEY_COOKIE);
  } catch {
    return false;
  }
}

/** @param {AbortSignal} [signal] */
async function hello(signal) {
  keepsKey();
  const { publicKey, secretKey } = (own ??= nacl.box.keyPair());
  const response = await fetch("/hello", { method: "POST", body: joined([publicKey]), signal });
  const name = new Uint8Array(await response.arrayBuffer());
  return (session ??= { name, key: nacl.box.before(name, secretKey), sent: 0 });
}

/** @param {Uint8Array[]} parts */
function joined(parts, size = parts.reduce((sum, part) => sum + part.length, 0)) {
  const whole = new Uint8Array(size);
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** @param {number} value */
const fourBytes = (value) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
/** @param {Uint8Array} bytes */
const firstNumber = (bytes) => new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** One request and its reply. A frame opens only in its own place in its own exchange.
 * @param {Uint8Array} key @param {number} number */
function exchange(key, number) {
  const frames = [0, 0];
  /** @param {0 | 1} replying */
  const nonce = (replying) => joined([Uint8Array.of(replying), fourBytes(number), fourBytes(frames[replying]++)], 24);
  return {
    /** @param {Uint8Array} data */
    seal(data, room = 0) {
      const size = Math.ceil(Math.max(data.length, Math.min(room, CHUNK)) / BLOCK) * BLOCK;
      const frame = nacl.box.after(joined([fourBytes(data.length), data], 4 + size), nonce(0), key);
      return joined([fourBytes(frame.length), frame]);
    },
    /** @param {ReadableStream<Uint8Array>} body */
    async *open(body) {
      const reader = body.getReader();
      /** @type {Uint8Array} */
      let unread = new Uint8Array();
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        unread = joined([unread, read.value]);
        while (unread.length >= 4 && unread.length >= 4 + firstNumber(unread)) {
          const end = 4 + firstNumber(unread);
          const padded = nacl.box.open.after(unread.subarray(4, end), nonce(1), key);
          if (!padded) throw new Error("a reply's seal is broken");
          unread = unread.subarray(end);
          yield joined([padded.subarray(4, 4 + firstNumber(padded))]);
        }
      }
      if (unread.length) throw new Error("a reply broke off");
    },
  };
}

/** As fetch, but sealed, and it follows no redirect. It rejects if no answer came.
 * @param {string} path @param {SealedRequest} [request] @returns {Promise<SealedReply>} */
export async function sealed(path, request = {}, mayRetry = true) {
  const { method = "GET", headers = {}, body = "", room, signal, keepalive, carry = fetch } = request;
  const used = session ?? (await hello(signal));
  const number = used.sent++;
  const { seal, open } = exchange(used.key, number);
  const data = typeof body === "string" ? utf8(body) : body;
  const length = "size" in data ? data.size : data.length;
  const head = [used.name, fourBytes(number), seal(utf8(JSON.stringify({ method, path, headers, length })))];
  /** @type {BlobPart[]} */
  const parts = [joined(head)];
  for (let at = 0; at < length; at += CHUNK) {
    const chunk = data.slice(at, at + CHUNK);
    // A browser may keep a Blob on disk, and a file can be larger than a phone's memory.
    if ("size" in chunk) parts.push(new Blob([seal(new Uint8Array(await new Response(chunk).arrayBuffer()))]));
    else parts.push(seal(chunk, room));
  }
  // Which call of the API this is shows in its timing anyway. Naming it helps whoever reads a trace.
  const named = path.startsWith("/api/") ? path.split("?")[0] : "";
  const whole = "size" in data ? new Blob(parts) : joined(/** @type {Uint8Array[]} */ (parts));
  const response = await carry(`/sealed${named}`, { method: "POST", body: whole, signal, keepalive });
  if (response.status === 410 && mayRetry) { // the box has started again, or has forgotten us
    if (session === used) session = undefined;
    return sealed(path, request, false);
  }
  if (response.status !== 200 || !response.body) throw new Error("the box did not take the seal");
  const chunks = open(response.body);
  return { ...JSON.parse(new TextDecoder().decode((await chunks.next()).value ?? undefined)), chunks };
}

/** @param {SealedReply} reply */
export async function textOf({ chunks, headers }) {
  const parts = [];
  for await (const chunk of chunks) parts.push(chunk);
  if (!headers["content-encoding"]) return new TextDecoder().decode(joined(parts));
  // eslint-disable-next-line compat/compat -- only a browser that has these asks for gzip
  return new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/** @param {SealedReply} reply */
export async function blobOf({ chunks, headers }) {
  const parts = [];
  for await (const chunk of chunks) parts.push(new Blob([chunk]));
  return new Blob(parts, { type: headers["content-type"] });
}
