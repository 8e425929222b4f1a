// The buttons at the foot of the console.

import { button, h } from "../shared/dom.js";
import { inGame, player } from "../shared/room.js";
import { phrase, t } from "../shared/words.js";
import { largeButton, undo } from "./buttons.js";
import { askSecrets } from "./trouble.js";

/** @param {ConsoleControls} controls @param {ConsoleStep} step @param {Entry} entry */
export function dock(controls, step, entry) {
  const { table, mine, act } = controls;
  const chief = mine.viewer === "console";
  const resume = button(".primary", t("console.resume"), () => act("resume"));
  const pause = button(chief ? "" : ".primary", t("console.pause"), () => act("pause"), {
    disabled: !inGame(table) || step.ended || Boolean(table.paused),
  });
  if (!chief) return table.paused ? resume : pause;
  return [
    table.paused && table.paused !== "target" ? resume : entry.primary || (step.next ? step.next(controls) : next(controls, step, entry)),
    step.buttons?.(controls),
    inGame(table) && h("div.row",
      table.practice
        ? button("", t("console.end_practice"), () => act("end_lesson"))
        : button("", t("console.undo"), () => undo(controls), { disabled: !mine.undo }),
      pause, mine.trusted ? pacing(controls, step) : askSecrets(controls)),
  ];
}

/** @param {ConsoleControls} controls @param {ConsoleStep} step */
function pacing({ table, act }, { extend }) {
  const intent = extend ?? "add_time";
  const usable = extend === "hold_window" ? table.clock && table.eyes_closed : extend;
  return [
    button("", t("console.repeat"), () => act("repeat"), { disabled: Boolean(table.paused) }),
    button("", t(`console.${intent}`), () => act(intent), { disabled: !usable }),
  ];
}

/** @param {ConsoleControls} controls @param {ConsoleStep} step @param {Entry} entry */
function next(controls, step, entry) {
  const { table, act, ask } = controls;
  const { prompt, clock, eyes_closed } = table;
  const runsItself = t("console.runs_itself");
  if (prompt?.fixed && clock?.since === null) return largeButton(t("console.said"), () => act("next"), t("console.said_hint"));
  if (prompt ? prompt.fixed : step.runsItself && !table.step.ended) return largeButton(runsItself, null, entry.hint);
  if (!table.moderated && (eyes_closed || step.endedByPlayers)) return largeButton(runsItself);
  const own = `console.next_${table.step.kind}`;
  const label = t(phrase(own) ? own : "console.next_dark", { who: player(table, table.step.seat) });
  const doubt = step.askFirst?.(controls);
  if (doubt) return largeButton(label, () => ask(label, [doubt], "next", { confirm: true }));
  return largeButton(label, () => act("next"), step.nextHint?.() ?? (eyes_closed && clock && runsItself));
}
