// The month's leaders, for the table screen between games.

import { h } from "../shared/dom.js";

const STALE_MS = 20_000;

/** @type {{ title: string, rows: string[][] } | undefined} */
let top;
let timer = 0;

/** Fetch the list, and go on refreshing it, while it is `wanted`. @param {boolean} wanted @param {() => void} draw */
export function followTop(wanted, draw) {
  async function load() {
    top = await fetch(`/league/top?lang=${document.documentElement.lang}`).then((reply) => reply.json()).catch(() => top);
    draw();
  }
  if (wanted && !timer) {
    timer = setInterval(load, STALE_MS);
    load();
  } else if (!wanted) {
    clearInterval(timer);
    timer = 0;
  }
}

export const monthTop = () => Boolean(top?.rows?.length) && h("section.month-top",
  h("h2", top?.title),
  h("ol", top?.rows.map(([place, name, points]) => h("li", h("b", place), h("bdi", name), h("span", points)))));
