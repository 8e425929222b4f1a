// The line to the box: views in, intents out.

import { call, callInPublic, deliver, localTime, openStream, page, setClock } from "./delivery.js";
import { h, patch } from "./dom.js";
import { publicStep } from "../steps/public.js";
import { lang, learn, t, useEdition } from "./words.js";

const BEAT_MS = 2500;
const POLL_MS = 500;
const SLOW_MS = 3000;
const STREAM_TRIAL_SECONDS = 5;
const TOAST_MS = 5000;

let cutOff = false;
/** @type {string | undefined} */
let complaint;
let fading = 0;

function showTrouble() {
  document.body.classList.toggle("offline", cutOff);
  patch(/** @type {Element} */ (document.getElementById("toast")),
    cutOff && h("p.cut-off", t("game.cut_off")), complaint && h("p", complaint));
}

/** @param {string} [text] */
export function toast(text) {
  complaint = text;
  showTrouble();
  clearTimeout(fading);
  if (text) fading = setTimeout(toast, TOAST_MS);
}

/** Resolves to { done } or { error } once the box has answered, and shows the error unless `quiet`.
 * @param {string} as @param {string} intent @param {number | null} [step] @param {Args} [args] */
export async function send(as, intent, step, args = {}, quiet = false) {
  const slow = quiet ? 0 : setTimeout(toast, SLOW_MS, t("game.sending"));
  const answer = await deliver({ as, intent, step, args });
  clearTimeout(slow);
  if (!quiet) toast(answer.error && (await explain(answer.error)));
  return answer;
}

/** @param {Refusal} refusal */
export const explain = ({ code, message }) =>
  code ? learn("refusals").then(() => t(`refusals.${code}`)).catch(() => message) : t("game.not_sent");

/**
 * Call `show` with each new view, and `gone` if this browser loses its seat or console.
 * @template {keyof PrivateViews} As
 * @param {As} as
 * @param {(view: View<PrivateViews[As]>) => void} show
 * @param {() => void} [gone]
 * @param {() => void} [silent] the box does not answer; a whole view follows once it does
 * @returns {() => void} asks for the view afresh
 */
export function connect(as, show, gone, silent) {
  const polling = as === "table";
  /** @type {View<PrivateViews[As]>} */
  let view;
  /** @type {ReturnType<typeof openStream>} */
  let stream;
  /** @type {Lang | undefined} */
  let firstLang;
  let opened = 0;
  let heardAt = 0;
  let timer = 0;
  let turn = 0;

  /** @param {Stamp} answer @param {number} asked */
  function heard(answer, asked) {
    setClock(answer, asked);
    heardAt = localTime();
    cutOff = false;
    showTrouble();
  }

  /** @param {typeof view} fresh */
  function take(fresh) {
    // The stream and a heartbeat may overtake each other.
    if (fresh.boot === view?.boot && fresh.now < view.now) return;
    const { settings, game, step } = fresh.public;
    firstLang ??= settings.lang;
    if ((!game || publicStep(fresh.public).story) && ![firstLang, lang].includes(settings.lang)) location.reload();
    useEdition(fresh.public.edition);
    show((view = fresh));
    document.body.dataset.step = `${step.id}`;
  }

  function hangUp() {
    turn += 1;
    clearTimeout(timer);
    stream?.close();
  }

  function lose() {
    hangUp();
    gone?.();
  }

  function listen(have = "") {
    stream?.close();
    opened = localTime();
    stream = openStream(`/api/stream?as=${as}&tab=${page}&have=${have}`, (event) => {
      if (!event.startsWith("data: ")) return lose();
      const fresh = JSON.parse(event.slice("data: ".length));
      heard(fresh, opened);
      take(fresh);
    });
  }

  /** @param {number} delay */
  function beatIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(beat, delay);
  }

  /** A stream can die without a word, so each heartbeat brings the view if ours is out of date.
   * @param {boolean} [first] */
  async function beat(first) {
    const [mine, had, asked] = [turn, view, localTime()];
    const have = cutOff ? "none" : `${view?.boot}.${view?.version}`;
    beatIn(BEAT_MS);
    /** @type {Reply<typeof view>} */
    const answer = await (polling ? callInPublic(`/api/view?as=table&have=${have}`) : call("/api/ping", first ? { as } : { as, have }));
    if (mine !== turn) return;
    if (answer.status === 403 && gone) return lose();
    if (answer.status !== 200) {
      if (heardAt > asked) return;
      if (localTime() - asked < 1) beatIn(POLL_MS);
      cutOff = true;
      silent?.();
      return showTrouble();
    }
    const fresh = /** @type {typeof view} */ (answer); // with no `public` if ours is the latest
    heard(fresh, asked);
    const dead = answer.public && view === had && asked - opened > STREAM_TRIAL_SECONDS;
    if (polling) beatIn(POLL_MS);
    else if (!stream) listen(`${fresh.boot}.${fresh.version}`);
    else if (dead || stream.ended) listen();
    if (answer.public && (view === had || fresh.now > view.now)) take(fresh);
  }

  function wake() {
    hangUp();
    if (document.hidden && !document.body.dataset.narrating) return;
    // The first view comes with a heartbeat, which also learns whether there is a seat to follow.
    if (stream) listen();
    beat(Boolean(stream));
  }

  document.addEventListener("visibilitychange", wake);
  for (const type of ["online", "offline"]) addEventListener(type, wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  wake();
  return wake;
}
