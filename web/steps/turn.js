// A player's turn: speak, invite or draw.

import { SPEECH, chooseChair, sendSoon, stop, taskOf } from "../console/acting.js";
import { chooseSeat } from "../play/picking.js";
import { button, h } from "../shared/dom.js";
import { invitation, player, soFar, tally } from "../shared/room.js";
import { list, t } from "../shared/words.js";
import { askButton, grantAtConsole, grantButton, granting } from "./challenge.js";

/** @param {PageControls} hand */
const back = (hand) => button("", t("game.back"), () => hand.change({ choice: null, pick: null }));

/** @param {PageControls} hand @param {string} name @param {Choice} choice */
function choice(hand, name, { why_not }) {
  return button(".choice", [t(`moves.${name}`), h("small", t(`moves.${why_not ? `why_${why_not}` : `${name}_hint`}`))],
    () => hand.change({ choice: name }), { key: name, disabled: Boolean(why_not) });
}

/** Shoot reads the same with a gun or without.
 * @param {Hand<TurnTask>} hand */
function choices(hand) {
  const { table, task, ui } = hand;
  if (ui.choice === "invite") {
    const { seats, why_not } = task.invite;
    return [why_not ? h("p.note", t(`moves.why_${why_not}`)) : chooseSeat(hand, "invite", "guest", seats), back(hand)];
  }
  if (ui.choice === "shoot") {
    const draw = () => hand.act("draw").then(() => hand.change({ choice: null, rethink: false }));
    return [h("p.note", t("moves.draw_warning")), button(".primary.danger", t("moves.draw"), draw), back(hand)];
  }
  const partners = list(task.partners.map((seat) => player(table, seat)));
  return [
    partners && h("p.dim", t("moves.partners", { who: partners })),
    choice(hand, "invite", task.invite),
    choice(hand, "shoot", task.shoot),
  ];
}

/** @param {Hand<TurnTask>} hand */
function floor(hand) {
  const { table, task, ui, act, change } = hand;
  const { silent } = table.step;
  const finish = button(".primary", t(silent ? "play.pass" : "play.finish"), () => act("finish"));
  if (table.game?.round === 1) return [h("p.note", t(silent ? "play.silent" : "play.introduce")), finish];
  if (silent && !task.speaking) return [!ui.choice && h("p.note", t("play.silent")), choices(hand), !ui.choice && finish];
  if (ui.choice === "grant") return [granting(hand), back(hand)];
  if (task.speaking && !ui.rethink) {
    return [h("p.note", t(silent ? "play.silent" : "play.speaking")), finish, grantButton(hand), !silent && button("", t("game.back"), () => change({ rethink: true }))];
  }
  const speak = () => act("speak").then(() => change({ rethink: false }));
  return [
    !ui.choice && button(".choice", [t("play.speak"), h("small", t("play.speak_hint"))], speak),
    choices(hand),
    !ui.choice && grantButton(hand),
  ];
}

/** Shoot reads the same with a gun or without.
 * @param {TrustedConsoleControls} controls @returns {Entry} */
function moves(controls) {
  const { table, ui, change } = controls;
  const task = taskOf(controls, table.step.seat);
  if (ui.choice === "invite") return chooseChair(controls, "invite", "guest", task.invite.seats);
  if (ui.choice === "grant") return grantAtConsole(controls);
  const draw = () => sendSoon(controls, t("acting.draw_soon", { who: player(table, table.step.seat) }), "draw", {});
  /** @param {"invite" | "shoot"} name @param {number} left @param {() => void} onclick */
  const move = (name, left, onclick) =>
    button("", [t(`acting.${name}`), h("small", t(`acting.${task[name].why_not ?? "left"}`, { left }))], onclick,
      { key: name, disabled: Boolean(task[name].why_not || ui.pending) });
  return {
    middle: [
      invitation(table) || h("span", t("game.round", table.game)),
      move("invite", table.game.talks_left, () => change({ choice: "invite" })),
      move("shoot", table.game.shots_left, draw),
      table.step.challengers.length > 0 &&
        button("", t("acting.grant"), () => change({ choice: "grant" }), { key: "grant", disabled: Boolean(ui.pending) }),
    ],
    primary: stop(controls),
  };
}

/** @satisfies {StepRenderers} */
export const turn = {
  phone: {
    title: () => t("play.your_turn"),
    task: floor,
    aboveTask: ({ table, task, ui }) => [!ui.choice && h("div.stack.spare", h("p.legend", tally(table)), soFar(table)), task?.invite.seats.length && invitation(table)],
    listening: askButton,
  },
  console: { ...SPEECH, entry: (controls) => (controls.table.game.round > 1 ? moves(controls) : {}) },
};
