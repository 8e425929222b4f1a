// A second look at one's papers, after a recognition in which bots could raise no thumb.

import { t } from "../shared/words.js";
import { readiness } from "./ready.js";
import { roles } from "./roles.js";

/** @satisfies {StepRenderers} */
export const papers = {
  phone: {
    ...roles.phone,
    task: (hand) => readiness(hand, t("play.roles_hint"), t("play.papers_read"), hand.ui.looked ? () => hand.act("ready") : null),
  },
  console: roles.console,
};
