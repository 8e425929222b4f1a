// What every screen shows of the public view: the step, the clock, the ring and the story so far.

import { h } from "./dom.js";
import { now } from "./delivery.js";
import { mountStory } from "../story/story.js";
import { publicEdition, publicStep } from "../steps/public.js";
import { digits, lang, list, t, who } from "./words.js";

/** @type {Record<string, string>} */
const MARKS = {
  out: "✕", lost: "!", waiting: "…", done: "✓", target: "◎", to_expel: "↓", no_phone: "–",
  silenced: "⊘", warned: "⚠", wakes: "◉", thumb: "▲", hand: "?", decides: "★", raised: "✓", asking: "+",
};
/** How many letters of a name are sure to show on a phone's chair. */
const LETTERS = 5;
/** @type {Clock} */
let running;

/** @param {Table} table @param {number | null} [seat] */
export const player = (table, seat) => (seat ? who(seat, nameOf(table.seats[seat - 1])) : "");

/** @param {Seat} seat */
const nameOf = ({ name, bot }) => name || (bot ? t("game.bot") : "");

/** Whoever held the seat at that event.
 * @param {Table} table @param {PastEvent | undefined} past @param {number} [seat] */
export const playerAt = (table, past, seat) => (seat ? who(seat, past?.held_by?.[seat] ?? table.seats[seat - 1].name) : "");

/** A name for a place that shows only its first `letters`. If two names start alike, the shared start is cut out.
 * @param {Table} table @param {number} seat */
export function shortName({ seats }, seat, letters = LETTERS) {
  if (seats[seat - 1].bot) return nameOf(seats[seat - 1]);
  const name = [...seats[seat - 1].name];
  const shared = Math.max(...seats.map((other) => {
    const theirs = [...other.name];
    return name.findIndex((letter, at) => letter !== theirs[at]);
  }));
  if (shared < letters || name.length <= letters + 2) return name.join("");
  const word = name.lastIndexOf(" ", shared) + 1;
  return `${name[0]}…${name.slice(Math.max(word, shared - 2)).join("")}`;
}

/** @param {Table} table @returns {table is TableInGame} */
export const inGame = (table) => Boolean(table.game) && !publicStep(table).story;

/** The role or the side, whichever this edition's talks and announcements tell.
 * @param {Table} table @param {Key | number} key */
export const identity = ({ game }, key) => t(`game.${game?.identity_kind}_${key}`);

/** A page that scrolls above its dock, and never under it, where a button would be half covered.
 * @param {Child} content @param {Child} [dock] */
export const docked = (content, dock) => [h("div.scroll", { tabindex: 0 }, content), dock && h("div.dock", dock)];

/** @param {Table} table */
export function headline(table) {
  const { kind, seat, other } = table.step;
  const names = { who: player(table, seat), other: player(table, other) };
  return publicStep(table).title?.(table, names) ?? t(`room.step_${kind}`, names);
}

/** @param {HTMLElement} dial */
function wind(dial) {
  const spent = running.since === null ? 0 : Math.max(0, now() - running.since);
  const left = Math.max(0, running.left - spent - Number(dial.dataset.early ?? 0));
  dial.textContent = digits(Math.ceil(left));
  dial.style.setProperty("--left", `${left / running.total}`);
  return dial;
}
setInterval(() => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".clock, .countdown")).forEach(wind), 250);

/** @param {Table} table */
export function clock(table) {
  if (!table.clock) return null;
  running = table.clock;
  return wind(h("div.clock", { role: "timer", "aria-label": t("room.seconds_left"), class: running.warning && "late" }));
}

/** The seconds left in which the speaker may invite.
 * @param {Table} table */
export function invitation({ step, clock: turn, settings }) {
  if (!turn || !step.inviting) return null;
  running = turn;
  const early = Math.max(0, turn.total - settings.timers.invite);
  return h("span.invitation", t("room.invite_time"), " ", wind(h("b.countdown", { role: "timer", "data-early": early })));
}

/** What the narrator says at this step.
 * @param {Table} table */
export const spoken = ({ line }) => line[lang];

/** @param {Table} table */
export function status(table, title = headline(table), line = spoken(table)) {
  return h("section.status",
    h("div", { role: "status" }, h("h1", title), h("p.line", { class: publicStep(table).loud && "loud" }, line)),
    clock(table));
}

/** @param {Table} table */
export const notices = (table) =>
  h("div.notices.stack", { role: "status" },
    table.paused && h("p.note.bad", h("b", t("room.paused")), " ", t(`room.paused_${table.paused}`)),
    table.trial && h("p.dim.trial", t("room.trial")),
    table.notices.slice(-2).map(({ line, speaker }) =>
      line[lang] && h("p.notice", speaker && h("b", player(table, speaker), ": "), line[lang])));

/** @param {Table} table @param {Seat} seat @param {boolean} watchful */
function markOf(table, seat, watchful) {
  const { other, waiting } = table.step;
  const { needsPhones, pair } = publicStep(table);
  if (!seat.confirmed) return null;
  if (!seat.in) return "out";
  if (table.game?.to_expel.includes(seat.seat)) return "to_expel";
  // A phone asleep during the speeches is no news, except to the console.
  const { input } = table.settings;
  const needed = input !== "hands" && (watchful || table.paused || needsPhones);
  if (seat.numpad === "lost" || (needed && seat.phone === "lost")) return "lost";
  if (waiting.includes(seat.seat)) return "waiting";
  if (seat.seat === other && !pair) return "target";
  if (!inGame(table)) return seat.phone || seat.bot || input !== "phones" ? "done" : "no_phone";
  if (table.step.asking.includes(seat.seat)) return "asking";
  if (seat.speeches_owed) return "silenced";
  return seat.warnings ? "warned" : null;
}

/** The seats round the café table. With `choose`, each is a button.
 * @param {Table} table @param {Child} middle @param {((seat: number) => unknown) | null} [choose]
 * @param {number} [letters] @param {(seat: number) => ChairLook | undefined} [look] */
export function ring(table, middle, choose, letters = LETTERS, look = () => undefined) {
  const { step, seats } = table;
  /** @type {(string | null)[]} */
  const marks = seats.map((seat) => look(seat.seat)?.mark ?? markOf(table, seat, Boolean(choose)));
  const chairs = seats.map(({ seat, confirmed }, index) => {
    const angle = (2 * Math.PI * index) / seats.length;
    const mark = marks[index];
    const current = seat === step.seat || (publicStep(table).pair && seat === step.other);
    return h("li", { vars: { x: Math.sin(angle), y: -Math.cos(angle) }, "aria-current": current || null },
      h(choose ? "button.chair" : "div.chair",
        { class: confirmed ? mark : "empty", "data-seat": seat, onclick: choose && (() => choose(seat)),
          "aria-pressed": look(seat)?.pressed, disabled: look(seat)?.disabled },
        h("b", { "data-mark": mark && MARKS[mark] }, digits(seat)), " ",
        h("bdi", confirmed ? shortName(table, seat, letters) : t("room.empty")),
        mark && h("span.unseen", ` ${t(`room.mark_${mark}`)}`)));
  });
  const legend = Object.keys(MARKS).filter((mark) => marks.includes(mark));
  return h("section.seating",
    h("div.ring", h("div.cloth", middle), h("ol", { "aria-label": t("room.seats") }, chairs)),
    h("p.legend", { "aria-hidden": true },
      legend.map((mark) => h("span", h("b", MARKS[mark]), ` ${t(`room.mark_${mark}`)}`))));
}

/** @param {Table} table */
export function tally(table) {
  const { seats } = table;
  if (!inGame(table)) {
    const seated = seats.filter((seat) => seat.confirmed).length;
    return [h("strong", t("room.seated", { seated, all: seats.length })), h("span", t("room.are_seated"))];
  }
  if (table.practice) return h("strong", t("room.step_drill"));
  const { game } = table;
  return [
    h("strong", t("game.round", game)),
    !game.outcome && !publicEdition(table).movesOver?.(game) && (game.round === 1
      ? h("span", t("room.introductions"))
      : [h("span", t("room.talks_left", game)), h("span", t("room.shots_left", game))]),
  ];
}

/** @param {Table} table */
export function result({ game }) {
  return game?.outcome && h("section.paper.result",
    h("h2.stamp", t(`room.winner_${game.outcome.winner}`)),
    h("p", t(`room.ending_${game.outcome.ending}`)));
}

/** @param {Table} table @param {PastEvent} past */
function tell(table, past) {
  const { event, seat, other, left = [], seats = [], identities = [], by_name, counts } = past;
  /** @param {number} [number] */
  const name = (number) => playerAt(table, past, number);
  if (event === "announce") {
    const told = identities.map((key, at) => (by_name ? `${name(seats[at])}: ` : "") + identity(table, key));
    return t("room.event_announce", { roles: list(told), ...counts });
  }
  const said = t(`room.event_${event}`, { who: name(seat), other: name(other) });
  if (!["shot", "vote", ...(publicEdition(table).removals ?? [])].includes(event)) return said;
  return `${said} ${left.length ? t("room.left", { who: list(left.map(name)) }) : t("room.nobody_left")}`;
}

/** Newest first.
 * @param {Table} table */
export const history = (table, most = Infinity) =>
  h("ul.history", table.game?.history.slice(-most).reverse().map((event) =>
    h("li", h("small", t("game.round", event)), h("span", tell(table, event)))));

/** @param {Table} table */
export const soFar = (table) =>
  table.game?.history.length && h("details.card", h("summary", t("room.so_far")), history(table));

/** @type {{ id: number, story?: { close(): void } } | null} */
let told;

/** The place where the whole story is told. Call it on every draw, as it also closes a story that is over.
 * @param {Table} table @param {{ tv: boolean, chair?: number }} viewer */
export function story(table, viewer) {
  const { id } = table.step;
  const due = publicStep(table).story;
  if (told && (!due || told.id !== id)) {
    told.story?.close();
    told = null;
  }
  if (!due) return null;
  if (!told) {
    /** @type {NonNullable<typeof told>} */
    const mine = (told = { id });
    // Once the page has drawn the element below.
    setTimeout(() => {
      if (told === mine) mine.story = mountStory(/** @type {HTMLElement} */ (document.getElementById("told")), viewer);
    });
  }
  return h("div", { id: "told", key: id, "data-foreign": true });
}
