// What the table screen makes a moment of. Each is keyed, so that it plays once however often it is drawn.

import { h, portrait } from "../shared/dom.js";
import { identity, player } from "../shared/room.js";
import { t } from "../shared/words.js";
import { publicStep } from "../steps/public.js";

/** It stays up until the verdict, and is the same whatever becomes of the target.
 * @param {Table} table */
function shot(table) {
  const { seat, other } = table.step;
  return h("div.moment.fired", { key: `${seat} ${other}` },
    h("div.flash"), h("b.crosshair", { "aria-hidden": true }, "◎"),
    h("p.name", player(table, other)));
}

/** @param {Table} table @param {PastEvent} past @param {string} line */
function verdict(table, { event, other, left = [] }, line) {
  const seat = event === "shot" ? other : left[0];
  const word = !seat ? "nobody" : !left.includes(seat) ? "stays" : event === "vote" ? "voted_out" : "leaves";
  return h("div.moment.paper", { key: table.step.id },
    seat && h("p.name", player(table, seat)), h("p.stamp", t(`table.${word}`)), h("p.said", line));
}

/** @param {Table} table @param {PastEvent} past @param {string} line */
function announcement(table, { identities = [], seats = [], by_name }, line) {
  const roles = table.game?.identity_kind === "role";
  return h("div.moment.paper", { key: table.step.id },
    h("div.cards", identities.map((key, at) => h("figure", { vars: { at } },
      roles && portrait(key),
      h("figcaption", by_name && [player(table, seats[at]), h("br")], h("b", identity(table, key)))))),
    h("p.said", line));
}

/** Null at any other step.
 * @param {Table} table @param {string} line What the narrator says. */
export function moment(table, line) {
  const { step, game, practice } = table;
  const last = game?.history[game.history.length - 1];
  if (step.purpose === "shot" && !practice) return shot(table);
  if (!publicStep(table).result || !last || last.event === "expel") return null;
  return (last.event === "announce" ? announcement : verdict)(table, last, line);
}
