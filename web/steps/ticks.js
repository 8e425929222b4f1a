// The vote at once. Eyes are open, so it is as dim as the dark screen, and a tick is a small mark.

import { seatButton } from "../play/picking.js";
import { h } from "../shared/dom.js";
import { clock, notices } from "../shared/room.js";
import { t } from "../shared/words.js";

/** A tick shows at once, however slow the network is, and goes again if the box refuses it.
 * The list stays live once time is up: the box may give the time again while this page is cut off.
 * @param {Hand<TicksTask>} hand */
function candidates({ table, task, ui, act, change }) {
  /** @param {number} seat @param {boolean} [yes] */
  const show = (seat, yes) => change({ ticks: { ...ui.ticks, [seat]: yes } });
  return h("div.dark.night.ticks", { tabindex: -1 },
    h("div.status", h("h1", t(table.step.ended ? "play.ticks_over" : "play.ticks")), clock(table)),
    notices(table),
    h("div.picks", task.candidates.map((seat) => {
      const ticked = ui.ticks?.[seat] ?? Boolean(task.ticked?.includes(seat));
      const toggle = () => {
        show(seat, !ticked);
        act("tick", { seats: [seat], yes: !ticked }).then(({ error }) => error && show(seat));
      };
      return seatButton(table, seat, toggle, ticked);
    })));
}

/** @satisfies {StepRenderers} */
export const ticks = {
  phone: { wholeScreen: candidates, awake: "on" },
  console: { runsItself: true },
};
