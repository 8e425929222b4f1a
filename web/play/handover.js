// The neutral screen between two people who share a phone. The box sends it nobody's secrets.

import { button, h } from "../shared/dom.js";
import { send } from "../shared/live.js";
import { clock, docked, inGame, player, ring, status, tally } from "../shared/room.js";
import { t } from "../shared/words.js";
import { phoneStep } from "../steps/registry.js";
import { publicStep } from "../steps/public.js";
import { choosePin, enterPin } from "./pin.js";

/** Whether this is the shared phone, in a step where the box says who gets it next.
 * @param {Table} table @param {number} seat */
export const goesRound = (table, seat) =>
  table.settings.input !== "phones" && !table.seats[seat - 1].phone && phoneStep(table).passesPhone;

/** @param {() => unknown} handBack */
export const giveBack = (handBack, label = "play.give_back") => button("", t(label), handBack);

/** Leaving takes two presses far apart, so no held finger or double tap does it.
 * @param {Phone} phone @param {() => unknown} handBack */
export function handover(phone, handBack) {
  const { table, seat, lent, pin, ui, change } = phone;
  if (seat > table.seats.length) {
    return docked([h("p.ruled.dim", t("play.house_phone")), status(table), ring(table, tally(table)),
      inGame(table) && h("p.note", t("play.house_hint"))]);
  }
  const who = { who: seat ? player(table, seat) : t("play.moderator") };
  const wayOut = lent && giveBack(handBack, goesRound(table, seat) ? "play.stop_passing" : undefined);
  if (pin?.wanted === "choose") return choosePin(phone, wayOut);
  if (pin) return enterPin(phone, pin, t("play.hand_back", who));
  const open = () => send("visitor", "take_phone", null, { holder: seat });
  return docked(
    h("section.stack.centre", { key: seat },
      h("div", { role: "status" }, h("h1", t(lent ? "play.hand_to" : "play.hand_back", who))),
      h("p.dim", t("play.hand_hint")),
      button(".choice", t("play.it_is_me", who), () => change({ me: true }), { "aria-pressed": Boolean(ui.me) }),
      wayOut,
      publicStep(table).pair && clock(table)),
    button(".primary", t("play.open_phone"), open, { disabled: !ui.me }));
}
