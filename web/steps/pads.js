// Tying number pads to seats.

import { button, h } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** @satisfies {StepRenderers} */
export const pads = {
  console: {
    buttons: ({ act }) => h("div.row", ["finish_pads", "cancel_pads"].map((intent) => button("", t(`console.${intent}`), () => act(intent)))),
  },
};
