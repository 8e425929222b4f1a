// What a step asks of one seat. The player's phone and the moderator's console both use it.

import { button, h } from "./dom.js";
import { holdButton } from "./hold.js";
import { identity, player, shortName } from "./room.js";
import { digits, list, t } from "./words.js";

/** @param {PageControls} hand */
const back = (hand) => button("", t("game.back"), () => hand.change({ choice: null, pick: null }));

/**
 * @param {Table} table
 * @param {number} seat
 * @param {() => unknown} onclick
 * @param {Props} [props]
 * @param {Child} [note]
 */
export const seatButton = (table, seat, onclick, props, note) =>
  button(".pick", [h("b", digits(seat)), " ", h("bdi", shortName(table, seat, 8)), note], onclick,
    { key: seat, "data-seat": seat, ...props });

/**
 * @param {Table} table
 * @param {number[]} seats
 * @param {number | null | undefined} chosen
 * @param {(seat: number) => unknown} choose
 */
const seatPicker = (table, seats, chosen, choose) =>
  h("div.picks", seats.map((seat) => seatButton(table, seat, () => choose(seat), { "aria-pressed": seat === chosen })));

/** @param {PageControls} hand @param {string} intent @param {string} field @param {number[]} seats */
function chooseSeat(hand, intent, field, seats) {
  const { table, ui } = hand;
  const pick = seats.find((seat) => seat === ui.pick);
  const label = pick ? t(`moves.${intent}_confirm`, { who: player(table, pick) }) : t("moves.pick_first");
  return [
    h("h2", t(`moves.${intent}_whom`)),
    seatPicker(table, seats, pick, (seat) => hand.change({ pick: seat })),
    button(".primary", label, () => hand.act(intent, { [field]: pick }), { disabled: !pick }),
  ];
}

/** @param {PageControls} hand @param {string} name @param {Choice} choice */
function choice(hand, name, { why_not }) {
  return button(".choice", [t(`moves.${name}`), h("small", t(`moves.${why_not ? `why_${why_not}` : `${name}_hint`}`))],
    () => hand.change({ choice: name }), { key: name, disabled: Boolean(why_not) });
}

/** Shoot reads the same with a gun or without.
 * @param {Hand<TurnTask>} hand */
export function choices(hand) {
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

/** @param {Hand<AimTask>} hand */
export const aim = (hand) => chooseSeat(hand, "shoot", "target", hand.task.targets);

/** @param {Hand<GuessTask>} hand */
export function guess({ table, task, act }) {
  return [
    h("h2", t("moves.guess")),
    seatPicker(table, task.seats, task.guess, (doctor) => act("guess", { doctor })),
    button("", t("moves.nobody"), () => act("guess"), { "aria-pressed": task.guessed && !task.guess }),
  ];
}

/** The emergency night's guess: a seat and a role, in either order. Each role shows its number.
 * @param {Table} table @param {NightTask} task @param {(args: Args) => unknown} accuse */
export const night = (table, { suspects, roles, accusation: made }, accuse) => [
  seatPicker(table, suspects, made?.target, (target) => accuse({ target })),
  h("div.picks.roles", roles.map((role, at) =>
    button(".pick", [h("b", digits(at + 1)), " ", t(`game.role_${role}`)], () => accuse({ role }),
      { "aria-pressed": role === made?.role, "data-role": role }))),
  button("", t("moves.pass"), () => accuse({}), { "aria-pressed": made && !made.target && !made.role }),
];

/** Every guest picks from the same list, and is never shown what was sent.
 * @param {PageControls} hand */
function answer(hand) {
  const { table, ui: { pick } } = hand;
  const label = pick ? t("moves.answer_confirm", { role: identity(table, pick) }) : t("moves.pick_first");
  return [
    h("h2", t("moves.answer")),
    h("p.dim", t("moves.answer_hint")),
    h("div.picks.two", table.game?.identities.map((role) =>
      button("", identity(table, role), () => hand.change({ pick: role }), { "aria-pressed": role === pick }))),
    button(".primary", label, () => hand.act("answer", { role: pick }), { disabled: !pick }),
  ];
}

/** @param {Hand<TalkTask>} hand @param {{ who: string }} other */
function gun({ seat, task, act }, other) {
  if (task.gun) return null;
  const lapses = h("p.dim", t("moves.gun_lapses"));
  if (task.proposer === seat) {
    return [h("p.note", t("moves.gun_waiting", other)), lapses, button("", t("moves.withdraw"), () => act("withdraw"))];
  }
  if (task.proposer) {
    return [
      h("p.note", t(task.giver === seat ? "moves.gun_wanted" : "moves.gun_offered", other)),
      lapses,
      h("div.row",
        button(".primary", t("moves.agree"), () => act("agree", { yes: true })),
        button("", t("moves.decline"), () => act("agree", { yes: false }))),
    ];
  }
  return h("div.row", ["give", "take"].map((want) => button("", t(`moves.gun_${want}`), () => act("gun", { want }))));
}

/** @param {Hand<TalkTask>} hand @param {{ who: string }} other */
const slip = ({ table, task: { claim, gun } }, other) =>
  h("div.paper.slip",
    h("h2.ruled", t("moves.slip")),
    claim && h("p", t("moves.claimed", other), h("b.stamp", identity(table, claim))),
    gun !== null && h("p", h("b.stamp", t(gun ? "moves.gun_passed" : "moves.no_gun"))));

/** @param {Hand<TalkTask>} hand */
export function talk(hand) {
  const { table, seat, task, act } = hand;
  const other = { who: player(table, task.inviter ? table.step.other : table.step.seat) };
  if (!task.inviter && task.asked && !task.answered) return answer(hand);
  return [
    task.inviter && !task.asked && button(".choice", t("moves.ask"), () => act("ask")),
    task.asked && h("p.dim", t(task.answered ? "moves.answered" : "moves.answer_waiting", other)),
    gun(hand, other),
    task.gun !== null && h("p.note", t("moves.owner_answered")),
    (task.claim || task.gun !== null) && holdButton(`slip${seat}`, t("moves.read_slip"), () => slip(hand, other)),
  ];
}
