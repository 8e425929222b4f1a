// Each kind of step, with what the phone and the console draw for it. web/types/steps.d.ts lists
// what a step may say. A kind that is neither here nor in console-only.js has the defaults.

import { EDITIONS } from "../editions/steps.js";
import { aim, draw } from "./aim.js";
import { close } from "./close.js";
import { nameDoctor } from "./name-doctor.js";
import { papers } from "./papers.js";
import { ballot, doctor } from "./press.js";
import { ready } from "./ready.js";
import { roles } from "./roles.js";
import { challenge, lastWords, speech } from "./speeches.js";
import { talk } from "./talk.js";
import { ticks } from "./ticks.js";
import { turn } from "./turn.js";

/** @type {Steps<StepRenderers>} */
const STEPS = {
  roles, papers, turn, talk, draw, aim, ready, close, name_doctor: nameDoctor, doctor,
  ballot, ticks, speech, challenge, last_words: lastWords,
};

/** @param {Table} table @returns {EditionRenderers} */
export const editionOf = ({ edition }) => EDITIONS[edition] ?? {};

/** @param {Table} table */
export const renderers = (table) => editionOf(table).steps?.[table.step.kind] ?? STEPS[table.step.kind];

/** @param {Table} table @returns {PhoneStep} */
export const phoneStep = (table) => renderers(table)?.phone ?? {};
