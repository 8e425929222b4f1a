// Eyes close. The phone already shows the controls of the step that follows.

import { dark, stillness } from "../play/dark.js";
import { nameDoctor } from "./name-doctor.js";

/** @satisfies {StepRenderers} */
export const close = {
  phone: {
    closedEyes: (phone) => !phone.task?.seats && (phone.table.step.purpose === "recognition" ? stillness : dark)(phone, ""),
    task: nameDoctor.phone.task,
  },
};
