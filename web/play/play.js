// The player's phone. What each step draws is in web/steps.

import { lesson } from "../lesson/lesson.js";
import { letSleep, stayAwake } from "../shared/awake.js";
import { button, h } from "../shared/dom.js";
import { drawPage, holdButton } from "../shared/hold.js";
import { connect, send } from "../shared/live.js";
import { docked, inGame, notices, player, result, ring, soFar, status, story, tally } from "../shared/room.js";
import { makeVeil } from "../shared/veil.js";
import { t } from "../shared/words.js";
import { readyAhead, tellReady } from "../steps/ready.js";
import { phoneStep } from "../steps/registry.js";
import { pulse, reportWindow } from "./dark.js";
import { giveBack, goesRound, handover } from "./handover.js";
import { notebook } from "./notebook.js";
import { seated } from "./own-seat.js";
import { papers } from "./papers.js";

/** Whoever ends their own speech has their phone in hand, and need not tap Ready too. */
const ENDS_SPEECH = ["finish", "shoot", "return"];

/** @type {View<SeatView>} */
let view;
/** @type {Ui} */
let ui;
let largeCard = false;

function draw() {
  if (view) drawPage(page);
  document.body.classList.toggle("in-the-dark", Boolean(document.querySelector(".dark")));
}

const veil = makeVeil(draw, () => refresh());
const handBack = () => veil.until(send("visitor", "give_back"));

// A loan may end while the phone sleeps or is cut off. A window's controls stay, as its presses are kept.
const veilLoan = () => view?.private.lent && !view.public.eyes_closed && !view.private.task?.candidates && veil.drop();
document.addEventListener("visibilitychange", () => document.hidden && veilLoan());

const refresh = connect("seat", (fresh) => {
  const [was, is] = [view?.private, fresh.private];
  const passed = is.seat !== was?.seat || is.handover !== was.handover;
  const moved = fresh.public.step.id !== view?.public.step.id && phoneStep(fresh.public).continues !== view?.public.step.kind;
  if (passed || (!is.handover && moved)) ui = {};
  if (passed) largeCard = false;
  if (passed && is.handover) veil.tellTabs();
  if (view) pulse(view.public, fresh.public, phoneStep(fresh.public));
  view = fresh;
  veil.lift();
  reportWindow(view);
  keepScreen(view);
  draw();
}, forget, veilLoan);

/** The screen stays on from "Ready" until the answers are in.
 * @param {View<SeatView>} view */
function keepScreen({ public: table, private: { ready_ahead } }) {
  const { awake } = phoneStep(table);
  if (awake === "on" || (table.eyes_closed && table.step.purpose !== "recognition")) stayAwake();
  else if (!awake && !table.paused && ready_ahead == null) letSleep();
}

function forget() {
  drawPage(() => null);
  location.replace(view?.private.seat === 0 ? "/console" : "/play");
}

/** Its intents answer the step that it was drawn for.
 * @returns {Phone} */
function makePhone() {
  const { public: table, private: mine } = view;
  const state = ui;
  /** @type {Phone} */
  const phone = {
    table, ui, ...mine,
    act(intent, args, quiet) {
      if (mine.ready_ahead === false && ENDS_SPEECH.includes(intent)) tellReady();
      const sent = send("seat", intent, table.step.id, args, quiet);
      return mine.lent && phoneStep(table).passesPhone ? veil.until(sent) : sent;
    },
    change(changes) {
      Object.assign(state, changes);
      draw();
    },
    holdPapers: (name, label, props) =>
      holdButton(name, label, () => ownPapers(phone), props, () => phone.change({ looked: true })),
  };
  return phone;
}

function page() {
  const phone = makePhone();
  const { table, seat, lent, task } = phone;
  if (phone.handover) return handover(phone, handBack);
  if (veil.isDown) return lent && docked(h("div.note.stack", h("h1", t("play.lent")), !veil.unanswered && giveBack(handBack)));
  const told = story(table, { tv: false, chair: seat });
  const step = phoneStep(table);
  const hand = task && takesPresses(table, step) && { ...phone, task };
  const isIn = table.seats[seat - 1].in;
  const cover = table.eyes_closed ? isIn && step.closedEyes?.(phone) : hand && step.wholeScreen?.(hand);
  if (cover) return cover;
  const taught = lesson(table, seat);
  if (taught) return docked([table.practice && status(table), notices(table), objection(phone), taught]);
  const asked = inGame(table) ? hand && step.task?.(hand) : seated(phone);
  const title = task && step.title?.({ ...phone, task });
  return docked([
    h("p.ruled.dim", player(table, seat)),
    told ? h("h1.unseen", t("room.step_story")) : title ? status(table, title, "") : status(table),
    notices(table),
    objection(phone),
    lent && !(task && !task.ready && goesRound(table, seat)) && h("div.note.stack", t("play.lent"), giveBack(handBack)),
    !isIn && !task && !table.game?.outcome && h("p.note", t("play.out")),
    !task && readyAhead(phone),
    told ?? result(table),
    !task && notebook(phone),
    !told && surroundings(phone, step, asked),
    asked && h("section.task.stack", { class: inGame(table) && "in-game", key: inGame(table) && table.step.id, tabindex: -1, "aria-live": "polite" }, asked),
    task && readyAhead(phone),
  ], inGame(table) && !table.practice && [!task && step.listening?.(phone), peek(phone)]);
}

/** Once a speech's time is up, the box only waits for presses that are already on their way.
 * @param {Table} table @param {PhoneStep} step */
const takesPresses = (table, step) =>
  (table.paused ? step.asksWhilePaused?.(table) : table.step.ended === null || Boolean(step.wholeScreen) || table.eyes_closed);

/** The ring gives way to whatever the player has to do.
 * @param {Phone} phone @param {PhoneStep} step @param {Child} asked */
function surroundings(phone, step, asked) {
  const { table } = phone;
  if (step.scene) return step.scene(phone);
  return asked && inGame(table) ? step.aboveTask?.(phone) : [ring(table, tally(table)), soFar(table)];
}

/** The first look lasts until the player says that they have seen their role.
 * @param {Phone} phone */
const firstLook = ({ table, task }) => phoneStep(table).firstLook && !task?.ready;

/** @param {Phone} phone */
function ownPapers(phone) {
  const { table, seat, secret } = phone;
  return inGame(table) && secret && papers(table, seat, secret, phone.presses, !largeCard && !firstLook(phone));
}

/** @param {Phone} phone */
function peek(phone) {
  if (!phone.secret) return button("", t("play.no_peek"), null, { disabled: true });
  const resize = () => {
    largeCard = !largeCard;
    draw();
  };
  return h("div.row.peek",
    phone.holdPapers("papers", t("play.peek")),
    !firstLook(phone) && button(".size", t("play.large"), resize, { "aria-pressed": largeCard }));
}

/** @param {Phone} phone */
function objection({ table, seat, act }) {
  const request = table.requests.find((asked) => (asked.seat ?? seat) === seat);
  return request && h("div.note.bad.stack", { role: "alert" },
    t(`play.request_${request.kind}`), button(".danger", t("play.object"), () => act("object")));
}
