// The console while the last game's story is told. The next game can be dealt from here.

import { h } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { fill } from "../story/review.js";
import { lobby } from "./lobby.js";

/** Whom the box would name as best player. It is fetched once for each story.
 * @param {number} story */
function suggestion(story) {
  const line = h("p.dim", { key: story, "data-foreign": true });
  // A later draw keeps the line that is on the page, and this one is dropped unfilled.
  setTimeout(() => fill(line, "/story/review/best"));
  return line;
}

/** @satisfies {StepRenderers} */
export const story = {
  console: {
    ...lobby.console,
    below: (controls) => [
      // A game with bots is not in the league, so it has no best player.
      !controls.table.game?.bots && [
        suggestion(controls.table.step.id),
        h("a.button", { href: "/league/game/last" }, t("console.best_player")),
      ],
      lobby.console.below(controls),
    ],
  },
};
