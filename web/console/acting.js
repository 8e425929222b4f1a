// What the steps share when a trusted moderator enters something for a seat. It is done on the ring.

import { now } from "../shared/delivery.js";
import { button, h } from "../shared/dom.js";
import { player } from "../shared/room.js";
import { t } from "../shared/words.js";

/** A move that the table will hear is sent this long after its tap, so that a slip can be stopped. */
const SECOND_THOUGHT_MS = 1500;

/** The changes that forget a move which was chosen and not yet sent. */
export const NO_MOVE = { pending: null, choice: null, pick: null };

/** What every speech is on the console. It asks nothing that a hand could answer for a silent phone.
 * @satisfies {ConsoleStep} */
export const SPEECH = { extend: "add_time", awaited: () => ({ middle: h("b", t("acting.awaited_speech")) }) };

let revealing = 0;

/** @param {TrustedConsoleControls} controls @param {number | null} seat */
export const taskOf = ({ mine }, seat) => /** @type {Task} */ (mine.secrets.seats.find((one) => one.seat === seat)?.task);

/** @param {number[]} seats @param {(seat: number) => ChairLook} look @returns {Record<number, ChairLook>} */
export const looks = (seats, look) => Object.assign({}, ...seats.map((seat) => ({ [seat]: look(seat) })));

/** What this step asks of the moderator. While the game is paused, eyes are open and it shows no secret.
 * @param {TrustedConsoleControls} controls @param {ConsoleStep} step @returns {Entry} */
export function entry(controls, step) {
  const { table } = controls;
  if (table.paused && table.paused !== "target") return {};
  if (table.step.ended && table.step.waiting.length) return (step.awaited ?? awaited)(controls);
  return step.entry?.(controls) ?? { chairs: watched(controls) };
}

/** Who should wake or signal. It is shown only once the line has ended, when all eyes are closed.
 * @param {TrustedConsoleControls} controls @returns {Record<number, ChairLook>} */
export function watched({ mine: { secrets }, change }) {
  const wait = secrets.watch_from - now();
  clearTimeout(revealing);
  if (secrets.watch.length && wait > 0) revealing = setTimeout(change, wait * 1000, {});
  return wait > 0 ? {} : Object.assign({}, ...secrets.watch.map(({ seat, sign }) => ({ [seat]: { mark: sign } })));
}

/** @param {TrustedConsoleControls} controls @param {string} label @param {string} intent @param {Args} args */
export function sendSoon({ table, ui, act, change }, label, intent, args) {
  const pending = { label };
  change({ pending });
  setTimeout(async () => {
    if (ui.pending !== pending) return;
    change({ pending: { label, sent: true } });
    await act(intent, { ...args, seat: table.step.seat });
    change(NO_MOVE);
  }, SECOND_THOUGHT_MS);
}

/** The dock's large button, while a move is being chosen or is about to go.
 * @param {TrustedConsoleControls} controls */
export const stop = ({ ui: { pending, choice }, change }) =>
  (pending || choice) && button(".primary.next.danger", [t("acting.stop"), h("small", pending?.label)],
    () => change(NO_MOVE), { disabled: pending?.sent });

/** @param {TrustedConsoleControls} controls @param {string} intent @param {string} field @param {number[]} seats
 * @param {Args} [args] @returns {Entry} */
export function chooseChair(controls, intent, field, seats, args) {
  const { table, ui, change } = controls;
  return {
    middle: h("b", t(`acting.${intent}_whom`)),
    chairs: looks(seats, (seat) => ({ pressed: seat === ui.pick })),
    choose(seat) {
      change({ pick: seat });
      sendSoon(controls, t(`acting.${intent}_soon`, { who: player(table, seat) }), intent, { ...args, [field]: seat });
    },
    primary: stop(controls),
  };
}

/** The seats whose phones have not reported. A tap takes that seat's answer by hand.
 * @param {TrustedConsoleControls} controls @returns {Entry} */
const awaited = ({ table, act }) => ({
  middle: h("b", t("acting.awaited")),
  chairs: looks(table.step.waiting, () => ({})),
  choose: (seat) => act("take_hand", { seat }),
});
