// The owner's ledger: every secret, for as long as the moderator holds a button.

import { h } from "../shared/dom.js";
import { holdButton } from "../shared/hold.js";
import { shortName } from "../shared/room.js";
import { digits, list, t } from "../shared/words.js";
import { editionOf } from "../steps/registry.js";
import { record } from "./record.js";

/** @param {Table} table @param {AllSecrets} secrets */
function ledger(table, secrets) {
  /** @param {AllSecrets["seats"][number]} player */
  const row = (player) => {
    const { seat, role, side, joined, armed, vest, saves, task } = player;
    const isIn = table.seats[seat - 1].in;
    const notes = [
      joined && t(`game.side_${side}`),
      armed && t("acting.gun"),
      vest && t("acting.vest"),
      saves && t("acting.saves", { saves }),
      editionOf(table).ledger?.(player),
      typeof task?.press === "boolean" && t(task.press ? "game.yes" : "game.no"),
      task?.doctor && t("acting.guess", { seat: task.doctor }),
    ];
    return h("tr", { class: !isIn && "gone" },
      h("th", { scope: "row" }, digits(seat)), h("td", h("bdi", shortName(table, seat))), h("td", h("b", t(`game.role_${role}`))),
      h("td", isIn ? list(notes.filter(Boolean)) : t("room.mark_out")));
  };
  return h("div.paper.ledger",
    h("h2.ruled", t("acting.ledger")),
    h("table", h("tbody", secrets.seats.map(row))),
    h("p.stamp", t("acting.owner_guns", secrets)),
    record(table, secrets.history));
}

/** @param {TrustedConsoleControls} controls */
export const peek = ({ table, mine }) => holdButton("ledger", t("acting.peek"), () => ledger(table, mine.secrets));
