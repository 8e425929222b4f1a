// The classic edition's own steps: the recognition scenes, which ask nothing of a phone.

import { stillness } from "../../play/dark.js";

/** @type {StepRenderers} */
const scene = { phone: { closedEyes: stillness } };

/** @type {EditionRenderers} */
export const classic = { steps: { agents: scene, kessler: scene, curtis: scene, recognition_done: scene } };
