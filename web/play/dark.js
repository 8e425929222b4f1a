// The phone while eyes are closed.

import { localTime, now } from "../shared/delivery.js";
import { button, h } from "../shared/dom.js";
import { send } from "../shared/live.js";
import { night } from "../shared/moves.js";
import { clock, headline } from "../shared/room.js";
import { t } from "../shared/words.js";

// Since when, without a break, this page has shown Yes and No or the seats to tick, or the seats to name.
/** @type {number | null} */
let zonesSince;
/** @type {number | null} */
let seatsSince;
let reported = 0;
let holder = 0;
// A window waits for a pad holder's phone only while it is awake. This is when it last said so.
/** @type {string | number} */
let attended = 0;

document.addEventListener("visibilitychange", () => {
  zonesSince = seatsSince = null;
  if (attended) send("seat", "attend", null, { awake: false }, true);
  attended = 0;
});

/** Call with each view. The report on a window that has ended follows every press made in it.
 * @param {View<SeatView>} view */
export function reportWindow({ boot, public: { step, eyes_closed, seats }, private: { seat, task, handover } }) {
  // The hand-over screen has nothing to answer with, and speaks for no seat.
  if (handover || seat !== holder) [zonesSince, seatsSince, reported, attended] = [null, null, 0, 0];
  holder = seat;
  if (handover) return;
  const time = localTime();
  const { buttons, numpad } = seats[seat - 1];
  // Beforehand, as it may be cut off when eyes close; and in each window, as the box may have given it up.
  const attends = buttons || numpad === "on" ? (eyes_closed ? step.id : boot) : 0;
  if (attends && attends !== attended) send("seat", "attend", null, { awake: true }, true);
  attended = attends;
  zonesSince = task?.candidates || (eyes_closed && !task?.seats) ? zonesSince ?? time : null;
  if (step.ended && step.ended !== reported) {
    reported = step.ended;
    const since = now((step.kind === "guess" ? seatsSince : zonesSince) ?? time);
    send("seat", "report", step.id, { ended: step.ended, since }, true);
  }
  seatsSince = task?.seats ? seatsSince ?? time : null;
}

const WINDOW_PULSE_MS = [120];
const OPEN_PULSE_MS = [300, 150, 300];

/** For whoever cannot hear. It follows the public view alone, so all phones buzz alike.
 * @param {Table} was @param {Table} is */
export function pulse(was, is) {
  const asks = is.step.id !== was.step.id && ["ballot", "guess", "doctor", "night"].includes(is.step.kind);
  if (is.eyes_closed ? asks : was.eyes_closed) navigator.vibrate?.(is.eyes_closed ? WINDOW_PULSE_MS : OPEN_PULSE_MS);
}

/** The same for every seat and role, before a press and after it. Every press is sent, as the box
 * may have gone on to a window that this page has not heard of.
 * @param {Phone} phone */
export function dark({ table, task, act }) {
  if (task?.suspects) {
    return h("div.dark.night", { tabindex: -1 },
      h("header", h("h1", t("moves.night")), clock(table)), night(table, task, (args) => act("accuse", args, true)));
  }
  /** @param {boolean} yes */
  const zone = (yes) => {
    const press = () => act("press", { yes }, true);
    return button(".zone", t(yes ? "game.yes" : "game.no"), (event) => event.detail || press(), {
      onpointerdown: press,
      oncontextmenu: (event) => event.preventDefault(),
    });
  };
  const title = [
    h("h1", t("room.step_close")),
    h("p", { role: "status" }, table.step.kind !== "close" && headline(table)),
  ];
  return h("div.dark", { tabindex: -1 }, table.step.purpose === "recognition" ? title : [zone(true), title, zone(false)]);
}
