// A seated browser on any other page stays at the table, and goes back to its seat when it is wanted.

import { connect } from "./live.js";

const opened = Number(document.getElementById("seated")?.dataset.step);
const onConsole = location.pathname === "/console";

/** @param {Table} table @param {SeatView} mine */
function wanted({ step, eyes_closed, paused, seats }, { seat, task, handover }) {
  if (handover) return step.id !== opened;
  const mine = seats[seat - 1];
  const hasPad = mine.buttons || mine.numpad === "on";
  if (eyes_closed) return mine.in && !(onConsole && hasPad && !task?.seats);
  if (task?.candidates && !paused) return !(onConsole && mine.numpad === "on");
  // Not at the step that the page was opened in: its reader has just chosen to leave that one.
  if (paused || step.id === opened) return false;
  if (step.kind === "story" || document.getElementById("told")) return !onConsole;
  return step.kind === "ready" ? step.waiting.includes(seat) : Boolean(task);
}

let leaving = 0;
connect("seat", (view) => {
  if (leaving || !wanted(view.public, view.private)) return;
  leaving = setTimeout(() => (leaving = 0), 10000); // another view must not restart a slow load
  location.assign("/play");
}, () => {});
