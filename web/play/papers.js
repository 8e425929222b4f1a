// A player's forged papers: the role, what to do with it, and all that they have learned.

import { h, portrait } from "../shared/dom.js";
import { identity, player, playerAt } from "../shared/room.js";
import { editionOf } from "../steps/registry.js";
import { list, phrase, t } from "../shared/words.js";
import { presses } from "./presses.js";

/** How this player wins, by the rules in force.
 * @param {Game} game
 * @param {Secret} secret */
function goal({ rules }, { traits, side }) {
  if (!side) return t("papers.goal_none");
  const hunted = traits.includes("hunted");
  return [
    t(`papers.goal_${side}${rules.parity ? "_parity" : ""}`),
    hunted ? t("papers.goal_live") : t(rules.last_stand ? "papers.pilot_last_stand" : "papers.pilot"),
    rules.pilot_expelled && t(hunted ? "papers.self_expelled" : "papers.pilot_expelled"),
    rules.doctor_counts === false && t("papers.doctor_counts"),
  ].filter(Boolean).join(" ");
}

/** @param {TableInGame} table @param {number} seat @param {Secret} secret */
function advice(table, seat, secret) {
  const { role, traits, side, armed } = secret;
  if (table.game.outcome) return "over";
  if (!table.seats[seat - 1].in) return "out";
  const state = armed ? "armed" : side && "spent";
  const general = [`${role}_${state}`, traits.includes("principal") && state];
  // The first of these that has words is used.
  const keys = table.game.round === 1
    ? [`first_${role}`, "first"]
    : [...(editionOf(table).advice?.(secret, general) ?? general), role];
  return keys.find((key) => key && phrase(`papers.now_${key}`));
}

/** @param {Table} table @param {number} me @param {Secret} secret */
function learned(table, me, secret) {
  // Both lists have this player's talks in the order in which they were held.
  const heard = table.game?.history.filter(({ event, seat, other }) => event === "talk" && [seat, other].includes(me));
  return [
    ...secret.seen.map(({ key, seats }) => t(`papers.seen_${key}`, { who: list(seats.map((seat) => player(table, seat))) })),
    ...(editionOf(table).learned?.(table, secret) ?? []),
    secret.self_saved !== null && t(secret.self_saved ? "papers.self_saved" : "papers.self_save"),
    ...secret.talks.map(({ round, other, claim, gun }, at) => [
      t("papers.talk", { round, who: playerAt(table, heard?.[at], other) }),
      claim && t("papers.claim", { role: identity(table, claim) }),
      gun && t("papers.gun"),
    ].filter(Boolean).join(" ")),
  ].filter(Boolean);
}

/** The discreet card has no portrait, and opens with what a player looks again for.
 * @param {TableInGame} table @param {number} seat @param {Secret} secret @param {SeatView["presses"]} pressed */
export function papers(table, seat, secret, pressed, discreet = false) {
  const { role, side, armed } = secret;
  const facts = learned(table, seat, secret);
  const parts = [
    [h("dt", t("papers.goal")), h("dd", goal(table.game, secret), " ", t(`papers.power_${role}`))],
    [h("dt", t("papers.now")), h("dd", t(`papers.now_${advice(table, seat, secret)}`))],
    [h("dt", t("papers.learned")), (facts.length ? facts : [t("papers.nothing")]).map((fact) => h("dd", fact))],
    pressed && [h("dt", t("papers.pressed", pressed)), h("dd", presses(pressed.answers))],
  ];
  return h("div.paper.papers", { class: discreet && "discreet" },
    !discreet && h("p.ruled", { lang: "fr", dir: "ltr" }, "CARTE D’IDENTITÉ"),
    h("header", !discreet && portrait(role),
      h("div",
        !discreet && h("p", player(table, seat)),
        h("h2", t(`game.role_${role}`)),
        h("p", t(armed ? "papers.armed" : "papers.unarmed")),
        h("p.stamp", t(`game.side_${side ?? "none"}`)))),
    h("dl", discreet ? parts.reverse() : parts));
}
