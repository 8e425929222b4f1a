// The briefing's slides and the practice's answers.

import { asset } from "../shared/asset.js";
import { h } from "../shared/dom.js";
import { player } from "../shared/room.js";
import { lang, list, t } from "../shared/words.js";

/** The slide, or a drill's answers, if there is either.
 * @param {Table} table @param {number} [seat] */
export function lesson(table, seat) {
  if (table.slide) return slide(table.slide, table.line[lang]);
  return table.practice?.answers && answers(table, table.practice.answers, seat);
}

/** @param {Slide} slide @param {string} line */
function slide({ key, number, of, panels }, line) {
  /** The page itself holds the portraits.
   * @param {string} id */
  const picture = (id) => document.querySelector(`symbol#${id}`)
    ? h("svg.portrait", h("use", { href: `#${id}` }))
    : h("svg.portrait.drawing", { "data-art": id }, h("use", { href: asset(`lesson/lesson.svg#${id}`) }));
  return h("section.slide", { key },
    h("h1.ruled", t(`lesson.title_${key}`)),
    h("div.paper.panels", panels.map(({ label, art }) =>
      h("figure", h("div", { "aria-hidden": true }, art.map(picture)), h("figcaption", t(`lesson.${label}`))))),
    h("p.told", line),
    h("p.dots", { role: "img", "aria-label": t("lesson.place", { number, of }) },
      Array.from({ length: of }, (_, at) => h("i", { class: at < number && "past" }))));
}

/** @param {Registered} answer */
function worded({ asked, about, missed, by_hand, yes, seats, role }) {
  const named = [...seats.map((seat) => t("game.seat", { seat })), role && t(`game.role_${role}`)].filter(Boolean);
  const pressed = by_hand ? `lesson.hand_${yes}` : yes ? "game.yes" : "game.no";
  const text = missed ? t("lesson.missed") : yes === null ? list(named) || t("lesson.nobody") : t(pressed);
  return [h("span", t(`lesson.asked_${asked}`, { about }), " "), h("b", { class: missed && "missed" }, text)];
}

/** What each answer registered as: on a phone its own seat's, and elsewhere everyone's.
 * @param {Table} table @param {Registered[]} all @param {number} [own] */
function answers(table, all, own) {
  /** @param {number} seat */
  const of = (seat) => all.filter((answer) => answer.seat === seat);
  if (own) {
    return h("section.paper.own",
      h("h2", t("lesson.yours")),
      h("ul", of(own).map((answer) => h("li", worded(answer)))),
      of(own).some((answer) => answer.missed) && h("p.dim", t("lesson.missed_hint")));
  }
  const seats = [...new Set(all.map((answer) => answer.seat))].sort((a, b) => a - b);
  return h("ul.registered", seats.map((seat) =>
    h("li",
      h("span", seat ? player(table, seat) : t("lesson.entered")),
      h("span", of(seat).map((answer) => h("span", worded(answer)))))));
}
