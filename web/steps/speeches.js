// The speeches in which there is nothing to choose: a challenge, the turn round it, and last words.

import { SPEECH } from "../console/acting.js";
import { button, h } from "../shared/dom.js";
import { knows, t } from "../shared/words.js";

/** @param {string} note @returns {StepRenderers} */
const plainSpeech = (note) => ({
  phone: {
    task: ({ act, change }) => [
      knows("customs", () => change({})) && h("p.note", t(note)),
      button(".primary", t("play.finish"), () => act("finish")),
    ],
  },
  console: SPEECH,
});

export const speech = plainSpeech("play.speaking");
export const challenge = plainSpeech("customs.challenge");
export const lastWords = plainSpeech("customs.last_words");
