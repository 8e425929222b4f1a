// The console before a deal.

import { button, h } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** @param {ConsoleControls} controls */
const preparations = ({ table, act, open }) =>
  h("div.picks.two",
    h("a.button", { href: "/cards" }, t("console.cards")),
    button("", t("console.settings"), () => open("settings")),
    button("", t("console.brief"), () => act("brief")),
    button("", t("console.more"), () => open("more")),
    h("a.button", { href: "/league" }, t("console.league")),
    button("", t("console.friendly"), () => act("friendly", { on: !table.friendly }), { "aria-pressed": table.friendly }));

/** @satisfies {StepRenderers} */
export const lobby = {
  console: {
    next: (controls) => controls.part("dealing")?.dock(controls),
    below: (controls) => [controls.part("bots")?.row(controls), preparations(controls)],
  },
};
