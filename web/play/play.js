// The player's phone.

import { letSleep, stayAwake } from "../shared/awake.js";
import { dark, pulse, reportWindow } from "./dark.js";
import { button, h } from "../shared/dom.js";
import { giveBack, goesRound, handover } from "./handover.js";
import { drawPage, holdButton } from "../shared/hold.js";
import { connect, send } from "../shared/live.js";
import { aim, choices, guess, talk } from "../shared/moves.js";
import { papers } from "./papers.js";
import { identify } from "../shared/regular.js";
import { docked, inGame, notices, player, result, ring, soFar, status, story, tally } from "../shared/room.js";
import { lesson } from "../lesson/teaching.js";
import { ticks } from "./ticks.js";
import { watchTabs } from "../shared/veil.js";
import { list, t } from "../shared/words.js";

/** @type {View<SeatView>} */
let view;
/** @type {Ui} */
let ui;
let largeCard = false;
let veiled = false;
let givingBack = false;

function veil() {
  veiled = true;
  if (view) drawPage(page);
}

// A loan may end while the phone sleeps or is cut off. A window stays, as its presses are kept.
const veilLoan = () => view?.private.lent && !view.public.eyes_closed && !view.private.task?.candidates && veil();
document.addEventListener("visibilitychange", () => document.hidden && veilLoan());
const tellTabs = watchTabs(veil, () => refresh());

// The phone may change hands before the box has heard of it.
async function handBack() {
  givingBack = true;
  veil();
  await send("visitor", "give_back");
  [givingBack, veiled] = [false, true];
  refresh();
}

const refresh = connect("seat", (fresh) => {
  const [was, is] = [view?.private, fresh.private];
  const passed = is.seat !== was?.seat || is.handover !== was.handover;
  if (passed || (!is.handover && fresh.public.step.id !== view.public.step.id)) ui = {};
  if (passed) largeCard = false;
  if (passed && is.handover) tellTabs();
  if (view) pulse(view.public, fresh.public);
  [view, veiled] = [fresh, false];
  reportWindow(view);
  const { step, eyes_closed } = view.public;
  if (step.kind === "ticks" || (eyes_closed && step.purpose !== "recognition")) stayAwake();
  else if (step.kind !== "ready" && !view.public.paused) letSleep();
  drawPage(page);
}, forget, veilLoan);

function forget() {
  drawPage(() => null);
  location.replace(view?.private.seat === 0 ? "/console" : "/play");
}

function page() {
  const { public: table, private: mine } = view;
  const { id } = table.step;
  const state = ui;
  /** @type {Phone} */
  const hand = {
    table, ui, ...mine,
    act: (intent, args, quiet) => send("seat", intent, id, args, quiet),
    change(changes) {
      Object.assign(state, changes);
      drawPage(page);
    },
  };
  if (mine.handover) return handover(hand, handBack);
  if (veiled || givingBack) return mine.lent && docked(h("div.note.stack", h("h1", t("play.lent")), !givingBack && giveBack(handBack)));
  const told = story(table);
  const isIn = table.seats[mine.seat - 1].in;
  if (table.eyes_closed && isIn && !mine.task?.seats) return dark(hand);
  if (mine.task?.candidates && !table.paused) return ticks({ ...hand, task: mine.task });
  const taught = lesson(table, () => drawPage(page), mine.seat);
  if (taught) return docked([table.practice && status(table), notices(table), objection(hand), taught]);
  const asked = inGame(table) ? task(hand) : seated(hand);
  return docked([
    h("p.ruled.dim", player(table, mine.seat)),
    told ? h("h1.unseen", t("room.step_story")) : heading(hand),
    notices(table),
    objection(hand),
    mine.lent && !(mine.task && !mine.task.ready && goesRound(table, mine.seat)) && h("div.note.stack", t("play.lent"), giveBack(handBack)),
    !isIn && !table.game?.outcome && h("p.note", t("play.out")),
    told ?? result(table),
    !told && surroundings(hand, asked),
    asked && h("section.task.stack", { key: inGame(table) && id, tabindex: -1, "aria-live": "polite" }, asked),
  ], inGame(table) && !table.practice && peek(hand));
}

/** The first look lasts until the player says that they have seen their role.
 * @param {Phone} phone */
const firstLook = ({ table, task }) => table.step.kind === "roles" && !task?.ready;

/** @param {Phone} phone */
function ownPapers(phone) {
  const { table, seat, secret } = phone;
  return inGame(table) && secret && papers(table, seat, secret, !largeCard && !firstLook(phone));
}

/** @param {Phone} phone */
function peek(phone) {
  if (!phone.secret) return button("", t("play.no_peek"), null, { disabled: true });
  const resize = () => {
    largeCard = !largeCard;
    drawPage(page);
  };
  return h("div.row.peek",
    holdButton("papers", t("play.peek"), () => ownPapers(phone)),
    !firstLook(phone) && button(".size", t("play.large"), resize, { "aria-pressed": largeCard }));
}

/** @param {Phone} phone */
function heading({ table, task }) {
  const { kind, seat, other } = table.step;
  if (task && kind === "turn") return status(table, t("play.your_turn"), "");
  if (!task || kind !== "talk") return status(table);
  return status(table, t("play.coffee", { who: player(table, task.inviter ? other : seat) }), "");
}

/** The ring gives way to whatever the player has to do.
 * @param {Phone} hand @param {Child} asked */
function surroundings(hand, asked) {
  const { table } = hand;
  const { kind } = table.step;
  if (kind === "roles") {
    return holdButton("cover", "CARTE D’IDENTITÉ", () => ownPapers(hand), { class: "cover", lang: "fr" });
  }
  if (!asked || !inGame(table)) return [ring(table, tally(table)), soFar(table)];
  return kind === "turn" && [h("p.legend", tally(table)), soFar(table)];
}

/** @param {Phone} hand */
function task(hand) {
  const { kind } = hand.table.step;
  if (!hand.task || (hand.table.paused && kind !== "aim" && kind !== "ready")) return null;
  /** @type {Partial<Record<StepKind, (hand: Hand) => Child>>} */
  const asks = { roles: ready, ready, turn, draw: aim, aim, talk: coffee, close: guess, guess, plea };
  return asks[kind]?.({ ...hand, task: hand.task });
}

/** @param {Hand<ReadyTask>} hand */
function ready({ table, task, act }) {
  const { kind } = table.step;
  const press = () => {
    if (kind === "ready") stayAwake();
    act("ready");
  };
  return [
    h("p.note", t(`play.${table.step.at_once ? "ticks" : table.step.purpose === "night" ? "night" : kind}_hint`)),
    task.ready && h("p.dim", t("play.waiting_for", { who: list(table.step.waiting.map((seat) => player(table, seat))) })),
    button(".primary", t(task.ready ? "play.waiting" : `play.${kind}`), press, { disabled: task.ready }),
  ];
}

/** @param {Hand} hand */
const plea = ({ table, act }) =>
  table.step.silent ? h("p.note", t("play.silent")) : button(".primary", t("play.finish"), () => act("finish"));

/** @param {Hand<TurnTask>} hand */
function turn(hand) {
  const { table, task, ui, act, change } = hand;
  const { silent } = table.step;
  const finish = button(".primary", t(silent ? "play.pass" : "play.finish"), () => act("finish"));
  if (table.game?.round === 1) return [h("p.note", t(silent ? "play.silent" : "play.introduce")), finish];
  if (silent && !task.speaking) return [!ui.choice && h("p.note", t("play.silent")), choices(hand), !ui.choice && finish];
  if (task.speaking && !ui.rethink) {
    return [h("p.note", t(silent ? "play.silent" : "play.speaking")), finish, !silent && button("", t("game.back"), () => change({ rethink: true }))];
  }
  const speak = () => act("speak").then(() => change({ rethink: false }));
  return [
    !ui.choice && button(".choice", [t("play.speak"), h("small", t("play.speak_hint"))], speak),
    choices(hand),
  ];
}

/** @param {Hand<TalkTask>} hand */
function coffee(hand) {
  const { seat, task, act } = hand;
  const done = task.returned.includes(seat);
  const label = done ? "play.waiting" : task.returned.length ? "play.return_too" : "play.return";
  const unsettled = task.proposer || (!task.inviter && task.asked && !task.answered);
  return [talk(hand), !unsettled && button(".return", t(label), () => act("return"), { disabled: done })];
}

/** @param {Phone} phone */
function objection({ table, seat, act }) {
  const request = table.requests.find((asked) => (asked.seat ?? seat) === seat);
  return request && h("div.note.bad.stack", { role: "alert" },
    t(`play.request_${request.kind}`), button(".danger", t("play.object"), () => act("object")));
}

/** @param {Phone} phone */
function seated({ table, seat, act }) {
  /** @param {Event} event */
  const rename = async (event) => {
    event.preventDefault();
    const form = /** @type {NameForm} */ (event.target);
    const name = await identify(form.elements.name, "own");
    if (name !== null) act("rename", { name }).then(({ done }) => done && form.parentElement?.removeAttribute("open"));
  };
  return [
    h("p.centre", t("play.seated"), " ", h("a", { href: "/rules" }, t("play.learn"))),
    h("details.card", h("summary", t("play.change")),
      h("form.stack", { onsubmit: rename },
        h("label", t("play.name"),
          h("input", { name: "name", dir: "auto", maxlength: 40, value: table.seats[seat - 1].name })),
        h("div.row", h("button", t("play.save")), button("", t("play.leave"), () => act("leave"))))),
  ];
}
