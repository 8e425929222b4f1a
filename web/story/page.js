// /story by itself: it comes with the story in it, and reloads when there is another or none.

import { connect } from "../shared/live.js";
import { publicStep } from "../steps/public.js";
import { startReview } from "./review.js";
import { stepThrough } from "./stepping.js";

const told = document.getElementById("told");
if (told) {
  stepThrough(told, false);
  startReview(told, Number(told.dataset.chair));
}

// A seated phone has return-to-seat.js, which takes it back to its own page instead.
if (!document.getElementById("seated")) {
  connect("table", ({ public: table }) => {
    const due = publicStep(table).story ? `${table.step.id}` : undefined;
    if (due !== told?.dataset.step) location.reload();
  });
}
