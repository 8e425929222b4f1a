// What a page shows of the briefing and the practice. Their pictures and words are fetched late.

import { h } from "../shared/dom.js";
import { player } from "../shared/room.js";
import { lang, learn, list, t } from "../shared/words.js";

const RETRY_MS = 1500;
const kit = { h, t, list, player };

/** @type {typeof import("./lesson.js") | undefined} */
let part;
let wanted = false;

/** A browser remembers a failed import, so each try has an address of its own.
 * @param {() => void} draw */
async function fetchPart(draw, tries = 0) {
  try {
    const [module] = await Promise.all([import(`../lesson/lesson.js?${tries}`), learn("lesson")]);
    await module.styled;
    part = module;
    draw();
  } catch {
    setTimeout(fetchPart, RETRY_MS, draw, tries + 1);
  }
}

/** The slide, or a drill's answers. Null if there is neither, and until `draw` is called.
 * @param {Table} table @param {() => void} draw @param {number} [seat] */
export function lesson(table, draw, seat) {
  const { slide, practice, line } = table;
  if ((slide || practice) && !wanted) {
    wanted = true;
    fetchPart(draw);
  }
  if (slide) return part?.slide(kit, slide, line[lang]);
  return practice?.answers && part?.answers(kit, table, practice.answers, seat);
}
