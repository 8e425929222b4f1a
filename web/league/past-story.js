// A past game's story, which unlike the one on show does not follow the table.

import { startReview } from "../story/review.js";
import { stepThrough } from "../story/stepping.js";

stepThrough(/** @type {HTMLElement} */ (document.getElementById("past")), false);
startReview(document.body);
