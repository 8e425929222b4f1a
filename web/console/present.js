// The console's panel for a deal with chairs empty. Nothing changes until the deal.

import { asDealt, dealButton, limits, playing } from "./dealing.js";
import { h } from "../shared/dom.js";
import { ring } from "../shared/room.js";
import { t } from "../shared/words.js";

/** @param {ConsoleControls} controls */
export function panel(controls) {
  const { ui, change } = controls;
  const seats = playing(controls);
  const count = h("strong", { role: "status" }, t("present.players", { players: seats.length }));
  const [fewest] = limits.players;
  return [
    h("h1", { tabindex: -1 }, t("dealing.present")),
    h("p.dim", t("present.hint")),
    ring(asDealt(controls), [count, seats.length < fewest && h("span", t("present.fewest", { fewest }))],
      (seat) => change({ dealtIn: { ...ui.dealtIn, [seat]: !seats.includes(seat) } })),
    dealButton(controls, true),
  ];
}
