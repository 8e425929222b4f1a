// The console's panel for what the table plays with. Each change is saved as it is made.

import { button, h } from "../shared/dom.js";
import { code } from "./links.js";
import { item } from "./panels.js";
import { inGame } from "../shared/room.js";
import { t } from "../shared/words.js";

/** @param {ConsoleControls} controls */
export function panel(controls) {
  const { table, act } = controls;
  const { settings } = table;
  if (inGame(table)) return [h("h1.unseen", { tabindex: -1 }, t("ways.which_phone")), housePhone(controls)];
  /** @param {"input" | "paper_cards"} key @param {string | boolean} value @param {string} name */
  const option = (key, value, name) => item(t(`ways.${name}`), t(`ways.${name}_hint`),
    () => act("settings", { settings: { [key]: value } }), { "aria-pressed": settings[key] === value });
  return [
    h("h1", { tabindex: -1 }, t("dealing.ways")),
    ["phones", "house_phone", "hands"].map((input) => option("input", input, input)),
    settings.input === "hands" &&
      [h("h2.ruled", t("ways.roles")), option("paper_cards", false, "passed"), option("paper_cards", true, "paper")],
    settings.input === "house_phone" && housePhone(controls),
    h("p.dim", t("ways.mixed")),
  ];
}

/** @param {ConsoleControls} controls */
function housePhone({ table, mine: { trusted, house_phone: { paired, key } }, act, open }) {
  const pads = table.seats.filter(({ numpad, buttons }) => numpad || buttons).length;
  return [
    h("h2.ruled", t("ways.which_phone")),
    h("p", { role: "status" }, t(paired ? "ways.paired" : key ? "ways.scan" : "ways.this_phone")),
    key
      ? code("c", key, t("ways.which_phone"))
      : (paired || trusted || !inGame(table)) && button("", t(paired ? "ways.unpair" : "ways.another"), () => act("new_house_phone")),
    !inGame(table) && item(t("ways.tie_pads"), t("ways.pads", { pads, seats: table.seats.length }), () => act("bind_pads").then(() => open())),
  ];
}
