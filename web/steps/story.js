// The console while the last game's story is told. The next game can be dealt from here.

import { h } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { lobby } from "./lobby.js";

/** @satisfies {StepRenderers} */
export const story = {
  console: {
    ...lobby.console,
    below: (controls) => [h("a.button", { href: "/league/game/last" }, t("console.best_player")), lobby.console.below(controls)],
  },
};
