// The console's choice of a preset, each with the length of its game.

import { h } from "../shared/dom.js";
import { presetLean } from "./balance.js";
import { item } from "./panels.js";
import { t } from "../shared/words.js";

/** Whether every key that a preset sets still has the preset's value.
 * @param {Args} wanted @param {Args} given @returns {boolean} */
const holds = (wanted, given) => Object.entries(wanted).every(([key, value]) =>
  typeof value === "object" ? holds(/** @type {Args} */ (value), /** @type {Args} */ (given[key])) : value === given[key]);

/** Of the sizes of table that were measured, the nearest, or the larger of two.
 * @param {string[]} sizes @param {number} seats */
const nearest = (sizes, seats) => sizes.map(Number).sort((a, b) => Math.abs(a - seats) - Math.abs(b - seats) || b - a)[0];

/** @param {ConsoleControls} controls @param {Limits} limits */
export function presets({ table: { settings }, act }, limits) {
  const inForce = limits.presets.find(([, preset]) => holds(preset, { ...settings }))?.[0];
  const measured = limits.minutes[settings.edition];
  const players = nearest(Object.keys(measured.standard), settings.players);
  return h("fieldset.card.setting.stack",
    h("legend", t("settings.preset")),
    h("p.dim", t("settings.preset_hint"), " ", t("settings.preset_lengths", { players })),
    !inForce && h("p.note", t("settings.preset_own")),
    limits.presets.map(([key]) => item(
      t("settings.preset_length", { name: t(`settings.preset_${key}`), minutes: Math.round(measured[key][players]) }),
      t(`settings.preset_${key}_hint`) + presetLean(limits.balance[settings.edition], key),
      () => act("settings", { settings: { preset: key } }),
      { "aria-pressed": key === inForce })));
}
