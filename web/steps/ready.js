// Before eyes close, each player says that their phone is in their hand.

import { stayAwake } from "../shared/awake.js";
import { button, h } from "../shared/dom.js";
import { send } from "../shared/live.js";
import { player } from "../shared/room.js";
import { list, phrase, t } from "../shared/words.js";

/** A hint and one button. Once that is pressed, it names whom the table still waits for.
 * @param {Hand<ReadyTask>} hand @param {string} hint @param {string} label @param {(() => unknown) | null} press */
export const readiness = ({ table, task }, hint, label, press) => [
  h("p.note", hint),
  task.ready && h("p.dim", t("play.waiting_for", { who: list(table.step.waiting.map((seat) => player(table, seat))) })),
  button(".primary", task.ready ? t("play.waiting") : label, press, { disabled: task.ready || !press }),
];

/** @param {Hand<ReadyTask>} hand */
function getReady(hand) {
  const { at_once, purpose } = hand.table.step;
  const hint = at_once ? t("play.ticks_hint") : phrase(`play.${purpose}_hint`) ?? t("play.ready_hint");
  return readiness(hand, hint, t("play.ready"), () => {
    stayAwake();
    hand.act("ready");
  });
}

/** Works best from inside a tap. */
export function tellReady() {
  stayAwake();
  send("seat", "ready_ahead", null, {}, true);
}

/** Ready, during the speech before a shot or a vote, so that nobody is waited for after it.
 * @param {Phone} phone */
export function readyAhead({ table, ready_ahead, task }) {
  const noted = table.settings.vote === "at_once" ? "play.ready_noted_at_once" : "play.ready_noted";
  if (ready_ahead !== false) return ready_ahead && !task && h("p.note", t(noted));
  return h("div.stack", { key: "ready" },
    !task && h("p.note", t("play.ready_soon")),
    button(task ? "" : ".primary", t("play.ready"), tellReady));
}

/** @satisfies {StepRenderers} */
export const ready = {
  phone: { task: getReady, asksWhilePaused: () => true, awake: "as it is" },
};
