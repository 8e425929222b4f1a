// The table screen, for a TV or a tablet.

import { stayAwake } from "../shared/awake.js";
import { h, patch } from "../shared/dom.js";
import { connect } from "../shared/live.js";
import { showCafe } from "./cafe.js";
import { moment } from "./moments.js";
import { followTop, monthTop } from "./month-top.js";
import { narrate, toggleSound } from "./speaker.js";
import { clock, headline, history, inGame, invitation, notices, result, ring, spoken, story, tally } from "../shared/room.js";
import { lesson } from "../lesson/lesson.js";
import { publicStep } from "../steps/public.js";
import { t } from "../shared/words.js";

const LATEST_EVENTS = 4;
/** How many letters of a name are sure to show on a chair's two lines. */
const LETTERS = 13;
const SMALLEST_FIT = 0.5;
const [main, sound] = ["main", "sound"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

/** @type {Table} */
let shown;

function draw() {
  patch(main, page(shown));
  fit();
}

connect("table", (view) => {
  narrate(view);
  showCafe(view);
  shown = view.public;
  followTop(Boolean(publicStep(shown).betweenGames), draw);
  draw();
  // Lights down, so that the screen's glow shows nobody's movements.
  document.body.classList.toggle("lights-down", view.public.eyes_closed);
});

const switchSound = () => toggleSound((on) => sound.setAttribute("aria-pressed", `${on}`));
sound.addEventListener("click", switchSound);
if (location.hash === "#sound") switchSound();
addEventListener("resize", fit);
addEventListener("click", stayAwake);

/** Nobody scrolls this screen, so text that has no room is written smaller. */
function fit() {
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll(".board, .subtitle"))) {
    for (let scale = 1; scale >= SMALLEST_FIT; scale -= 0.05) {
      box.style.setProperty("--fit", `${scale}`);
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }
}

/** @param {Table} table */
function page(table) {
  const told = story(table, { tv: true });
  if (told) return [h("h1.unseen", headline(table)), told, monthTop()];
  const line = spoken(table);
  const { news, joining } = publicStep(table);
  const taught = lesson(table);
  if (taught) return h("section.board.whole.stack", table.practice && h("h1.ruled", { class: table.practice.answers && "of-answers" }, line), taught);
  return [
    ring(table, [clock(table), tally(table)], null, LETTERS),
    h("section.board.stack",
      h("h1", { "aria-live": "polite" }, headline(table)),
      invitation(table),
      notices(table),
      result(table),
      moment(table, line) ?? (news && h("p.paper.news", line)),
      joining && h("ol.paper.join", [1, 2, 3].map((step) => h("li", t(`table.join_${step}`)))),
      table.friendly && h("p.dim", t("table.friendly")),
      joining && monthTop(),
      inGame(table) && history(table, news || table.step.purpose || table.game.outcome ? 2 : LATEST_EVENTS)),
    h("p.subtitle", !news && line),
  ];
}
