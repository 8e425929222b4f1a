// Choosing a seat on a phone.

import { button, h } from "../shared/dom.js";
import { player, shortName } from "../shared/room.js";
import { digits, t } from "../shared/words.js";

/** @param {Table} table @param {number} seat @param {() => unknown} onclick @param {boolean} pressed */
export const seatButton = (table, seat, onclick, pressed) =>
  button(".pick", [h("b", digits(seat)), " ", h("bdi", shortName(table, seat, 8))], onclick,
    { key: seat, "data-seat": seat, "aria-pressed": pressed });

/** @param {Table} table @param {number[]} seats @param {number | null | undefined} chosen @param {(seat: number) => unknown} choose */
export const seatPicker = (table, seats, chosen, choose) =>
  h("div.picks", seats.map((seat) => seatButton(table, seat, () => choose(seat), seat === chosen)));

/** One tap picks the seat, and another sends it.
 * @param {PageControls} hand @param {string} intent @param {string} field @param {number[]} seats */
export function chooseSeat(hand, intent, field, seats) {
  const { table, ui } = hand;
  const pick = seats.find((seat) => seat === ui.pick);
  const label = pick ? t(`moves.${intent}_confirm`, { who: player(table, pick) }) : t("moves.pick_first");
  return [
    h("h2", t(`moves.${intent}_whom`)),
    seatPicker(table, seats, pick, (seat) => hand.change({ pick: seat })),
    button(".primary", label, () => hand.act(intent, { [field]: pick }), { disabled: !pick }),
  ];
}
