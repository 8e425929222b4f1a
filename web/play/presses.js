// How a player's own presses registered, on their papers.

import { digits, list, t } from "../shared/words.js";

/** @param {Partial<Registered>[]} ballots */
function voted(ballots) {
  /** @param {Partial<Registered>[]} some */
  const candidates = (some) => list(some.map(({ about }) => digits(about ?? 0)));
  const missed = candidates(ballots.filter((ballot) => ballot.missed));
  return [
    t("papers.pressed_ticks", { said: candidates(ballots.filter((ballot) => ballot.yes)) || t("moves.nobody") }),
    missed && t("papers.ballots_missed", { missed }),
  ];
}

/** @param {Partial<Registered>} answer */
function worded({ asked, missed, yes, seats = [], role }) {
  const named = list([...seats.map(digits), role && t(`game.role_${role}`)].filter(Boolean)) || t("moves.nobody");
  const said = missed ? t("papers.missed") : yes === undefined ? named : t(yes ? "game.yes" : "game.no");
  return t(`papers.pressed_${asked}`, { said });
}

/** @param {Partial<Registered>[]} answers */
export const presses = (answers) =>
  (answers.some(({ about }) => about) ? voted(answers) : answers.map(worded)).filter(Boolean).join(" ");
