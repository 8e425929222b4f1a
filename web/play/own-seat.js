// A seat between games: its player may change their name, or leave.

import { button, h } from "../shared/dom.js";
import { identify } from "../shared/regular.js";
import { t } from "../shared/words.js";

/** @param {Phone} phone */
export function seated({ table, seat, act }) {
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
