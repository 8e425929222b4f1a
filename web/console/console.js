// The moderator's console, and the assistant's.

import { stayAwake } from "../shared/awake.js";
import { catchBack, onBack } from "./back.js";
import { button, h } from "../shared/dom.js";
import { drawPage } from "../shared/hold.js";
import { connect, send } from "../shared/live.js";
import { docked, inGame, notices, player, result, ring, soFar, status, tally } from "../shared/room.js";
import { lesson } from "../lesson/teaching.js";
import { trouble } from "./trouble.js";
import { watchTabs } from "../shared/veil.js";
import { lang, learn, t } from "../shared/words.js";
import { PARTS } from "./parts.js";

const TIMED = ["turn", "draw", "talk", "plea"];
const HANDS = ["doctor", "ballot"];
const RESULTS = ["verdict", "announce", "over"];
const BETWEEN_GAMES = ["lobby", "story"];
const RETRY_MS = 1500;

/**
 * @typedef {{ title: string, lines: string[], intent: string, args?: Args }} Question
 * @typedef {{ panel(controls: ConsoleControls, seat?: number): Child }} Panel
 * @typedef {typeof import("./acting.js") & Panel} MostParts
 * @typedef {MostParts & typeof import("./dealing.js") & typeof import("./sharing.js") & typeof import("./ledger.js")} Part
 */

/** @type {Record<string, Part | null>} */
const parts = {};
/** @type {View<ConsoleView>} */
let view;
/** @type {Ui} */
let ui;
/** @type {{ name: string, seat?: number } | null} */
let panel;
/** @type {Question | null} */
let asking;
/** @type {HTMLElement | null} */
let focused;
let tellingTime = false;
let left = false;
let veiled = false;

const refresh = connect("console", (fresh) => {
  if (fresh.public.step.id !== view?.public.step.id) {
    ui = {};
    // Such a question was about the step that has just gone.
    if (asking?.args?.confirm) asking = null;
  }
  // What a new kind of step needs is at the top.
  if (!panel && fresh.public.step.kind !== view?.public.step.kind) toTop();
  if (fresh.private.viewer === "console" && (!view || (!fresh.private.time_told && !tellingTime))) tellTime();
  [view, veiled] = [fresh, false];
  draw();
}, leave);
watchTabs(() => {
  veiled = true;
  drawPage(() => null);
}, refresh);
addEventListener("click", () => view && stayAwake());
onBack(() => {
  if (asking) asking = null;
  else panel = null;
  draw();
});

/** This phone is lent, or is no longer the console. Nothing of the console may stay on it. */
function leave() {
  left = true;
  drawPage(() => null);
  location.replace("/console");
  // A panel that has just closed steps back in the history, and that calls off the load.
  addEventListener("popstate", leave, { once: true });
}

/** The box has no clock of its own that it can trust. */
async function tellTime() {
  const ahead = -new Date().getTimezoneOffset();
  const zone = (ahead < 0 ? "-" : "+") + new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16);
  const time = new Date(Date.now() + ahead * 60_000).toISOString().slice(0, 19) + zone;
  tellingTime = true;
  // A phone whose own date is absurd is refused, and does not try again.
  tellingTime = (await send("console", "set_time", null, { time }, true)).error?.code === "bad_request";
}

/** A part of the console, once its words have come. They are fetched when it is first wanted.
 * @param {string} name */
function part(name, topics = [name]) {
  /** @returns {Promise<unknown>} */
  const load = () => Promise.all(topics.map(learn)).then(() => {
    parts[name] = /** @type {Part} */ (PARTS[name]);
    draw();
  }, () => setTimeout(load, RETRY_MS));
  if (!(name in parts)) {
    parts[name] = null;
    load();
  }
  return parts[name];
}

function draw() {
  if (left || veiled) return;
  drawPage(page);
  catchBack(Boolean(panel || asking));
  /** @type {HTMLElement | null} */
  const heading = document.querySelector("h1[tabindex]");
  if (heading && heading !== focused) heading.focus();
  focused = heading;
}

/** @param {string} [name] @param {number} [seat] */
function open(name, seat) {
  panel = name ? { name, seat } : null;
  draw();
  toTop();
}

function toTop() {
  for (const scroller of [window, document.querySelector(".scroll")]) scroller?.scrollTo(0, 0);
}

/** All that a part of the console needs. Its intents answer the step that it was drawn for.
 * @returns {ConsoleControls} */
function makeControls() {
  const { public: table, private: mine } = view;
  const state = ui;
  /** @type {Act} */
  const act = (intent, args) => send("console", intent, table.step.id, args);
  return {
    table, mine, ui, act, open,
    change(changes) {
      Object.assign(state, changes);
      draw();
    },
    ask(title, lines, intent, args) {
      asking = { title, lines, intent, args };
      draw();
    },
  };
}

/** @param {ConsoleControls} controls @param {Question} question */
function question({ act }, { title, lines, intent, args }) {
  /** @param {boolean} [done] */
  const close = (done) => {
    if (done) panel = null;
    asking = null;
    draw();
  };
  return h("section.task.stack",
    h("h1", { tabindex: -1 }, title),
    lines.map((line) => h("p.note", line)),
    button(".primary.danger", t("console.confirm"), () => act(intent, args).then(({ done }) => close(done))),
    button("", t("console.cancel"), () => close(false)));
}

function page() {
  const controls = makeControls();
  const { table, mine } = controls;
  if (asking) return docked(question(controls, asking));
  if (panel) {
    const content = part(panel.name)?.panel(controls, panel.seat);
    const back = button("", t("game.back"), () => open());
    return docked(h("section.stack", { key: panel.name + panel.seat }, content), back);
  }
  const chief = mine.viewer === "console";
  const trusted = /** @type {TrustedConsoleControls} */ (controls);
  const entry = (mine.secrets && part("acting")?.entry(trusted)) ?? {};
  const between = BETWEEN_GAMES.includes(table.step.kind);
  const name = (table.settings.table_name || table.friendly) && h("p.dim.centre",
    h("bdi", table.settings.table_name), " ", table.friendly && h("span.stamp", t("console.friendly")));
  const notes = [name, chief ? trouble(controls) : h("p.dim", t("console.assistant"))];
  // While the moderator may have something to enter, nothing above the ring changes its height.
  const steady = mine.secrets && !table.paused;
  return docked([
    head(table, !mine.secrets || table.step.kind === "announce" || toRead(table, entry)),
    !steady && notes,
    result(table),
    chief && (table.step.kind === "roles" || mine.house_phone.stopped) && part("sharing")?.card(controls),
    table.practice && lesson(table, draw),
    entry.card,
    seating((between && chief && part("dealing")?.asDealt(controls)) || table, entry),
    chief && !between && h("div.row.tools",
      mine.secrets && !table.practice && part("ledger", ["acting"])?.peek(trusted), button("", t("console.more"), () => open("more"))),
    steady && notes,
    h("p.dim.centre", t(between && table.settings.input === "phones" ? "console.tap_to_seat" : "console.tap_seat")),
    chief && table.step.kind === "story" && h("a.button", { href: "/league/game/last" }, t("console.best_player")),
    chief && between && preparations(controls),
    table.step.kind === "story" ? h("a.button", { href: "/story" }, t("room.step_story")) : soFar(table),
  ], dockButtons(controls, entry));
}

/** Whether a moderator who narrates has a line to read, and as yet nothing to enter on the ring.
 * @param {Table} table @param {Entry} entry */
const toRead = ({ prompt, clock }, { middle }) => Boolean(prompt && (!middle || (prompt.fixed && clock?.since === null)));

/** The step and its line, or what a moderator who narrates has to say.
 * @param {Table} table @param {boolean} whole Whether a long line may push the ring down. */
function head(table, whole) {
  const props = { tabindex: 0, class: whole && "whole" };
  if (!inGame(table)) return [status(table), notices(table)];
  if (table.prompt) {
    const title = table.paused ? `${t("room.paused")} ${t(`room.paused_${table.paused}`)}` : undefined;
    return h("div.head.prompt", props, status(table, title, table.prompt.line[lang]));
  }
  const news = (table.paused || table.notices.length) && !table.step.silent && !RESULTS.includes(table.step.kind);
  return h("div.head", props, status(table, undefined, news ? "" : undefined), notices(table));
}

/** @param {Table} table @param {Entry} entry */
const seating = (table, { middle, chairs = {}, choose }) =>
  ring(table, middle ?? tally(table), choose ?? ((seat) => open("seat", seat)), undefined,
    (seat) => chairs[seat] ?? { disabled: Boolean(choose) });

/** @param {ConsoleControls} controls */
const preparations = ({ table, act }) =>
  h("div.picks.two",
    h("a.button", { href: "/cards" }, t("console.cards")),
    button("", t("console.settings"), () => open("settings")),
    button("", t("console.brief"), () => act("brief")),
    button("", t("console.more"), () => open("more")),
    h("a.button", { href: "/league" }, t("console.league")),
    button("", t("console.friendly"), () => act("friendly", { on: !table.friendly }), { "aria-pressed": table.friendly }));

/** @param {ConsoleControls} controls */
const pacing = ({ table, act }) => [
  button("", t("console.repeat"), () => act("repeat"), { disabled: Boolean(table.paused) }),
  HANDS.includes(table.step.kind)
    ? button("", t("console.hold_window"), () => act("hold_window"), { disabled: !table.clock || !table.eyes_closed })
    : button("", t("console.add_time"), () => act("add_time"), { disabled: !TIMED.includes(table.step.kind) }),
];

/** @param {ConsoleControls} controls @param {Entry} entry */
function dockButtons(controls, entry) {
  const { table, mine, act, ask } = controls;
  const chief = mine.viewer === "console";
  const playing = inGame(table) && table.step.kind !== "over";
  const resume = button(".primary", t("console.resume"), () => act("resume"));
  const pause = button(chief ? "" : ".primary", t("console.pause"), () => act("pause"), {
    disabled: !playing || Boolean(table.paused),
  });
  if (!chief) return table.paused ? resume : pause;
  const undo = () => mine.undo?.heard
    ? ask(t("console.undo_ask"), [t(`console.undo_${mine.undo.heard}`), t("console.undo_heard")], "undo", { confirm: true })
    : act("undo");
  /** @param {string} which */
  const endLesson = (which) => button("", t(`console.end_${which}`), () => act("end_lesson"));
  return [
    table.paused && table.paused !== "target" ? resume : entry.primary || next(controls, entry.hint),
    table.step.kind === "pads" && h("div.row",
      ["finish_pads", "cancel_pads"].map((intent) => button("", t(`console.${intent}`), () => act(intent)))),
    table.slide && h("div.row", button("", t("console.slide_back"), undo), endLesson("briefing")),
    inGame(table) && h("div.row",
      table.practice ? endLesson("practice") : button("", t("console.undo"), undo, { disabled: !mine.undo }),
      pause, mine.trusted && pacing(controls)),
  ];
}

/** @param {ConsoleControls} controls @param {string} [advice] */
function next(controls, advice) {
  const { table, mine, act, ask } = controls;
  const { kind, seat } = table.step;
  /** @param {string} label @param {(() => unknown) | null} [onclick] @param {Child} [hint] */
  const primary = (label, onclick, hint) =>
    button(".primary.next", [label, hint && h("small", hint)], onclick, { disabled: !onclick });
  const label = t(`console.next_${table.eyes_closed && kind !== "ballot" ? "dark" : kind}`, { who: player(table, seat) });
  if (BETWEEN_GAMES.includes(kind)) return part("dealing")?.dock(controls);
  if (kind === "aim") return primary(mine.secrets ? label : t("console.aim_awaited", { who: player(table, seat) }));
  if (table.prompt?.fixed && table.clock?.since === null) return primary(t("console.said"), () => act("next"), t("console.said_hint"));
  const runs = table.prompt ? table.prompt.fixed : (kind.startsWith("night") || kind === "ticks") && !table.step.ended;
  if (runs) return primary(t("console.runs_itself"), null, advice);
  if (!table.moderated && (table.eyes_closed || kind === "talk")) return primary(t("console.runs_itself"));
  if (kind === "talk" && seat && mine.secrets?.seats.find((one) => one.seat === seat)?.task?.proposer) {
    return primary(label, () => ask(label, [t("console.gun_open")], "next", { confirm: true }));
  }
  const timed = table.eyes_closed && table.clock && t("console.runs_itself");
  return primary(label, () => act("next"), kind === "over" ? t("console.reveal_hint") : timed);
}
