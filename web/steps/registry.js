// Each kind of step, with what the phone and the console draw for it. web/types/steps.d.ts lists
// what a step may say. A kind that is not here has the defaults.

import { EDITIONS } from "../editions/steps.js";
import { aim, draw } from "./aim.js";
import { briefing } from "./briefing.js";
import { close } from "./close.js";
import { lobby } from "./lobby.js";
import { nameDoctor } from "./name-doctor.js";
import { pads } from "./pads.js";
import { papers } from "./papers.js";
import { ballot, doctor } from "./press.js";
import { ready } from "./ready.js";
import { announce, over, verdict } from "./results.js";
import { roles } from "./roles.js";
import { challenge, lastWords, speech } from "./speeches.js";
import { story } from "./story.js";
import { talk } from "./talk.js";
import { ticks } from "./ticks.js";
import { turn } from "./turn.js";

/** @type {Steps<StepRenderers>} */
const STEPS = {
  lobby, pads, briefing, roles, papers, turn, talk, draw, aim, ready, close, name_doctor: nameDoctor, doctor,
  ballot, ticks, verdict, announce, over, story, speech, challenge, last_words: lastWords,
};

/** @param {Table} table @returns {EditionRenderers} */
export const editionOf = ({ edition }) => EDITIONS[edition] ?? {};

/** @param {Table} table */
const renderers = (table) => editionOf(table).steps?.[table.step.kind] ?? STEPS[table.step.kind];

/** @param {Table} table @returns {PhoneStep} */
export const phoneStep = (table) => renderers(table)?.phone ?? {};

/** @param {Table} table @returns {ConsoleStep} */
export const consoleStep = (table) => renderers(table)?.console ?? {};
