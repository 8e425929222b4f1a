// The first look at one's role.

import { player } from "../shared/room.js";
import { list, t } from "../shared/words.js";
import { readiness } from "./ready.js";

/** @param {Table} table */
const yetToLook = (table) => table.step.waiting.filter((seat) => !table.seats[seat - 1].bot);

/** @satisfies {StepRenderers} */
export const roles = {
  phone: {
    task: (hand) => readiness(hand, t("play.roles_hint"), t("play.roles"), hand.ui.looked ? () => hand.act("ready") : null),
    scene: ({ holdPapers }) => holdPapers("cover", "CARTE D’IDENTITÉ", { class: "cover", lang: "fr" }),
    firstLook: true,
    passesPhone: true,
  },
  console: {
    card: (controls) => controls.part("sharing")?.unseen(controls),
    askFirst({ table }) {
      const seats = yetToLook(table);
      return seats.length ? t("console.not_looked", { who: list(seats.map((seat) => player(table, seat))) }) : null;
    },
  },
};
