// The console's panels and cards, each by the name of its topic of words.

import * as bots from "./bots.js";
import * as dealing from "./dealing.js";
import * as deck from "./deck.js";
import * as ledger from "./ledger.js";
import * as more from "./more.js";
import * as present from "./present.js";
import * as seat from "./seat.js";
import * as settings from "./settings.js";
import * as sharing from "./sharing.js";
import * as ways from "./ways.js";

/** @type {Record<string, object>} */
export const PARTS = { bots, dealing, deck, ledger, more, present, seat, settings, sharing, ways };
