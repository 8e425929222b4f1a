// Tells the table which address is on the printed cards, so that it can warn when that changes.

import { send } from "../shared/live.js";

document.getElementById("print")?.addEventListener("click", () => print());
addEventListener("beforeprint", () => send("console", "cards_printed", null));
