// Asking for a challenge in another's turn, and granting one.

import { chooseChair } from "../console/acting.js";
import { seatPicker } from "../play/picking.js";
import { button, h } from "../shared/dom.js";
import { player } from "../shared/room.js";
import { knows, list, t } from "../shared/words.js";

/** @param {Phone} phone */
export function askButton({ table: { step, paused }, seat, act, change }) {
  const on = step.asking.includes(seat);
  return !paused && step.challengers.includes(seat) && knows("customs", () => change({})) &&
    button("", t(on ? "customs.asked_challenge" : "customs.ask_challenge"), () => act("ask_challenge", { on: !on }), { "aria-pressed": on });
}

/** @param {PageControls} hand */
export function grantButton({ table, change }) {
  const { challengers, asking } = table.step;
  if (!challengers.length || !knows("customs", () => change({}))) return null;
  const hint = asking.length ? t("customs.grant_asked", { who: list(asking.map((seat) => player(table, seat))) }) : t("customs.grant_hint");
  return button("", [t("customs.grant"), h("small", hint)], () => change({ choice: "grant", pick: asking[0] }), { key: "grant" });
}

/** Any of them may have asked aloud.
 * @param {PageControls} hand */
export function granting({ table, ui, act, change }) {
  const { challengers } = table.step;
  const to = challengers.find((seat) => seat === ui.pick);
  /** @param {string} label @param {boolean} after */
  const grant = (label, after) => button(".primary", label, () => act("grant", { to, after }), { disabled: !to });
  return [
    h("h2", t("customs.grant_whom")),
    seatPicker(table, challengers, to, (pick) => change({ pick })),
    h("div.row", grant(t("customs.grant_now"), false), grant(t("customs.grant_after"), true)),
  ];
}

/** @param {TrustedConsoleControls} controls @returns {Entry} */
export function grantAtConsole(controls) {
  const { table: { step }, ui, change } = controls;
  const after = Boolean(ui.after);
  /** @param {string} label @param {boolean} value */
  const when = (label, value) =>
    button("", label, () => change({ after: value }), { "aria-pressed": after === value, disabled: Boolean(ui.pending) });
  return {
    ...chooseChair(controls, "grant", "to", step.challengers, { after }),
    middle: [h("b", t("acting.grant_whom")), when(t("acting.grant_now"), false), when(t("acting.grant_after"), true)],
  };
}
