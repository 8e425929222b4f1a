// The console's panel for one seat.

import { button, h } from "../shared/dom.js";
import { isFree } from "./bots.js";
import { code, linkPath } from "./links.js";
import { item } from "./panels.js";
import { identify } from "../shared/regular.js";
import { inGame, player } from "../shared/room.js";
import { isolate, list, t } from "../shared/words.js";

/** @param {ConsoleControls} controls @param {number} number */
export function panel(controls, number) {
  const { table, mine, act } = controls;
  const seat = table.seats[number - 1];
  if (!seat) return null;
  if (inGame(table) && !seat.confirmed) return [h("h1", { tabindex: -1 }, player(table, number)), h("p.note", t("seat.not_dealt"))];
  const devices = [
    t(`seat.phone_${seat.phone ?? "none"}`),
    seat.numpad && t(`seat.numpad_${seat.numpad}`),
    seat.buttons && t("seat.buttons"),
  ];
  const chief = mine.viewer === "console";
  return [
    h("h1", { tabindex: -1 }, player(table, number)),
    h("p.dim", { role: "status" }, seat.bot ? t("seat.bot") : list(devices.filter(Boolean))),
    mine.loans?.includes(number) && item(t("seat.end_loan"), t("seat.end_loan_hint"), () => act("end_loan", { seat: number })),
    chief && handover(controls, number),
    mine.secrets && !table.eyes_closed && !table.game?.outcome && seat.phone !== "on" && !seat.bot && showPapers(controls, number),
    inGame(table) && seat.in && !table.game.outcome && [sanctions(controls, seat), expel(controls, number)],
    chief && !handover(controls, number) && (inGame(table) ? handovers(controls, seat) : seating(controls, seat)),
  ];
}

/** @param {ConsoleControls} controls @param {number} seat */
const showPapers = ({ mine: { may_show_papers }, act, open }, seat) =>
  item(t("seat.show_papers"), t(may_show_papers ? "seat.show_papers_hint" : "seat.show_papers_later"),
    () => act("show_papers", { seat }).then(({ done }) => done && open()), { disabled: !may_show_papers });

/** @param {ConsoleControls} controls @param {number} seat */
function handover({ table, mine, act }, seat) {
  const link = mine.links.find((open) => open.seat === seat);
  const waiting = table.requests.some((request) => request.seat === seat);
  return (link || waiting) && [
    link && code("h", link.token, t("seat.code")),
    h("p.note", t(link ? `seat.scan_${link.name ? "substitute" : link.kind}` : "seat.waiting", { name: isolate(link?.name ?? "") })),
    link?.name && button("", t("seat.no_phone"), () => act("seat_substitute", { seat })),
    button("", t("seat.cancel"), () => act("cancel_handover", { seat })),
  ];
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} action
 * @param {(name: string) => unknown} submit
 * @param {boolean} [required]
 */
function nameForm(label, value, action, submit, required) {
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const name = await identify(/** @type {NameForm} */ (event.target).elements.name, "other");
    if (name !== null) submit(name);
  };
  return h("form.stack", { onsubmit },
    h("label", label, h("input", { name: "name", dir: "auto", maxlength: 40, autocomplete: "off", value, required })),
    h("button", action));
}

/** @param {ConsoleControls} controls @param {Seat} seat */
function handovers({ act }, { seat }) {
  return [
    item(t("seat.move"), t("seat.move_hint"), () => act("move_seat", { seat })),
    item(t("seat.lend"), t("seat.lend_hint"), () => act("lend_seat", { seat })),
    h("details.card", h("summary", t("seat.substitute")),
      nameForm(t("seat.substitute_name"), "", t("seat.hand_over"), (name) => act("move_seat", { seat, name }), true)),
  ];
}

/** The console cannot scan its own screen.
 * @param {string} token */
const card = (token) => [
  code("s", token, t("seat.code")),
  h("p.centre", t("seat.scan"), " ", h("a", { href: linkPath("s", token), target: "_blank" }, t("seat.sit_here"))),
];

/** @param {ConsoleControls} controls @param {Seat} seat */
function seating({ table, mine, act, open }, { seat, name, confirmed, bot }) {
  const scans = table.settings.input === "phones";
  /** @param {number} other */
  const swap = (other) => button("", player(table, other), () => act("swap", { seat, other }).then(() => open()));
  return [
    !confirmed && scans && card(mine.cards[seat - 1]),
    button("", t("seat.next"), () => open("seat", (seat % table.seats.length) + 1)),
    isFree(table, table.seats[seat - 1]) && button("", t("seat.seat_bot"), () => act("seat_bot", { seat })),
    !bot && h("div.card", nameForm(t("seat.name"), name, t(confirmed ? "seat.rename" : "seat.no_phone"),
      (typed) => act("seat_player", { seat, name: typed }))),
    !confirmed && !scans && h("details.card", h("summary", t("seat.own_phone")), h("div.stack", card(mine.cards[seat - 1]))),
    confirmed && [
      h("details.card", h("summary", t("seat.swap")),
        h("div.picks.two", table.seats.filter((other) => other.seat !== seat).map((other) => swap(other.seat)))),
      !bot && item(t("seat.move"), t("seat.move_hint"), () => act("move_seat", { seat })),
      item(t("seat.clear"), t("seat.clear_hint"), () => act("clear_seat", { seat })),
    ],
  ];
}

/** @param {ConsoleControls} controls @param {Seat} seat */
function sanctions({ table, act, open }, { seat, warnings, speeches_owed }) {
  if (table.eyes_closed) return h("p.note", t("seat.eyes_closed"));
  /** @param {string} intent */
  const give = (intent) => () => act(intent, { seat }).then(({ done }) => done && open());
  return [
    item(t("seat.warn"), t("seat.warn_hint", { warnings }), give("warn")),
    item(t("seat.take_speech"), t("seat.take_speech_hint"), give("take_speech")),
    warnings + speeches_owed > 0 && h("div.row",
      warnings > 0 && button("", t("seat.withdraw_warning"), give("withdraw_warning")),
      speeches_owed > 0 && button("", t("seat.restore_speech"), give("restore_speech"))),
  ];
}

/** @param {ConsoleControls} controls @param {number} seat */
function expel({ table, ask }, seat) {
  const title = t("seat.expel_ask", { who: player(table, seat) });
  const hint = t("seat.expel_hint");
  return item(t("seat.expel"), hint, () => ask(title, [hint], "expel", { seat }), { class: "danger" });
}
