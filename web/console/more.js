// The console's rarer actions.

import { h } from "../shared/dom.js";
import { code } from "./links.js";
import { item } from "./panels.js";
import { inGame } from "../shared/room.js";
import { isolate, t } from "../shared/words.js";
import { publicStep } from "../steps/public.js";

/** @param {ConsoleControls} controls */
export function panel({ table, mine, act, ask, open }) {
  /** @param {string} name @returns {[string, string]} */
  const words = (name) => [t(`more.${name}`), t(`more.${name}_hint`)];
  /** @param {string} intent */
  const grave = (intent) => {
    const [label, hint] = words(intent);
    return item(label, hint, () => ask(label, [hint], intent), { key: intent });
  };
  const { address } = mine.conditions;
  const narrate = !table.narrated;
  return [
    h("h1", { tabindex: -1 }, t("console.more")),
    mine.trusted && item(...words(`narrate_${narrate}`), () => act("narrate", { on: narrate }).then(() => open())),
    inGame(table) && !table.game.outcome && grave("call"),
    inGame(table) && grave("abandon"),
    inGame(table) && table.settings.input === "house_phone" && item(...words("house_phone"), () => open("ways")),
    item(...words("settings"), () => open("settings")),
    publicStep(table).betweenGames && item(...words("bind_pads"), () => act("bind_pads").then(() => open())),
    h("details.card", h("summary", t("more.assistant")),
      h("div.stack",
        h("p", t("more.assistant_hint")),
        code("c", mine.assistant_key, t("more.assistant")),
        mine.has_assistant && h("p.note", t("more.has_assistant")))),
    mine.has_pin && item(...words("new_pin"), () => act("new_pin").then(() => open())),
    grave("void_cards"),
    grave("new_evening"),
    h("div.row", ["table", "cards", "league"].map((page) => h("a.button", { href: `/${page}` }, t(`more.${page}`)))),
    h("a.button", { href: "/manual/moderator" }, t("more.manual")),
    address && h("p.dim.centre", t("more.address", { address: isolate(`http://${address}`) })),
  ];
}
