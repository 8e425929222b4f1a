// A name that the league knows is asked about, so that a namesake does not take a regular's points.

import { button, h, patch } from "./dom.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 5000;
let asking = false;

/** @param {string} name @returns {Promise<{ regular: string | null, words: Record<string, string> }>} */
async function lookUp(name) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  const query = new URLSearchParams({ name, lang: document.documentElement.lang });
  try {
    const reply = await fetch(`/regular?${query}`, { signal: limit.signal });
    return reply.ok ? await reply.json() : { regular: null, words: {} };
  } catch {
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
    return lookUp(name);
  }
}

/** The name to send: as typed, or as the league has it. Null if another is to be typed.
 * @param {HTMLInputElement} input @param {"own" | "other"} whose @returns {Promise<string | null>} */
export async function identify(input, whose) {
  const typed = input.value;
  if (!typed || typed === input.defaultValue) return typed;
  if (asking) return null;
  asking = true;
  const { regular, words } = await lookUp(typed);
  const name = regular ? await ask(regular, words, whose) : typed;
  asking = false;
  if (name === null) input.focus();
  return name;
}

/** @param {string} regular @param {Record<string, string>} words @param {string} whose
 * @returns {Promise<string | null>} */
function ask(regular, words, whose) {
  const [before, after] = words[`ask_${whose}`].split("{name}");
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog.card.stack.regular", { "aria-labelledby": "regular" }));
  /** @param {Child} question @param {...Child} buttons */
  const show = (question, ...buttons) => {
    patch(dialog, h("h2", { id: "regular", tabindex: -1 }, question), buttons);
    dialog.querySelector("h2")?.focus();
  };
  document.body.append(dialog);
  // A browser with no dialog element shows it as a plain box.
  dialog.showModal?.();
  return new Promise((resolve) => {
    /** @param {string | null} name */
    const answer = (name) => () => {
      dialog.remove();
      resolve(name);
    };
    const notThem = () => show(words.own_name, button(".primary", words.change, answer(null), { key: "change" }));
    dialog.onclose = answer(null);
    show([before, h("bdi", regular), after], button(".primary", words[`yes_${whose}`], answer(regular)), button("", words[`no_${whose}`], notThem));
  });
}
