// The neutral screen between two people who share a phone. The box sends it nobody's secrets.

import { button, h } from "../shared/dom.js";
import { send } from "../shared/live.js";
import { clock, docked, inGame, player, ring, status, tally } from "../shared/room.js";
import { t } from "../shared/words.js";

/** Whether this is the one phone of those who have none, which the box itself passes on.
 * @param {Table} table @param {number} seat */
export const goesRound = ({ settings, seats, step }, seat) =>
  settings.input !== "phones" && !seats[seat - 1].phone && ["roles", "talk"].includes(step.kind);

/** @param {() => unknown} handBack */
export const giveBack = (handBack, label = "play.give_back") => button("", t(label), handBack);

/** Leaving takes two presses far apart, so no held finger or double tap does it.
 * @param {Phone} phone @param {() => unknown} handBack */
export function handover({ table, seat, lent, ui, change }, handBack) {
  if (seat > table.seats.length) {
    return docked([h("p.ruled.dim", t("play.house_phone")), status(table), ring(table, tally(table)),
      inGame(table) && h("p.note", t("play.house_hint"))]);
  }
  const who = { who: seat ? player(table, seat) : t("play.moderator") };
  const open = () => send("visitor", "take_phone", null, { holder: seat });
  return docked(
    h("section.stack.centre", { key: seat },
      h("div", { role: "status" }, h("h1", t(lent ? "play.hand_to" : "play.hand_back", who))),
      h("p.dim", t("play.hand_hint")),
      button(".choice", t("play.it_is_me", who), () => change({ me: true }), { "aria-pressed": Boolean(ui.me) }),
      lent && giveBack(handBack, goesRound(table, seat) ? "play.stop_passing" : undefined),
      table.step.kind === "talk" && clock(table)),
    button(".primary", t("play.open_phone"), open, { disabled: !ui.me }));
}
