// The console's panel for what a café chooses. Each change is saved as it is made.

import { button, h } from "../shared/dom.js";
import { ruleLeans, standardWins } from "./balance.js";
import { presets } from "./presets.js";
import { inGame } from "../shared/room.js";
import { digits, t } from "../shared/words.js";

/** The table's own limits and choices, written into the page by the server.
 * @type {Limits} */
const limits = JSON.parse(document.getElementById("limits")?.textContent ?? "");

/** @param {ConsoleControls} controls */
export function panel(controls) {
  const { table, act } = controls;
  const { settings } = table;
  const balance = limits.balance[settings.edition];

  /** @param {PanelField} field */
  const applies = ({ section, name, in_game }) => {
    if (inGame(table)) return in_game;
    if (section === "rules") return !limits.editions[settings.edition].includes(name);
    return name !== "moderator" || settings.input !== "hands";
  };

  /** @param {PanelField} field */
  function card({ section, name, options, range }) {
    if (name === "preset") return presets(controls, limits);
    const key = section ? `${section}_${name}` : name;
    /** @type {Args} */
    const all = { ...settings };
    const value = (section ? /** @type {Args} */ (all[section]) : all)[name];
    /** @param {SettingValue} next */
    const set = (next) => act("settings", { settings: section ? { [section]: { [name]: next } } : { [name]: next } });
    return h("fieldset.card.setting", { key },
      h("legend", t(`settings.${key}`)),
      h("p.dim", t(`settings.${key}_hint`), range && ` ${t("settings.standard", { value: range[3] })}`),
      h("div.row", range ? stepper(Number(value), range, set) : (options ?? []).map((option) =>
        button("", t(`settings.${key}_${option}`), () => set(option), { "aria-pressed": option === value }))),
      section === "rules" && ruleLeans(balance, name, (option) => (range ? digits(Number(option)) : t(`settings.${key}_${option}`))),
      name === "players" && standardWins(balance, settings.players));
  }

  const fields = limits.fields.filter(applies);
  return [
    h("h1", { tabindex: -1 }, t("console.settings")),
    h("p.dim", t(inGame(table) ? "settings.in_game" : "settings.remembered")),
    [...new Set(fields.map(({ section }) => section))].map((section) => [
      section !== "" && h("h2.ruled", t(`settings.${section}`)),
      section === "rules" && h("p.dim", t("settings.rules_hint"), " ", t("settings.balance_caution")),
      fields.filter((field) => field.section === section).map(card),
    ]),
  ];
}

/** @param {number} value @param {number[]} range @param {(next: number) => unknown} set */
function stepper(value, [least, most, step], set) {
  /** @param {string} sign @param {string} label @param {number} next */
  const towards = (sign, label, next) =>
    button("", sign, () => set(next), { "aria-label": t(label), disabled: next === value, "data-repeats": true });
  return [
    towards("−", "settings.less", Math.max(least, value - step)),
    h("output", digits(value)),
    towards("+", "settings.more", Math.min(most, value + step)),
  ];
}
