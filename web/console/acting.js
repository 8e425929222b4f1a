// What a trusted moderator enters for the seats. It is done on the ring, which never moves.

import { now } from "../shared/delivery.js";
import { button, h } from "../shared/dom.js";
import { player } from "../shared/room.js";
import { talkCard } from "./talk-card.js";
import { digits, t } from "../shared/words.js";

/** A move that the table will hear is sent this long after its tap, so that a slip can be stopped. */
const SECOND_THOUGHT_MS = 1500;

let revealing = 0;

/** @param {TrustedConsoleControls} controls @param {number | null} seat */
const taskOf = ({ mine }, seat) => /** @type {Task} */ (mine.secrets.seats.find((one) => one.seat === seat)?.task);

/** @param {number[]} seats @param {(seat: number) => ChairLook} look */
const looks = (seats, look) => Object.fromEntries(seats.map((seat) => [seat, look(seat)]));

/** What this step asks of the moderator. While the game is paused, eyes are open and it shows no secret.
 * @param {TrustedConsoleControls} controls @returns {Entry} */
export function entry(controls) {
  const { table } = controls;
  if (table.paused && table.paused !== "target") return {};
  if (table.step.ended && table.step.waiting.length) return awaited(controls);
  switch (table.step.kind) {
    case "turn":
      return table.game.round > 1 ? turn(controls) : {};
    case "draw":
    case "aim":
      return chooseSeat(controls, "shoot", "target", taskOf(controls, table.step.seat).targets);
    case "talk":
      return { card: talkCard(controls, taskOf(controls, table.step.seat)) };
    case "guess":
      return table.step.ended ? {} : guess(controls);
    case "doctor":
    case "ballot":
      return hands(controls);
    case "night":
    case "night_done":
      return night(controls);
    default:
      return { chairs: watched(controls) };
  }
}

/** Who should wake or signal. It waits for the line's end, when the last pair of eyes has closed.
 * @param {TrustedConsoleControls} controls @returns {Record<number, ChairLook>} */
function watched({ mine: { secrets }, change }) {
  const wait = secrets.watch_from - now();
  clearTimeout(revealing);
  if (secrets.watch.length && wait > 0) revealing = setTimeout(change, wait * 1000, {});
  return wait > 0 ? {} : Object.fromEntries(secrets.watch.map(({ seat, sign }) => [seat, { mark: sign }]));
}

/** @param {TrustedConsoleControls} controls @param {string} label @param {string} intent @param {Args} args */
function sendSoon({ table, ui, act, change }, label, intent, args) {
  const pending = { label };
  change({ pending });
  setTimeout(async () => {
    if (ui.pending !== pending) return;
    change({ pending: { label, sent: true } });
    await act(intent, { ...args, seat: table.step.seat });
    change({ pending: null, choice: null, pick: null });
  }, SECOND_THOUGHT_MS);
}

/** The dock's large button, while a move is being chosen or is about to go.
 * @param {TrustedConsoleControls} controls */
const stop = ({ ui: { pending, choice }, change }) =>
  (pending || choice) && button(".primary.next.danger", [t("acting.stop"), h("small", pending?.label)],
    () => change({ pending: null, choice: null, pick: null }), { disabled: pending?.sent });

/** @param {TrustedConsoleControls} controls @param {string} intent @param {string} field @param {number[]} seats @returns {Entry} */
function chooseSeat(controls, intent, field, seats) {
  const { table, ui, change } = controls;
  return {
    middle: h("b", t(`acting.${intent}_whom`)),
    chairs: looks(seats, (seat) => ({ pressed: seat === ui.pick })),
    choose(seat) {
      change({ pick: seat });
      sendSoon(controls, t(`acting.${intent}_soon`, { who: player(table, seat) }), intent, { [field]: seat });
    },
    primary: stop(controls),
  };
}

/** Shoot reads the same with a gun or without.
 * @param {TrustedConsoleControls} controls @returns {Entry} */
function turn(controls) {
  const { table, ui, change } = controls;
  const task = taskOf(controls, table.step.seat);
  if (ui.choice === "invite") return chooseSeat(controls, "invite", "guest", task.invite.seats);
  const draw = () => sendSoon(controls, t("acting.draw_soon", { who: player(table, table.step.seat) }), "draw", {});
  /** @param {"invite" | "shoot"} name @param {number} left @param {() => void} onclick */
  const move = (name, left, onclick) =>
    button("", [t(`acting.${name}`), h("small", t(`acting.${task[name].why_not ?? "left"}`, { left }))], onclick,
      { key: name, disabled: Boolean(task[name].why_not || ui.pending) });
  return {
    middle: [
      h("span", t("game.round", table.game)),
      move("invite", table.game.talks_left, () => change({ choice: "invite" })),
      move("shoot", table.game.shots_left, draw),
    ],
    primary: stop(controls),
  };
}

/** Only what was entered here is shown: what came from a phone or a pad is a secret.
 * @param {TrustedConsoleControls} controls @returns {Entry} */
function guess(controls) {
  const { table, mine, act } = controls;
  const seat = table.step.other ?? 0;
  const task = taskOf(controls, seat);
  const entered = mine.secrets.entered.includes(seat);
  return {
    middle: [
      h("b", t("acting.guess_whom")),
      button("", t("acting.nobody"), () => act("guess", { seat }), { "aria-pressed": entered && !task.guess }),
    ],
    chairs: looks(task.seats, (named) => ({ pressed: entered && named === task.guess })),
    choose: (doctor) => act("guess", { seat, doctor }),
  };
}

/** @param {TrustedConsoleControls} controls @returns {Entry} */
function hands(controls) {
  const { table, mine: { secrets }, act } = controls;
  const ballot = table.step.kind === "ballot";
  const voters = table.seats.filter((chair) => chair.in && !(ballot && chair.seat === table.step.seat));
  const watch = watched(controls);
  /** @param {number} seat */
  const raised = (seat) => secrets.entered.includes(seat) && Boolean(taskOf(controls, seat).press);
  /** @param {number} seat */
  const markOf = (seat) => {
    if (raised(seat)) return "raised";
    if (!secrets.by_hand.includes(seat)) return secrets.yet_to_press.includes(seat) ? "waiting" : null;
    return ballot ? "hand" : watch[seat]?.mark;
  };
  return {
    middle: [ballot && h("strong", digits(table.step.seat ?? 0)), h("b", t(`acting.${table.step.kind}`))],
    chairs: looks(voters.map(({ seat }) => seat), (seat) => ({ pressed: raised(seat), mark: markOf(seat) })),
    choose: (seat) => act("press", { seat, yes: !raised(seat) }),
  };
}

/** A second tap on the suspect takes the guess back.
 * @param {TrustedConsoleControls} controls @returns {Entry} */
function night(controls) {
  const { suspects, roles, accusation: made } = /** @type {NightTask} */ (controls.mine.secrets.night);
  const watch = watched(controls);
  /** @param {Args} args */
  const enter = (args) => controls.act("enter_accusation", args);
  return {
    middle: h("div.guesses", { role: "group", "aria-label": t("acting.night") }, roles.map((role, at) =>
      button("", h("small", digits(at + 1), " ", t(`game.role_${role}`)), () => enter({ role }),
        { "aria-pressed": role === made?.role, "data-role": role }))),
    chairs: looks(suspects, (seat) => ({ ...watch[seat], pressed: seat === made?.target })),
    choose: (target) => enter(target === made?.target ? {} : { target }),
    hint: t("acting.night"),
  };
}

/** @param {TrustedConsoleControls} controls @returns {Entry} */
const awaited = ({ table, act }) => ({
  middle: h("b", t("acting.awaited")),
  chairs: looks(table.step.waiting, () => ({})),
  choose: (seat) => act("take_hand", { seat }),
});
