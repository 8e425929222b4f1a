// A seated browser on any other page stays at the table, and goes back to its seat when it is wanted.

import { publicStep } from "../steps/public.js";
import { connect } from "./live.js";

const opened = Number(document.getElementById("seated")?.dataset.step);
const onConsole = location.pathname === "/console";

/** @param {Table} table @param {SeatView} seatView */
function wanted(table, seatView) {
  const { step, eyes_closed, paused, seats } = table;
  const { seat, task, handover } = seatView;
  const { urgent, watched, needsPhones } = publicStep(table);
  if (handover) return step.id !== opened;
  const mine = seats[seat - 1];
  const hasPad = mine.buttons || mine.numpad === "on";
  if (eyes_closed) return mine.in && !(onConsole && hasPad && !task?.seats);
  if (task?.candidates && !paused) return !(onConsole && mine.numpad === "on");
  if (!paused && urgent?.(seatView)) return true;
  // The reader chose to leave the seat's page during this step, and is not sent straight back.
  if (paused || step.id === opened) return false;
  if (watched || document.getElementById("told")) return !onConsole;
  return needsPhones ? step.waiting.includes(seat) : Boolean(task);
}

let leaving = 0;
connect("seat", (view) => {
  if (leaving || !wanted(view.public, view.private)) return;
  leaving = setTimeout(() => (leaving = 0), 10000); // another view must not restart a slow load
  location.assign("/play");
}, () => {});
