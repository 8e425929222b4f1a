// The phone while eyes are closed.

import { localTime, now } from "../shared/delivery.js";
import { button, h } from "../shared/dom.js";
import { send } from "../shared/live.js";
import { headline } from "../shared/room.js";
import { t } from "../shared/words.js";
import { publicStep } from "../steps/public.js";

/** Since when the controls that everyone answers with have been on the screen without a break.
 * @type {number | null} */
let zonesSince;
/** The same, for the seats that a target picks from.
 * @type {number | null} */
let seatsSince;
let reported = 0;
let holder = 0;
/** The box waits for a speaker's phone, or a pad holder's, only if it is awake. This is the step or boot in which it last said so.
 * @type {string | number} */
let attended = 0;

document.addEventListener("visibilitychange", () => {
  zonesSince = seatsSince = null;
  if (attended) send("seat", "attend", null, { awake: false }, true);
  attended = 0;
});

/** Call with each view. When a step's time is up, this tells the box that all of its presses have been sent.
 * @param {View<SeatView>} view */
export function reportWindow({ boot, public: table, private: { seat, task, handover } }) {
  const { step, eyes_closed, seats } = table;
  // The hand-over screen has no controls, so it reports nothing.
  if (handover || seat !== holder) [zonesSince, seatsSince, reported, attended] = [null, null, 0, 0];
  holder = seat;
  if (handover) return;
  const time = localTime();
  const { buttons, numpad } = seats[seat - 1];
  // Said before eyes close, in case the phone is then cut off, and again in each window, in case the box stopped waiting.
  const attends = !eyes_closed ? boot : buttons || numpad === "on" ? step.id : attended;
  if (attends !== attended && !document.hidden) send("seat", "attend", null, { awake: true }, true);
  attended = document.hidden ? 0 : attends;
  zonesSince = task?.candidates || (eyes_closed && !task?.seats) ? zonesSince ?? time : null;
  if (step.ended && step.ended !== reported) {
    reported = step.ended;
    const since = now((publicStep(table).namesSeat ? seatsSince : zonesSince) ?? time);
    send("seat", "report", step.id, { ended: step.ended, since }, true);
  }
  seatsSince = task?.seats ? seatsSince ?? time : null;
}

const WINDOW_PULSE_MS = [120];
const OPEN_PULSE_MS = [300, 150, 300];

/** Vibrates for whoever cannot hear. It follows the public view alone, so all phones buzz alike.
 * @param {Table} was @param {Table} is @param {PhoneStep} step */
export function pulse(was, is, { buzzes }) {
  const asks = is.step.id !== was.step.id && buzzes;
  if (is.eyes_closed ? asks : was.eyes_closed) navigator.vibrate?.(is.eyes_closed ? WINDOW_PULSE_MS : OPEN_PULSE_MS);
}

/** @param {Child} line */
const title = (line) => [h("h1", t("room.step_close")), h("p", { role: "status" }, line)];

/** A dark screen with nothing to press.
 * @param {Phone} phone @param {Child} [line] */
export const stillness = ({ table }, line = headline(table)) => h("div.dark", { tabindex: -1 }, title(line));

/** Yes and No, the same for every seat and role, before a press and after it. Every press is sent,
 * as the box may have gone on to a window that this page has not heard of.
 * @param {Phone} phone @param {Child} [line] */
export function dark({ table, act }, line = headline(table)) {
  /** @param {boolean} yes */
  const zone = (yes) => {
    const press = () => act("press", { yes }, true);
    return button(".zone", t(yes ? "game.yes" : "game.no"), (event) => event.detail || press(), {
      onpointerdown: press,
      oncontextmenu: (event) => event.preventDefault(),
    });
  };
  return h("div.dark", { tabindex: -1 }, zone(true), title(line), zone(false));
}
