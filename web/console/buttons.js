// Controls that the dock and the steps share.

import { button, h } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** The dock's main button. Without `onclick` it is disabled.
 * @param {string} label @param {(() => unknown) | null} [onclick] @param {Child} [hint] */
export const largeButton = (label, onclick, hint) =>
  button(".primary.next", [label, hint && h("small", hint)], onclick, { disabled: !onclick });

/** Asks first if the table has heard the result.
 * @param {ConsoleControls} controls */
export const undo = ({ mine, act, ask }) => mine.undo?.heard
  ? ask(t("console.undo_ask"), [t(`console.undo_${mine.undo.heard}`), t("console.undo_heard")], "undo", { confirm: true })
  : act("undo");
