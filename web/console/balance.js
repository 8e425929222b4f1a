// Which way a choice leans, from games that bots played against each other.

import { h } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** @param {Lean} lean */
const leaning = ({ side, points, games }) => t(`settings.balance_leans_${side ?? "neither"}`, { points, games });

/** For a preset. The standard game is what the others are measured against.
 * @param {Balance | undefined} balance @param {string} preset */
export function presetLean(balance, preset) {
  const lean = preset !== "standard" && balance?.leans[preset];
  return lean ? ` ${leaning(lean)}` : "";
}

/** A line for each measured value of a house rule.
 * @param {Balance | undefined} balance @param {string} rule @param {(value: string) => string} label */
export const ruleLeans = (balance, rule, label) =>
  Object.entries(balance?.leans ?? {})
    .filter(([name]) => name.startsWith(`${rule}=`))
    .map(([name, lean]) => h("p.dim.lean", t("settings.balance_choice", { choice: label(name.split("=")[1]) }), " ", leaning(lean)));

/** For an edition at a size of table, under the standard rules.
 * @param {Balance | undefined} balance @param {number} players */
export function standardWins(balance, players) {
  const wins = balance?.standard[players];
  return wins && h("p.dim.lean", t("settings.balance_wins", { players, ...wins }), " ", t("settings.balance_caution"));
}
