// The virtual box. It only reports touches: what they mean is up to the box's device code.

import { button, h, patch } from "../shared/dom.js";
import { explain, send, toast } from "../shared/live.js";
import { sealed, textOf } from "../shared/seal.js";
import { lang, t, who } from "../shared/words.js";

const POLL_MS = 250;
const PATIENCE_MS = 8000;
const LAYOUT = ["/", "*", "-", "7", "8", "9", "+", "4", "5", "6", "1", "2", "3", "enter", "0", "."];
/** @type {Record<string, string>} */
const SHAPES = { "/": ".second", "+": ".tall", enter: ".tall.yes", 0: ".broad.no" };

/** @type {BoxState & { cutOff?: boolean }} */
let state = JSON.parse(document.getElementById("state")?.textContent ?? "");
let inHand = 1;
let touches = Promise.resolve();

/** @param {SealedRequest} [options] @returns {Promise<BoxState & Answer>} */
async function call(options) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  return sealed("/api/box", { signal: limit.signal, ...options })
    .then(textOf).then(JSON.parse)
    .catch(() => ({ error: {} }));
}

/** One at a time, so that keys arrive in the order in which they were pressed.
 * @param {Args} what */
function touch(what) {
  touches = touches.then(async () => {
    const headers = { "content-type": "application/json" };
    const { error } = await call({ method: "POST", headers, body: JSON.stringify(what) });
    toast(error && (await explain(error)));
  });
}

async function poll() {
  /** @type {BoxState & Answer} */
  const fresh = document.hidden ? state : await call();
  if (fresh.error?.code === "forbidden") return location.reload();
  state = fresh.error ? { ...state, cutOff: true } : fresh;
  draw();
  setTimeout(poll, POLL_MS);
}

/** @param {[Key, boolean]} lamp */
const lamp = ([name, lit]) =>
  h(`li.lamp.${name}`, { class: lit && "lit" }, t(`box.lamp_${name}`), h("span.unseen", t(lit ? "box.on" : "box.off")));

/** @param {string} name @param {string} label @param {number} [seat] @param {Props} [props] */
const arcade = (name, label, seat, props) =>
  button(`.arcade.${name}`, label, () => touch({ button: name, seat }), { "data-repeats": Boolean(seat), ...props });

const cabinet = () =>
  h("section.card.stack.cabinet",
    h("h2", t("box.box")),
    h("div.paper.voice", { role: "status", "aria-label": t("box.narrator"), tabindex: 0 },
      h("p", state.line[lang]),
      state.notice && h("p.dim", state.notice[lang])),
    h("ul.lamps", Object.entries(state.lamps).map(lamp)),
    h("div.controls", state.controls.map((name) => arcade(name, t(`box.${name}`)))),
    state.controls.includes("pause") && button("", t("box.long_pause"), () => touch({ button: "long_pause" })));

/** @param {BoxState["seats"][number]} pad */
const buttonPad = ({ seat, name, usable }) =>
  h("div.button-pad", { role: "group", "aria-label": who(seat, name), key: seat },
    h("span", who(seat, name)),
    ["yes", "no"].map((answer) => arcade(answer, t(`game.${answer}`), seat, { disabled: !usable })));

const buttonPads = () =>
  h("section.card.stack.seats",
    h("h2", t("box.button_pads")),
    h("p.dim", t("box.button_help")),
    h("div.button-pads", state.seats.map(buttonPad)));

/** @param {BoxPad} pad */
function padLabel({ pad, seat, plugged }) {
  const owner = seat === null ? t("box.untied") : seat ? t("game.seat", { seat }) : t("box.moderator");
  return t(plugged ? "box.pad_in" : "box.pad_out", { pad, owner });
}

/** @param {BoxPad} pad @param {string} key */
function padKey({ pad, seat, plugged, usable }, key) {
  const caption = state.legends[seat === 0 ? "moderator" : "seat"][key];
  // Latin digits, as on a real pad: a Persian zero would look like the dot beside it.
  const face = [key === "enter" ? "Enter" : key, caption && h("small", t(`box.${caption}`))];
  return button(SHAPES[key] ?? "", face, () => touch({ pad, key }), { key, disabled: !(plugged && usable), "data-repeats": pad > 0 });
}

function numberPad() {
  const held = state.pads[inHand - 1] ?? state.pads[0];
  const { pad, plugged, usable } = held;
  /** @param {Event} event */
  const pickUp = (event) => {
    inHand = Number(/** @type {HTMLSelectElement} */ (event.target).value);
    draw();
  };
  return h("section.card.stack.number-pad",
    h("h2", t("box.number_pads")),
    h("select", { "aria-label": t("box.which_pad"), onchange: pickUp },
      state.pads.map((each) => h("option", { value: each.pad }, padLabel(each)))),
    button("", t(plugged ? "box.unplug" : "box.plug"), () => touch({ pad, plugged: !plugged }), { disabled: !usable }),
    h("div.keys", { dir: "ltr" }, LAYOUT.map((key) => padKey(held, key))),
    h("p.dim", t(held.seat === null ? "box.tie_help" : held.seat ? "box.pad_help" : "box.moderator_help")));
}

/** With no moderator, the seats' pads open only for a game that everyone knows to be a trial.
 * @param {BoxState} state */
const trial = ({ trial: on, in_game }) =>
  h("div.note.stack",
    h("p", t(on ? "box.trial" : "box.own_seat_only")),
    in_game
      ? !on && h("p", t("box.trial_later"))
      : button("", t(on ? "box.trial_off" : "box.trial_on"), () => send("console", "trial", null, { on: !on })));

function draw() {
  patch(/** @type {Element} */ (document.getElementById("box")),
    state.cutOff && h("p.note.bad", t("game.cut_off")),
    (state.trial || !state.trusted) && trial(state),
    cabinet(), numberPad(), state.seats.length && buttonPads());
}

draw();
poll();
