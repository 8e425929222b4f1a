// The console between games: bots for the chairs that nobody has taken.

import { button, h } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { limits } from "./dealing.js";

/** Where nobody scans a card, a chair with no name is nobody's in particular.
 * @param {Table} table @param {Seat} seat */
export const isFree = ({ settings }, { confirmed, name, phone, bot }) =>
  !confirmed || (settings.input !== "phones" && !name && !phone && !bot);

/** @param {ConsoleControls} controls */
export function row({ table, act }) {
  const free = table.seats.filter((seat) => isFree(table, seat)).pop();
  const last = table.seats.find(({ bot }) => bot);
  const easy = table.settings.bots === "easy";
  const whyNot = table.seats.length < limits.players[1] ? "bots.no_chair" : "bots.full";
  return h("div.picks.two",
    button("", [t("bots.add"), h("small", free ? t("bots.chair", free) : t(whyNot))],
      free && (() => act("seat_bot", { seat: free.seat })), { disabled: !free }),
    button("", [t("bots.remove"), last && h("small", t("bots.chair", last))],
      last && (() => act("clear_seat", { seat: last.seat })), { disabled: !last }),
    last && [
      button("", t("bots.easy"), () => act("settings", { settings: { bots: easy ? "normal" : "easy" } }), { "aria-pressed": easy }),
      h("p.dim", t("bots.no_league")),
    ]);
}
