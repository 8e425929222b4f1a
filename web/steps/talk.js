// A private talk: the question, its answer, and the owner's gun. With no phones, the moderator enters them.

import { SPEECH, taskOf } from "../console/acting.js";
import { button, h } from "../shared/dom.js";
import { holdButton } from "../shared/hold.js";
import { identity, player } from "../shared/room.js";
import { t } from "../shared/words.js";

/** @param {Hand<TalkTask>} hand */
const partner = ({ table, task }) => ({ who: player(table, task.inviter ? table.step.other : table.step.seat) });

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

/** The way back keeps its place while a gun is proposed, so that Agree never takes that place.
 * @param {Hand<TalkTask>} hand */
function wayBack({ seat, task: { returned, proposer }, act }) {
  const done = returned.includes(seat);
  const label = done ? "play.waiting" : returned.length ? "play.return_too" : "play.return";
  return button(".return", t(label), () => act("return"), { disabled: done || Boolean(proposer) });
}

/** @param {Hand<TalkTask>} hand */
function conversation(hand) {
  const { seat, task, act } = hand;
  const other = partner(hand);
  if (!task.inviter && task.asked && !task.answered) return answer(hand);
  return [
    task.inviter && !task.asked && button(".choice", t("moves.ask"), () => act("ask")),
    task.asked && h("p.dim", t(task.answered ? "moves.answered" : "moves.answer_waiting", other)),
    gun(hand, other),
    task.gun !== null && h("p.note", t("moves.owner_answered")),
    (task.claim || task.gun !== null) && holdButton(`slip${seat}`, t("moves.read_slip"), () => slip(hand, other)),
    wayBack(hand),
  ];
}

/** What was entered here is in view. What came from a phone shows only while a button is held.
 * @param {TrustedConsoleControls} controls @param {TalkTask} talk as the inviter knows it */
function talkCard({ table, mine, act }, { asked, claim, proposer, gun }) {
  const [inviter, guest] = [table.step.seat ?? 0, table.step.other ?? 0];
  const answer = claim && t("acting.claimed", { who: player(table, guest), claim: identity(table, claim) });
  const owner = gun !== null && t(gun ? "acting.gun_passed" : "acting.no_gun");
  const [answerHere, gunHere] = [guest, inviter].map((seat) => mine.secrets.entered.includes(seat));
  const slip = () => h("div.paper.slip", h("p", answer), h("p", owner));
  const canAsk = !asked && table.seats.some(({ seat, phone }) => seat === guest && phone);
  return h("section.card.stack.talk", { key: table.step.id },
    h("p.dim", t("acting.answer", { who: player(table, guest) })),
    h("div.answers",
      table.game.identities.map((role) =>
        button("", identity(table, role), () => act("enter_answer", { role }), { "aria-pressed": answerHere && role === claim })),
      canAsk && button("", t("acting.ask"), () => act("ask", { seat: inviter }))),
    h("p.dim", t(proposer ? "acting.gun_open" : "acting.gun_agreed")),
    h("div.row", [guest, inviter].map((to) =>
      button("", t("acting.gun_to", { who: player(table, to) }), () => act("enter_gun", { to }), { disabled: Boolean(gun) }))),
    h("p.outcome", { role: "status" }, answerHere && h("b", answer), gunHere && h("b", owner)),
    ((answer && !answerHere) || (owner && !gunHere)) && holdButton("slip", t("acting.read_slip"), slip));
}

/** @satisfies {StepRenderers} */
export const talk = {
  phone: { title: (hand) => t("play.coffee", partner(hand)), task: conversation, passesPhone: true },
  console: {
    ...SPEECH,
    entry: (controls) => ({ card: talkCard(controls, taskOf(controls, controls.table.step.seat)) }),
    askFirst: ({ table, mine }) =>
      mine.secrets?.seats.find(({ seat }) => seat === table.step.seat)?.task?.proposer ? t("console.gun_open") : null,
    endedByPlayers: true,
  },
};
