// The review's parts. The box takes a few seconds over a game, so each is asked for until it comes.

const RETRY_MS = 1000;
const PATIENCE_MS = 8000;

/** What each element is waiting for. A later wish replaces an earlier one.
 * @type {WeakMap<HTMLElement, object>} */
const wishes = new WeakMap();

/** Fill `element` from `path`, unless it leaves the page first.
 * @param {HTMLElement} element @param {string} path */
export async function fill(element, path) {
  const wish = {};
  wishes.set(element, wish);
  while (element.isConnected && wishes.get(element) === wish) {
    const html = await fetchPart(path).catch(() => null);
    if (html !== null && wishes.get(element) === wish) {
      element.innerHTML = html.trim();
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @param {string} path */
async function fetchPart(path) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  const reply = await fetch(`${path}?lang=${document.documentElement.lang}`, { signal: limit.signal });
  return reply.status === 200 ? reply.text() : null;
}

/** Fetch the three moments, and let each player open their own game.
 * @param {HTMLElement} holder @param {number} [chair] the one to open at once */
export function startReview(holder, chair) {
  /** @param {string} selector */
  const every = (selector) => /** @type {HTMLElement[]} */ ([...holder.querySelectorAll(selector)]);
  for (const part of every("[data-review]")) fill(part, part.dataset.review ?? "");

  const [own] = every(".review-own");
  const picks = every(".review-picks button");
  /** @param {HTMLElement} picked */
  function open(picked) {
    for (const pick of picks) pick.setAttribute("aria-pressed", `${pick === picked}`);
    own.textContent = own.dataset.working ?? "";
    fill(own, picked.dataset.path ?? "");
  }
  for (const pick of picks) pick.onclick = () => open(pick);
  const mine = picks.find((pick) => pick.dataset.chair === `${chair}`);
  if (mine) open(mine);
}
