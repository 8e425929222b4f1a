// Tells the table which address is on the printed cards, so that it can warn when that changes.

import { sealed } from "../shared/seal.js";

document.getElementById("print")?.addEventListener("click", () => print());
// If this is lost, so is only that warning.
addEventListener("beforeprint", () => sealed("/cards", { method: "POST", keepalive: true }).catch(() => {}));
