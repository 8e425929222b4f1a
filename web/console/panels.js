// What the console's panels share.

import { button, h } from "../shared/dom.js";

/** @param {string} label @param {string} hint @param {() => unknown} onclick @param {Props} [props] */
export const item = (label, hint, onclick, props) => button(".item", [label, h("small", hint)], onclick, props);
