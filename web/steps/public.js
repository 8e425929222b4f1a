// What every screen shows of each kind of step, where that differs from the defaults. It is apart
// from registry.js, so that the table screen and the side pages load no controls.

import { EDITIONS } from "../editions/public.js";
import { t } from "../shared/words.js";

/** Says first why eyes will close.
 * @param {Table} table @param {{ who: string, other: string }} names */
function withPurpose({ step: { kind, purpose } }, names) {
  const title = t(`room.step_${kind}`, names);
  return purpose === "recognition" ? title : `${t(`room.before_${purpose}`, names)}. ${title}`;
}

/** @type {Steps<PublicStep>} */
const STEPS = {
  lobby: { betweenGames: true, joining: true },
  pads: { title: ({ step }, names) => t(step.seat ? "room.step_pads" : "room.step_pads_moderator", names) },
  briefing: { watched: true },
  drill: { watched: true },
  talk: {
    pair: true,
    urgent: ({ seat, task }) => Boolean(task && ((!task.inviter && task.asked && !task.answered) || (task.proposer && task.proposer !== seat))),
  },
  speech: { pair: true, title: ({ step }, names) => t(step.other ? "room.step_speech_promised" : "room.step_speech", names) },
  challenge: { pair: true },
  ready: {
    title: (table, names) => (table.step.at_once ? t("room.before_vote") : withPurpose(table, names)),
    needsPhones: true,
  },
  close: { title: withPurpose },
  name_doctor: { namesSeat: true },
  verdict: { news: true, loud: true, result: true },
  announce: { news: true, loud: true, result: true },
  story: { betweenGames: true, story: true, watched: true },
};

/** @param {Table} table @returns {PublicEdition} */
export const publicEdition = ({ edition }) => EDITIONS[edition] ?? {};

/** @param {Table} table @returns {PublicStep} */
export const publicStep = (table) => publicEdition(table).steps?.[table.step.kind] ?? STEPS[table.step.kind] ?? {};
