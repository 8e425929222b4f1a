// The shooter names a target, during the draw or once its time is up.

import { SPEECH, chooseChair, taskOf } from "../console/acting.js";
import { largeButton } from "../console/buttons.js";
import { chooseSeat } from "../play/picking.js";
import { player } from "../shared/room.js";
import { t } from "../shared/words.js";

/** @param {TrustedConsoleControls} controls */
const entry = (controls) => chooseChair(controls, "shoot", "target", taskOf(controls, controls.table.step.seat).targets);

/** @satisfies {StepRenderers} */
export const draw = {
  phone: { task: (hand) => chooseSeat(hand, "shoot", "target", hand.task.targets) },
  console: { ...SPEECH, entry },
};

/** @satisfies {StepRenderers} */
export const aim = {
  phone: { ...draw.phone, continues: "draw", asksWhilePaused: ({ paused }) => paused === "target" },
  console: {
    entry,
    next: ({ table, mine }) =>
      largeButton(t(mine.secrets ? "console.next_aim" : "console.aim_awaited", { who: player(table, table.step.seat) })),
  },
};
