// On the console: who has not seen their role and how to show them, and a shared phone that was handed back.

import { button, h } from "../shared/dom.js";
import { player } from "../shared/room.js";
import { list, t } from "../shared/words.js";

/** Sends the shared phone on its way again, after it was handed back.
 * @param {ConsoleControls} controls */
export const goOn = ({ table, mine, act }) =>
  mine.house_phone.stopped && table.settings.input !== "phones" && !table.paused &&
  button(".choice", t(`sharing.go_on_${table.step.kind}`), () => act("pass_phone"));

/** @param {ConsoleControls} controls */
export function unseen(controls) {
  const { table, mine, act } = controls;
  const seats = table.step.waiting.map((seat) => table.seats[seat - 1]).filter(({ bot }) => !bot);
  if (!seats.length) return h("p.note", t("sharing.all_seen"));
  const byPhone = seats.filter(({ phone }) => phone === "on");
  const without = seats.filter(({ phone }) => phone !== "on");
  const goesRound = table.settings.input !== "phones";
  const shown = without.filter(({ phone }) => mine.trusted || (goesRound && !phone));
  const toLend = without.filter((seat) => !shown.includes(seat));
  /** @param {string} key @param {Seat[]} some */
  const how = (key, some) => some.length && h("p", t(key, { who: list(some.map(({ seat }) => player(table, seat))) }));
  return h("section.card.stack.unseen-roles",
    h("h2", t("sharing.not_seen", { players: seats.length })),
    without.some(({ phone }) => !phone) && goOn(controls),
    shown.length && [
      h("p.dim", t(table.settings.input === "house_phone" && mine.house_phone.paired ? "sharing.on_house_phone" : "sharing.on_this_phone")),
      h("div.picks", shown.map(({ seat }) =>
        button(".pick", player(table, seat), () => act("show_papers", { seat }), { key: seat, "data-seat": seat }))),
    ],
    how("sharing.own_phone", byPhone),
    how("sharing.lend", toLend));
}
