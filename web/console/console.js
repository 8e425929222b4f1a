// The moderator's console, and the assistant's. What each step draws is in web/steps.

import { stayAwake } from "../shared/awake.js";
import { lesson } from "../lesson/lesson.js";
import { button, h } from "../shared/dom.js";
import { drawPage } from "../shared/hold.js";
import { connect, send } from "../shared/live.js";
import { phoneTime } from "../shared/phone-time.js";
import { docked, inGame, notices, result, ring, soFar, status, tally } from "../shared/room.js";
import { makeVeil } from "../shared/veil.js";
import { lang, learn, t } from "../shared/words.js";
import { consoleStep } from "../steps/console-only.js";
import { publicStep } from "../steps/public.js";
import { entry as entryFor, NO_MOVE } from "./acting.js";
import { catchBack, onBack } from "./back.js";
import { dock } from "./dock.js";
import { draftOf, dropDraft, keepDraft } from "./draft.js";
import { PARTS } from "./parts.js";
import { trouble } from "./trouble.js";

/** After these, this phone may be handed to a player. */
const PASSING_INTENTS = ["show_papers", "pass_phone"];
const RETRY_MS = 1500;
/** As in console.css. */
const SHORT_PHONE = matchMedia("(max-height: 41rem)");

/** @typedef {{ title: string, lines: string[], intent: string, args?: Args }} Question */

/** @type {Record<string, ConsolePart | null>} */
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

const veil = makeVeil(draw, () => refresh());

const refresh = connect("console", (fresh) => {
  if (fresh.public.step.id !== view?.public.step.id) {
    ui = draftOf(fresh.public);
    // A question before Next or Undo was about the step that has just gone.
    if (asking?.args?.confirm) asking = null;
  }
  if (!view && ui.cards && history.state?.open) panel = { name: "deck" };
  if (fresh.public.paused && fresh.public.paused !== view?.public.paused) Object.assign(ui, NO_MOVE);
  // What a new kind of step needs is at the top.
  if (!panel && fresh.public.step.kind !== view?.public.step.kind) toTop();
  if (fresh.private.viewer === "console" && (!view || (!fresh.private.time_told && !tellingTime))) tellTime();
  view = fresh;
  veil.lift();
  draw();
}, leave);
addEventListener("click", () => view && stayAwake());
onBack(() => {
  if (asking) asking = null;
  else panel = null;
  draw();
});

/** This phone is lent, or is no longer the console. Nothing of the console may stay on it. */
function leave() {
  left = true;
  dropDraft();
  drawPage(() => null);
  location.replace("/console");
  // A panel that has just closed steps back in the history, and that calls off the load.
  addEventListener("popstate", leave, { once: true });
}

/** The box has no reliable clock, so it takes the date from this phone. */
async function tellTime() {
  tellingTime = true;
  // A phone whose own date is absurd is refused, and does not try again.
  tellingTime = (await send("console", "set_time", null, { time: phoneTime() }, true)).error?.code === "bad_request";
}

/** A part of the console, once its words have come. They are fetched when it is first wanted.
 * @param {string} name */
function part(name, topics = [name]) {
  /** @returns {Promise<unknown>} */
  const load = () => Promise.all(topics.map(learn)).then(() => {
    parts[name] = /** @type {ConsolePart} */ (PARTS[name]);
    draw();
  }, () => setTimeout(load, RETRY_MS));
  if (!(name in parts)) {
    parts[name] = null;
    load();
  }
  return parts[name];
}

function draw() {
  if (left || !view) return;
  if (veil.isDown) return drawPage(() => null);
  drawPage(page);
  document.body.classList.toggle("prompting", Boolean(document.querySelector(".prompt")));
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
  const act = (intent, args) => {
    // A move that is still waiting must not go out while the pause is on its way to the box.
    if (intent === "pause") controls.change(NO_MOVE);
    const sent = send("console", intent, table.step.id, args);
    return PASSING_INTENTS.includes(intent) ? veil.until(sent) : sent;
  };
  /** @type {ConsoleControls} */
  const controls = {
    table, mine, ui, act, open, part,
    change(changes) {
      Object.assign(state, changes);
      if (state === ui) keepDraft(table, ui);
      draw();
    },
    ask(title, lines, intent, args) {
      asking = { title, lines, intent, args };
      draw();
    },
  };
  return controls;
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
  const step = consoleStep(table);
  const entry = mine.secrets ? entryFor(trusted, step) : {};
  const { betweenGames: between, story } = publicStep(table);
  const name = (table.settings.table_name || table.friendly) && h("p.dim.centre",
    h("bdi", table.settings.table_name), " ", table.friendly && h("span.stamp", t("console.friendly")));
  const notes = [name, chief ? trouble(controls) : h("p.dim", t("console.assistant"))];
  const timed = Boolean(inGame(table) && table.clock && !table.paused);
  // While a clock runs or the moderator may have something to enter, nothing above the ring changes its height.
  const steady = timed || (mine.secrets && !table.paused);
  const whole = step.longLine || toRead(table, entry) || !(mine.secrets || timed);
  const crowded = Boolean(entry.card || (timed && whole && SHORT_PHONE.matches));
  const cards = [
    chief && (step.card ? step.card(controls) : mine.house_phone.stopped && part("sharing")?.goOn(controls)),
    table.practice && lesson(table),
  ];
  return docked([
    head(table, step, whole, Boolean(entry.card)),
    !steady && notes,
    result(table),
    !timed && cards,
    seating((between && chief && part("dealing")?.asDealt(controls)) || table, entry, crowded),
    timed && cards,
    entry.card,
    chief && !between && h("div.row.tools",
      mine.secrets && !table.practice && part("ledger", ["acting", "record"])?.peek(trusted), button("", t("console.more"), () => open("more"))),
    steady && notes,
    h("p.dim.centre", t(between && table.settings.input === "phones" ? "console.tap_to_seat" : "console.tap_seat")),
    chief && step.below?.(controls),
    story ? h("a.button", { href: "/story" }, t("room.step_story")) : soFar(table),
  ], dock(controls, step, entry));
}

/** Whether a moderator who narrates has a line to read, and as yet nothing to enter on the ring.
 * @param {Table} table @param {Entry} entry */
const toRead = ({ prompt, clock }, { middle }) => Boolean(prompt && (!middle || (prompt.fixed && clock?.since === null)));

/** The step and its line, or what a moderator who narrates has to say.
 * @param {Table} table @param {ConsoleStep} step @param {boolean} whole Whether a long line may push the ring down.
 * @param {boolean} brief Whether a card needs the room. */
function head(table, step, whole, brief) {
  const props = { tabindex: 0, class: whole ? "whole" : brief && "brief" };
  if (!inGame(table)) return [status(table), notices(table)];
  if (table.prompt) {
    const title = table.paused ? `${t("room.paused")} ${t(`room.paused_${table.paused}`)}` : undefined;
    return h("div.head.prompt", props, status(table, title, table.prompt.line[lang]));
  }
  const news = (table.paused || table.notices.length) && !table.step.silent && !step.keepsLine;
  return h("div.head", props, status(table, undefined, news ? "" : undefined), notices(table));
}

/** @param {Table} table @param {Entry} entry @param {boolean} inRow Where a ring has no room, the chairs stand in a row. */
function seating(table, { middle, chairs = {}, choose }, inRow) {
  const drawn = ring(table, middle ?? tally(table), choose ?? ((seat) => open("seat", seat)), undefined,
    (seat) => chairs[seat] ?? { disabled: Boolean(choose) });
  drawn.classList.toggle("in-row", inRow);
  return drawn;
}
