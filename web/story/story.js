// The story of a finished game, for any page that holds the role art.

import { asset } from "../shared/asset.js";
import { startReview } from "./review.js";
import { stepThrough } from "./stepping.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 8000;

/** @type {Promise<unknown> | null} */
let styles = null;

function loadStyles() {
  styles ??= new Promise((resolve, reject) => {
    const link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = asset("story/story.css");
    link.onload = resolve;
    link.onerror = (error) => {
      link.remove();
      styles = null;
      reject(error);
    };
    document.head.append(link);
  });
  return styles;
}

async function fetchPanel() {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  const reply = await fetch(`/story/panel?lang=${document.documentElement.lang}`, { signal: limit.signal });
  if (!reply.ok) throw new Error(`the story was refused with ${reply.status}`);
  return reply.text();
}

/** Fill `element` with the story until `close`. On a `tv` it walks through the game by itself.
 * @param {HTMLElement} element @param {{ tv: boolean, chair?: number }} viewer */
export function mountStory(element, { tv, chair }) {
  let closed = false;
  /** @type {(() => void) | undefined} */
  let stop;

  async function load() {
    if (closed) return;
    const loaded = await Promise.all([fetchPanel(), loadStyles()]).catch(() => null);
    if (closed) return;
    if (!loaded) return setTimeout(load, RETRY_MS);
    element.innerHTML = loaded[0];
    stop = stepThrough(element, tv);
    startReview(element, chair);
  }

  load();
  return {
    close() {
      closed = true;
      stop?.();
      element.textContent = "";
    },
  };
}
