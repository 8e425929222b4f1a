// The console's panel for what a café chooses. Each change is saved as it is made.

import { button, h } from "../shared/dom.js";
import { presets } from "./presets.js";
import { inGame } from "../shared/room.js";
import { digits, t } from "../shared/words.js";

/** The table's own limits and choices, written into the page by the server.
 * @type {Limits} */
const limits = JSON.parse(document.getElementById("limits")?.textContent ?? "");
/** @type {Record<string, number>} */
const TIMER_STEPS = { speech: 10, draw: 5, talk: 10 };

/** @typedef {"timers" | "rules" | null} Group */

/** @param {ConsoleControls} controls */
export function panel(controls) {
  const { table, act } = controls;
  const { settings } = table;
  /** @param {string} rule */
  const exists = (rule) => !limits.editions[settings.edition].includes(rule);

  /**
   * @template {SettingValue} Value
   * @param {Group} group
   * @param {string} key
   * @param {(value: Value, set: (next: Value) => unknown) => Child} inputs
   */
  function field(group, key, inputs) {
    const value = /** @type {Value} */ (/** @type {Args} */ (group ? settings[group] : settings)[key]);
    /** @param {Value} next */
    const set = (next) => act("settings", { settings: group ? { [group]: { [key]: next } } : { [key]: next } });
    return h("fieldset.card.setting", { key },
      h("legend", t(`settings.${key}`)), h("p.dim", t(`settings.${key}_hint`)), h("div.row", inputs(value, set)));
  }

  /** @param {Group} group @param {string} key @param {SettingValue[]} values */
  const options = (group, key, values) => field(group, key, (value, set) =>
    values.map((option) =>
      button("", t(`settings.${key}_${option}`), () => set(option), { "aria-pressed": option === value })));

  /** @param {Group} group @param {string} key @param {[number, number]} range */
  const stepper = (group, key, [least, most], step = 1) => field(group, key, (/** @type {number} */ value, set) => {
    /** @param {string} sign @param {string} label @param {number} next */
    const towards = (sign, label, next) =>
      button("", sign, () => set(next), { "aria-label": t(label), disabled: next === value, "data-repeats": true });
    return [
      towards("−", "settings.less", Math.max(least, value - step)),
      h("output", digits(value)),
      towards("+", "settings.more", Math.min(most, value + step)),
    ];
  });

  return [
    h("h1", { tabindex: -1 }, t("console.settings")),
    h("p.dim", t(inGame(table) ? "settings.in_game" : "settings.remembered")),
    options(null, "lang", ["fa", "en"]),
    stepper(null, "volume", [0, 100], 10),
    !inGame(table) && [
      options(null, "edition", Object.keys(limits.editions)),
      presets(controls, limits),
      stepper(null, "players", limits.players),
      settings.input !== "hands" && options(null, "moderator", [true, false]),
      options(null, "vote", ["blind", "at_once"]),
      options(null, "practice", [false, true]),
      h("h2.ruled", t("settings.timers")),
      limits.timers.map(([key, range]) => stepper("timers", key, range, TIMER_STEPS[key])),
      h("h2.ruled", t("settings.rules")),
      h("p.dim", t("settings.rules_hint")),
      limits.rules.map(([key, values]) => exists(key) && options("rules", key, values)),
      stepper("rules", "quiet_rounds", [0, Infinity]),
    ],
  ];
}
