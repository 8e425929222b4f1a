// What the console must tell the moderator about the box and about itself.

import { button, h } from "../shared/dom.js";
import { inGame } from "../shared/room.js";
import { t } from "../shared/words.js";

const FAULTS = /** @type {const} */ (["storage", "restored", "devices"]);

/** @param {ConsoleControls} controls */
const isBlind = ({ table, mine }) => inGame(table) && table.moderated && !mine.trusted;

/** @param {Table} table */
const secretsAsked = ({ requests }) => requests.some((request) => request.kind === "secrets");

/** For the dock of a moderator's console that sees no secrets.
 * @param {ConsoleControls} controls */
export function askSecrets(controls) {
  const asked = secretsAsked(controls.table);
  return isBlind(controls) &&
    button("", t(asked ? "trouble.unask_secrets" : "trouble.ask_secrets"), () => controls.act(asked ? "cancel_handover" : "ask_secrets"));
}

/** @param {ConsoleControls} controls */
export function trouble(controls) {
  const { table, mine, ask } = controls;
  const { address, simulated, speaker, voice_progress, cards_stale, upkeep } = mine.conditions;
  /** @param {string} href @param {string} label */
  const link = (href, label) => [" ", h("a", { href }, label)];
  /** @param {...Child} content */
  const bad = (...content) => h("p.note.bad", content);
  const toOwner = link("/owner", t("trouble.owner"));
  return h("div.notices.stack",
    FAULTS.map((key) =>
      mine.conditions[key] && bad(t(`trouble.${key}`), toOwner)),
    upkeep && bad(t(`trouble.upkeep_${upkeep}`)),
    mine.conditions.rewound && bad(t("trouble.rewound")),
    address === null && bad(t("trouble.address")),
    cards_stale && bad(t("trouble.cards_stale"), link("/cards", t("trouble.print"))),
    mine.just_booted && h("div.note.stack", t("trouble.just_booted"),
      button("", t("trouble.new_evening"), () =>
        ask(t("trouble.new_evening"), [t("trouble.new_evening_hint")], "new_evening"))),
    isBlind(controls) && h("p.note", t(secretsAsked(table) ? "trouble.secrets_asked" : "trouble.blind")),
    speaker === false && h("p.dim", t("trouble.speaker"), link("/table", t("trouble.screen"))),
    mine.conditions.backup_due && !inGame(table) && h("p.dim", t("trouble.backup_due"), toOwner),
    voice_progress && h("p.dim", t("trouble.voice_progress", { done: voice_progress[0], total: voice_progress[1] })),
    simulated && h("p.dim", t("trouble.simulated"), link("/box", t("trouble.box"))));
}
