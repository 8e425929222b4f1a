// Everyone answers Yes or No, by a press or a raised hand: for the doctor, and on each candidate.

import { looks, taskOf, watched } from "../console/acting.js";
import { dark } from "../play/dark.js";
import { h } from "../shared/dom.js";
import { digits, t } from "../shared/words.js";

/** @param {TrustedConsoleControls} controls
 * @param {Child} middle
 * @param {(seat: number) => ChairLook["mark"]} handMark For a seat that answers by hand and has not raised it.
 * @param {number | null} [excused]
 * @returns {Entry} */
function hands(controls, middle, handMark, excused) {
  const { table, mine: { secrets }, act } = controls;
  const voters = table.seats.filter((chair) => chair.in && chair.seat !== excused);
  /** @param {number} seat */
  const raised = (seat) => secrets.entered.includes(seat) && Boolean(taskOf(controls, seat).press);
  /** @param {number} seat */
  const markOf = (seat) => {
    if (raised(seat)) return "raised";
    if (secrets.by_hand.includes(seat)) return handMark(seat);
    return secrets.yet_to_press.includes(seat) ? "waiting" : null;
  };
  return {
    middle,
    chairs: looks(voters.map(({ seat }) => seat), (seat) => ({ pressed: raised(seat), mark: markOf(seat) })),
    choose: (seat) => act("press", { seat, yes: !raised(seat) }),
  };
}

/** @satisfies {StepRenderers} */
export const doctor = {
  phone: { closedEyes: dark, buzzes: true },
  console: {
    entry(controls) {
      const watch = watched(controls);
      return hands(controls, h("b", t("acting.doctor")), (seat) => watch[seat]?.mark);
    },
    extend: "hold_window",
  },
};

/** @satisfies {StepRenderers} */
export const ballot = {
  phone: { closedEyes: dark, buzzes: true },
  console: {
    entry(controls) {
      const candidate = controls.table.step.seat;
      return hands(controls, [h("strong", digits(candidate ?? 0)), h("b", t("acting.ballot"))], () => "hand", candidate);
    },
    extend: "hold_window",
  },
};
