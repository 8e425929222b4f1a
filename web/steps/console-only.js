// The steps that draw nothing on a player's phone, which therefore need not load them.

import { briefing } from "./briefing.js";
import { lobby } from "./lobby.js";
import { pads } from "./pads.js";
import { renderers } from "./registry.js";
import { announce, over, verdict } from "./results.js";
import { story } from "./story.js";

/** @type {Steps<{ console: ConsoleStep }>} */
const STEPS = { lobby, pads, briefing, verdict, announce, over, story };

/** @param {Table} table @returns {ConsoleStep} */
export const consoleStep = (table) => (renderers(table) ?? STEPS[table.step.kind])?.console ?? {};
