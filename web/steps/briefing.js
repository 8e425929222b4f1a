// The briefing's slides.

import { undo } from "../console/buttons.js";
import { button, h } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** @satisfies {StepRenderers} */
export const briefing = {
  console: {
    buttons: (controls) => h("div.row",
      button("", t("console.slide_back"), () => undo(controls)),
      button("", t("console.end_briefing"), () => controls.act("end_lesson"))),
  },
};
