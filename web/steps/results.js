// The steps that tell a result. They ask nothing of anyone.

import { t } from "../shared/words.js";

/** @satisfies {StepRenderers} */
export const verdict = { console: { keepsLine: true } };

/** @satisfies {StepRenderers} */
export const announce = { console: { keepsLine: true, longLine: true } };

/** @satisfies {StepRenderers} */
export const over = { console: { keepsLine: true, ended: true, nextHint: () => t("console.reveal_hint") } };
