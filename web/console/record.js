// The story so far, with its secrets, from which the moderator settles a dispute.

import { h } from "../shared/dom.js";
import { identity, playerAt } from "../shared/room.js";
import { digits, list, t } from "../shared/words.js";
import { editionOf } from "../steps/registry.js";

/** @param {SecretEvent} vote */
function grid({ seats, against, missed }) {
  /** @param {number} candidate */
  function row(candidate) {
    const voters = against.find(([seat]) => seat === candidate)?.[1] ?? [];
    const silent = missed.find(([seat]) => seat === candidate)?.[1] ?? [];
    /** @param {number} voter */
    const cell = (voter) => h("td", { class: voter === candidate && "self" }, voters.includes(voter) ? "●" : silent.includes(voter) && "?");
    return h("tr", h("th", { scope: "row" }, digits(candidate)), seats.map(cell), h("td", h("b", voters.length > 0 && digits(voters.length))));
  }
  return h("table", { class: "ballots" },
    h("caption", t("record.grid"), missed.length > 0 && ` ${t("record.grid_missed")}`),
    h("thead", h("tr", h("td"), seats.map((seat) => h("th", { scope: "col" }, digits(seat))), h("th", { scope: "col" }, t("record.total")))),
    h("tbody", seats.map(row)));
}

/** @param {Table} table @param {SecretEvent} past */
function shotLines(table, past) {
  const { seat, other, named, doctor, save, missed, why } = past;
  const answer = !doctor ? "out" : missed.some(([, silent]) => silent.includes(doctor)) ? "missed" : save ? "yes" : "no";
  return [
    t("room.event_shot", { who: playerAt(table, past, seat), other: playerAt(table, past, other) }),
    named ? t("record.named", { who: playerAt(table, past, named) }) : t("record.named_nobody"),
    t(`record.doctor_${answer}`),
    t(`record.fate_${why}`),
  ];
}

/** @param {Table} table @param {SecretEvent} past @returns {Child[]} */
function lines(table, past) {
  const { event, seat, other, claim, gun, why, seats } = past;
  if (event === "shoot") return shotLines(table, past);
  if (event === "vote") return [t(`record.vote_${why}`, { needed: Math.ceil(seats.length / 2) })];
  if (event !== "talk") return [t(`room.event_${event}`), editionOf(table).record?.(table, past)];
  return [
    t("room.event_talk", { who: playerAt(table, past, seat), other: playerAt(table, past, other) }),
    claim && t("record.claim", { claim: identity(table, claim) }),
    gun && t("record.gun"),
  ];
}

/** Newest first.
 * @param {Table} table @param {SecretEvent[]} history */
export const record = (table, history) => history.length > 0 && [
  h("h2.ruled", t("room.so_far")),
  [...history].reverse().map((past) => h("section.record",
    h("p", h("b", t("game.round", past), ": "), lines(table, past).filter(Boolean).join(" "),
      past.left.length > 0 && ` ${t("room.left", { who: list(past.left.map((seat) => playerAt(table, past, seat))) })}`),
    past.against && grid(past))),
];
