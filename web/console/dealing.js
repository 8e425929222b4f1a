// The console between games: what the table plays with, who is dealt in, and the deal itself.

import { button, h } from "../shared/dom.js";
import { player } from "../shared/room.js";
import { digits, list, t } from "../shared/words.js";

/** @type {Limits} */
export const limits = JSON.parse(document.getElementById("limits")?.textContent ?? "");
const [FEWEST] = limits.players;

/** Those whom the moderator has picked, or else whoever is seated. At a table that scans no cards, every chair.
 * @param {ConsoleControls} controls */
export function playing({ table, ui }) {
  const seated = table.seats.filter(({ confirmed }) => confirmed);
  const everyone = (seated.length < FEWEST || seated.every(({ bot }) => bot)) && table.settings.input !== "phones";
  return table.seats
    .filter(({ seat, confirmed }) => ui.dealtIn?.[seat] ?? (confirmed || everyone))
    .map(({ seat }) => seat);
}

/** The table as it would be dealt now.
 * @param {ConsoleControls} controls @returns {Table} */
export function asDealt(controls) {
  const seats = playing(controls);
  return { ...controls.table, seats: controls.table.seats.map((chair) => ({ ...chair, confirmed: seats.includes(chair.seat) })) };
}

/** @param {ConsoleControls} controls */
export function dock(controls) {
  const { table, open } = controls;
  return [dealButton(controls), h("div.row",
    button("", [t("dealing.ways"), h("small", t(`dealing.${table.settings.input}`))], () => open("ways")),
    button("", t("dealing.present"), () => open("present")),
    button("", t("console.practise"), () => practise(controls)))];
}

/** With too few players no seats are sent, so that the box refuses and names the empty chairs.
 * @param {ConsoleControls} controls */
function practise(controls) {
  const seats = playing(controls);
  return controls.act("practise", seats.length < FEWEST ? {} : { seats }).then(() => controls.open());
}

/** `checked` is for a moderator who has just gone through the chairs.
 * @param {ConsoleControls} controls @param {boolean} [checked] */
export function dealButton(controls, checked) {
  const { table, mine, act, ask, open } = controls;
  if (mine.practice_due) return button(".primary.next", t("console.practise_first"), () => practise(controls));
  const { input, paper_cards } = table.settings;
  const seats = playing(controls);
  const empty = table.seats.filter(({ seat }) => !seats.includes(seat)).map(({ seat }) => digits(seat));
  const hint = empty.length && t("console.empty", { seats: list(empty) });
  const enough = seats.length >= FEWEST;
  const paper = input === "hands" && paper_cards;
  const lacks = mine.lacks.filter(({ seat }) => seats.includes(seat))
    .map(({ seat, needs }) => t(`console.${needs}`, { who: player(table, seat) }));
  const some = t("dealing.deal_to", { players: seats.length });
  const label = paper ? t("dealing.enter_cards") : hint && enough ? some : t(`console.next_${table.step.kind}`);

  function deal() {
    const args = { seats, confirm: true };
    if (paper) return open("deck");
    if (lacks.length) return ask(t("console.deal_anyway"), hint ? [hint, ...lacks] : lacks, "deal", args);
    if (hint && !checked) return ask(some, [hint, t("dealing.nobody_moves")], "deal", args);
    return act("deal", args).then(({ done }) => done && open());
  }
  const small = (!enough && t("dealing.more_needed", { more: FEWEST - seats.length })) || hint || (!checked && input !== "phones" && t("dealing.all_chairs", { players: seats.length }));
  return button(".primary.next", [label, small && h("small", small)], deal, { disabled: !enough });
}
