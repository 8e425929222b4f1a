// Whoever is out marks who they think each remaining player is.
// A neighbour is still playing, so the marks show only while a finger is held down.

import { button, h } from "../shared/dom.js";
import { holdButton } from "../shared/hold.js";
import { player } from "../shared/room.js";
import { knows, t } from "../shared/words.js";
import { seatButton } from "./picking.js";

/** The seat being marked. It outlasts a step, since the table moves on under the finger.
 * @type {number | null} */
let chosen = null;

/** @param {Phone} phone */
export function notebook({ table, notebook: mine, act, change }) {
  if (!mine || table.eyes_closed || !knows("notebook", () => change({}))) return null;
  const seats = table.seats.filter((seat) => seat.in).map(({ seat }) => seat);
  const marked = new Map(mine.hunches);
  const about = seats.find((seat) => seat === chosen);
  /** @param {number | null} seat */
  const choose = (seat) => {
    chosen = seat;
    change({});
  };
  /** @param {Key} [role] */
  const mark = (role) => act("hunch", { about, role }).then(({ error }) => error || choose(null));
  const page = () => h("div.paper.hunches", h("h2.ruled", t("notebook.hunches")),
    mine.hunches.map(([seat, role]) => h("p", player(table, seat), ": ", h("b", t(`game.role_${role}`)))));
  return h("section.stack.notebook", about
    ? [
      h("h2", t("notebook.hunch_who", { who: player(table, about) })),
      h("div.picks.two", mine.roles.map((role) => button("", t(`game.role_${role}`), () => mark(role), { key: role }))),
      h("div.row", marked.has(about) && button("", t("notebook.hunch_clear"), () => mark()), button("", t("game.back"), () => choose(null))),
    ]
    : [
      h("h2", t("notebook.hunch")),
      h("p.dim", t("notebook.hunch_hint")),
      h("div.picks", seats.map((seat) => seatButton(table, seat, () => choose(seat), marked.has(seat)))),
      marked.size > 0 && holdButton("hunches", t("notebook.hunches_peek"), page),
    ]);
}
