// The console's panel for the café's own cards: the moderator enters who drew what.

import { limits, playing } from "./dealing.js";
import { button, h } from "../shared/dom.js";
import { holdButton } from "../shared/hold.js";
import { player, shortName } from "../shared/room.js";
import { digits, t } from "../shared/words.js";

/** @param {ConsoleControls} controls */
export function panel(controls) {
  const { table, ui, change, act, open } = controls;
  const seats = playing(controls);
  const cast = limits.casts[table.settings.edition][seats.length] ?? [];
  const cards = ui.cards ?? {};
  /** @param {typeof cards} entered */
  const firstMissing = (entered) => seats.find((seat) => !cast.includes(entered[seat]));
  const seat = seats.find((one) => one === ui.pick) ?? firstMissing(cards);
  /** How many of this role the other seats leave. @param {Key} role */
  const left = (role) => cast.filter((one) => one === role).length - seats.filter((one) => one !== seat && cards[one] === role).length;
  const kinds = [...new Set(cast)];
  const complete = !firstMissing(cards);

  /** A card that is all taken goes to this seat, and an earlier holder is asked again.
   * @param {number} drawer @param {Key} role */
  function enter(drawer, role) {
    const entered = { ...cards, [drawer]: role };
    const holder = left(role) <= 0 && seats.find((one) => one !== drawer && cards[one] === role);
    if (holder) delete entered[holder];
    change({ cards: entered, pick: null });
  }
  const deal = () => act("deal", { seats, roles: seats.map((one) => cards[one]), confirm: true }).then(({ done }) => done && open());
  const review = () => h("div.paper.ledger", h("table", h("tbody", seats.map((one) =>
    h("tr", h("th", { scope: "row" }, digits(one)), h("td", h("bdi", shortName(table, one))), h("td", h("b", t(`game.role_${cards[one]}`))))))));

  return [
    h("h1", { tabindex: -1, "aria-live": "polite" }, seat ? t("deck.drew", { who: player(table, seat) }) : t("deck.complete")),
    h("div.drawers", seats.map((one) =>
      button("", [digits(one), cards[one] && " ✓"], () => change({ pick: one }), { "aria-pressed": one === seat, "data-seat": one }))),
    seat
      ? h("div.picks.two", kinds.map((role) =>
        button("", [t(`game.role_${role}`), h("small", t(left(role) > 0 ? "deck.left" : "deck.none_left", { cards: left(role) }))],
          () => enter(seat, role), { class: left(role) <= 0 && "taken", "data-role": role })))
      : [h("p.dim", t("deck.mend")), holdButton("cards", t("deck.review"), review)],
    complete && button(".primary", t("deck.begin"), deal),
  ];
}
