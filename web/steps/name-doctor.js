// The target names the doctor, while everyone else has Yes and No.

import { looks, taskOf } from "../console/acting.js";
import { dark } from "../play/dark.js";
import { seatPicker } from "../play/picking.js";
import { button, h } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** @param {Hand<NameDoctorTask>} hand */
function seatsToName({ table, task, act }) {
  return [
    h("h2", t("moves.guess")),
    seatPicker(table, task.seats, task.doctor, (doctor) => act("name_doctor", { doctor })),
    button("", t("moves.nobody"), () => act("name_doctor"), { "aria-pressed": task.named && !task.doctor }),
  ];
}

/** Only what was entered here is shown: what came from a phone or a pad is a secret.
 * @param {TrustedConsoleControls} controls @returns {Entry} */
function pointed(controls) {
  const { table, mine, act } = controls;
  const seat = table.step.other ?? 0;
  const task = taskOf(controls, seat);
  const entered = mine.secrets.entered.includes(seat);
  return {
    middle: [
      h("b", t("acting.guess_whom")),
      button("", t("acting.nobody"), () => act("name_doctor", { seat }), { "aria-pressed": entered && !task.doctor }),
    ],
    chairs: looks(task.seats, (named) => ({ pressed: entered && named === task.doctor })),
    choose: (doctor) => act("name_doctor", { seat, doctor }),
  };
}

/** @satisfies {StepRenderers} */
export const nameDoctor = {
  phone: { closedEyes: (phone) => !phone.task?.seats && dark(phone), task: seatsToName, buzzes: true },
  console: { entry: (controls) => (controls.table.step.ended ? {} : pointed(controls)) },
};
