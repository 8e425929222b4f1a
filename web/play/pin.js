// The moderator's PIN. It has keys of its own, because a browser would offer a typed one to the next holder.

import { button, h } from "../shared/dom.js";
import { send } from "../shared/live.js";
import { docked } from "../shared/room.js";
import { digits, t } from "../shared/words.js";

const LENGTH = 4;

/** @param {string} typed @param {(digit: string) => string} shown @param {(typed: string) => unknown} enter */
function keypad(typed, shown, enter) {
  /** @param {number} digit */
  const key = (digit) =>
    button(digit ? "" : ".zero", digits(digit), () => typed.length < LENGTH && enter(typed + digit), { "data-repeats": true, "data-digit": digit });
  return [
    h("p.pin", { dir: "ltr", role: "status" }, Array.from({ length: LENGTH }, (_, at) => h("b", typed[at] && shown(typed[at])))),
    h("div.keypad", { dir: "ltr" }, [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map(key),
      button(".erase", t("play.pin_erase"), () => enter(typed.slice(0, -1)), { "data-repeats": true })),
  ];
}

/** The digits show, so that they need not be typed twice.
 * @param {Phone} phone @param {Child} wayOut */
export function choosePin({ ui: { pin = "" }, change }, wayOut) {
  function keep() {
    change({ pin: "" });
    return send("visitor", "choose_pin", null, { pin });
  }
  return docked(
    h("section.stack.centre", { key: "choose" },
      h("h1", t("play.pin_choose")),
      h("p.dim", t("play.pin_choose_hint")),
      keypad(pin, (digit) => digits(Number(digit)), (typed) => change({ pin: typed })),
      wayOut),
    button(".primary", t("play.pin_keep"), keep, { disabled: pin.length < LENGTH }));
}

/** @param {Phone} phone @param {PinView} asked @param {string} title */
export function enterPin({ seat, ui: { pin = "", forgot }, change }, { tries_left, mistyped }, title) {
  /** @param {string} typed */
  async function enter(typed) {
    change({ pin: typed });
    if (typed.length < LENGTH) return;
    await send("visitor", "take_phone", null, { holder: seat, pin: typed });
    change({ pin: "" });
  }
  if (forgot || !tries_left) {
    return docked(
      h("section.stack.centre", { key: "forgot" },
        h("h1", title),
        !tries_left && h("p.note.bad", t("play.pin_locked")),
        h("p.note", t("play.pin_without_hint")),
        button(".danger", t("play.pin_without"), () => send("visitor", "take_without_pin"))),
      tries_left > 0 && button("", t("game.back"), () => change({ forgot: false })));
  }
  return docked(
    h("section.stack.centre", { key: "enter" },
      h("div", { role: "status" },
        h("h1", title),
        h(mistyped ? "p.wrong" : "p.dim", t(mistyped ? "play.pin_wrong" : "play.pin_enter", { tries_left }))),
      keypad(pin, () => "•", enter)),
    button("", t("play.pin_forgot"), () => change({ forgot: true, pin: "" })));
}
