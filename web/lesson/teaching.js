// What a page shows of the briefing and the practice. Their styles and words are fetched late.

import { lang, learn } from "../shared/words.js";
import { answers, loadStyles, slide } from "./lesson.js";

const RETRY_MS = 1500;

let wanted = false;
let ready = false;

/** @param {() => void} draw */
async function prepare(draw) {
  try {
    await learn("lesson");
    await loadStyles();
    ready = true;
    draw();
  } catch {
    setTimeout(prepare, RETRY_MS, draw);
  }
}

/** The slide, or a drill's answers. Null if there is neither, and until `draw` is called.
 * @param {Table} table @param {() => void} draw @param {number} [seat] */
export function lesson(table, draw, seat) {
  const { practice, line } = table;
  if ((table.slide || practice) && !wanted) {
    wanted = true;
    prepare(draw);
  }
  if (!ready) return null;
  if (table.slide) return slide(table.slide, line[lang]);
  return practice?.answers && answers(table, practice.answers, seat);
}
