// Stepping through a story: by button, by key, by a tap on the picture, or by itself on a TV.

// On a TV these have turns of their own, before the first move.
const CAST = -2;
const MOMENTS = -1;
const CAST_MS = 20000;
const MOMENTS_MS = 25000;
const BEAT_MS = 9000;
const VOTE_MS = 14000;

/** Nobody scrolls a TV, so long names and busy moves get smaller type instead.
 * @param {HTMLElement} box */
function fit(box) {
  for (let scale = 1; scale >= 0.5; scale -= 0.05) {
    box.style.setProperty("--fit", `${scale}`);
    if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1) return;
  }
}

/** Returns a function that stops it.
 * @param {HTMLElement} holder @param {boolean} tv */
export function stepThrough(holder, tv) {
  /** @param {string} selector */
  const every = (selector) => /** @type {HTMLElement[]} */ ([...holder.querySelectorAll(selector)]);
  /** @param {string} selector */
  const one = (selector) => every(selector)[0];
  const story = one(".story");
  const beats = every(".story-beats > li");
  const columns = every(".story-column");
  const [picture, status, play, all] = [".story-picture", "[role=status]", "[data-play]", "[data-all]"].map(one);
  const first = tv ? CAST : 0;
  const count = beats.length - first;
  let at = first;
  let timer = 0;

  /** @param {number} index */
  function show(index) {
    const onwards = index >= at;
    at = ((index - first + count) % count) + first;
    if (at === MOMENTS && !one(".story-moments").firstChild) at = onwards ? 0 : CAST;
    const shown = Math.max(at, 0);
    story.classList.toggle("opening", at < 0);
    story.classList.toggle("at-moments", at === MOMENTS);
    beats.forEach((beat, each) => {
      beat.classList.toggle("current", each === shown);
      columns[each].classList.toggle("current", each === shown);
    });
    const headline = document.createElement("span");
    headline.className = "unseen";
    headline.textContent = ` ${beats[shown].querySelector("h4")?.textContent}`;
    status.textContent = beats[shown].dataset.place ?? "";
    status.append(headline);
    follow(columns[shown]);
    if (tv) fit(beats[at] ?? one(at === CAST ? ".story-cast" : ".story-moments"));
  }

  /** Scroll the picture alone, where scrollIntoView would move the page too.
   * @param {HTMLElement} column */
  function follow(column) {
    /** @param {DOMRect} box */
    const middle = ({ left, right }) => (left + right) / 2;
    const [frame, seats] = [picture, one(".story-seats")].map((part) => part.getBoundingClientRect());
    const clear = middle(frame) + (Math.sign(middle(frame) - middle(seats)) * seats.width) / 2;
    picture.scrollBy({ left: middle(column.getBoundingClientRect()) - clear });
  }

  /** @param {boolean} on */
  function playOn(on) {
    clearTimeout(timer);
    timer = 0;
    play.textContent = play.getAttribute(on ? "data-pause" : "data-play");
    status.setAttribute("aria-live", on ? "off" : "polite");
    if (!on) return;
    const opening = at === CAST ? CAST_MS : MOMENTS_MS;
    const stay = at < 0 ? opening : beats[at].querySelector("table") ? VOTE_MS : BEAT_MS;
    timer = setTimeout(() => {
      show(at + 1);
      playOn(true);
    }, stay);
  }

  /** @param {number} index */
  function go(index) {
    playOn(false);
    show(index);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest("input, select, textarea")) return;
    const onwards = document.documentElement.dir === "rtl" ? -1 : 1;
    const ends = tv || story.contains(target) ? { Home: first, End: beats.length - 1 } : {};
    /** @type {Record<string, number | undefined>} */
    const places = { ArrowRight: at + onwards, ArrowLeft: at - onwards, ...ends };
    const index = places[event.key];
    if (index === undefined) return;
    event.preventDefault();
    go(index);
  }

  for (const button of every("[data-go]")) {
    button.onclick = () => go(at + Number(button.dataset.go));
  }
  columns.forEach((column, index) => (column.onclick = () => go(index)));
  play.onclick = () => playOn(!timer);
  all.onclick = () => {
    all.setAttribute("aria-pressed", `${!story.classList.toggle("stepping")}`);
    one(".story-moves").scrollIntoView();
  };
  document.addEventListener("keydown", onKey);
  // eslint-disable-next-line compat/compat -- without it, the story is fitted at each beat only
  const sizes = tv && window.ResizeObserver ? new ResizeObserver(() => show(at)) : null;
  sizes?.observe(story);

  every(".story-side li").forEach((card, place) => card.style.setProperty("--at", `${place}`));
  story.classList.add("stepping");
  story.classList.toggle("tv", tv);
  one(".story-controls").hidden = all.hidden = false;
  play.hidden = !tv;
  show(first);
  playOn(tv);

  return () => {
    clearTimeout(timer);
    sizes?.disconnect();
    document.removeEventListener("keydown", onKey);
  };
}
