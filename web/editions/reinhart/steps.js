// The Reinhart edition's own steps: his guess and the speeches of chaos. Also what its papers add.

import { SPEECH, looks, watched } from "../../console/acting.js";
import { seatPicker } from "../../play/picking.js";
import { button, h } from "../../shared/dom.js";
import { clock, playerAt } from "../../shared/room.js";
import { digits, t } from "../../shared/words.js";
import { aim } from "../../steps/aim.js";
import { close } from "../../steps/close.js";
import { classic } from "../classic/steps.js";

/** @typedef {{ round: number, target: number, role: Key, hit: boolean }} PastGuess */
/** @typedef {{ bluffed: boolean, guesses: PastGuess[], guesses_left: number | null }} OwnKnowledge */

/** @param {{ own: object | null }} seat */
const own = (seat) => /** @type {OwnKnowledge} */ (seat.own);

/** A seat and a role, in either order. Every phone shows this, and only Reinhart's taps count.
 * @param {Phone} phone */
function guessing({ table, task, act }) {
  const { suspects, roles, guess: made } = /** @type {GuessTask} */ (task);
  /** @param {Args} args */
  const guess = (args) => act("guess", args, true);
  return h("div.dark.night", { tabindex: -1 },
    h("header", h("h1", t("moves.night")), clock(table)),
    seatPicker(table, suspects, made?.target, (target) => guess({ target })),
    h("div.picks.roles", roles.map((role, at) =>
      button(".pick", [h("b", digits(at + 1)), " ", t(`game.role_${role}`)], () => guess({ role }),
        { "aria-pressed": role === made?.role, "data-role": role }))),
    button("", t("moves.pass"), () => guess({}), { "aria-pressed": made && !made.target && !made.role }));
}

/** @param {Hand} hand */
const plea = ({ table, act }) =>
  table.step.silent ? h("p.note", t("play.silent")) : button(".primary", t("play.finish"), () => act("finish"));

/** A second tap on the suspect takes the guess back.
 * @param {TrustedConsoleControls} controls @returns {Entry} */
function pointed(controls) {
  const { suspects, roles, guess: made } = /** @type {GuessTask} */ (controls.mine.secrets.task);
  const watch = watched(controls);
  /** @param {Args} args */
  const enter = (args) => controls.act("enter_guess", args);
  return {
    middle: h("div.guesses", { role: "group", "aria-label": t("acting.night") }, roles.map((role, at) =>
      button("", h("small", digits(at + 1), " ", t(`game.role_${role}`)), () => enter({ role }),
        { "aria-pressed": role === made?.role, "data-role": role }))),
    chairs: looks(suspects, (seat) => ({ ...watch[seat], pressed: seat === made?.target })),
    choose: (target) => enter(target === made?.target ? {} : { target }),
    hint: t("acting.night"),
  };
}

/** @param {Table} table @param {number} round @param {number} seat */
const guessed = (table, round, seat) =>
  playerAt(table, table.game?.history.find((past) => past.event === "guess" && past.round === round), seat);

/** @type {EditionRenderers} */
export const reinhart = {
  steps: {
    ...classic.steps,
    close: { phone: { ...close.phone, closedEyes: (phone) => (phone.task?.suspects ? guessing(phone) : close.phone.closedEyes(phone)) } },
    guess: { phone: { closedEyes: guessing, buzzes: true }, console: { entry: pointed, runsItself: true } },
    guess_done: { phone: { closedEyes: guessing }, console: { entry: pointed, runsItself: true } },
    plea: { phone: { task: plea }, console: SPEECH },
    choose: aim,
  },
  advice: (secret, general) => (own(secret).guesses_left ? [secret.role] : [...general, own(secret).bluffed && "bluffed"]),
  ledger: (seat) => own(seat).guesses_left && t("acting.guesses", { guesses: own(seat).guesses_left }),
  record: (table, past) => past.event === "guess" && (past.own.at
    ? t("record.guess", { who: playerAt(table, past, past.own.at), role: t(`game.role_${past.own.role}`) })
    : t("record.no_guess")),
  learned: (table, secret) => [
    own(secret).guesses_left !== null && t(own(secret).guesses_left ? "papers.guesses_left" : "papers.guesses_spent", own(secret)),
    ...own(secret).guesses.map(({ round, target, role, hit }) =>
      t(hit ? "papers.hit" : "papers.miss", { round, who: guessed(table, round, target), role: t(`game.role_${role}`) })),
  ],
};
