// A private talk on the console: the owner hears the two, and enters what they say.

import { button, h } from "../shared/dom.js";
import { holdButton } from "../shared/hold.js";
import { identity, player } from "../shared/room.js";
import { t } from "../shared/words.js";

/** What was entered here is in view. What came from a phone shows only while a button is held.
 * @param {TrustedConsoleControls} controls @param {TalkTask} talk as the inviter knows it */
export function talkCard({ table, mine, act }, { asked, claim, proposer, gun }) {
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
