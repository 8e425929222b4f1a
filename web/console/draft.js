// What the moderator has entered for the next deal outlives a reload of the page. It stays in this
// tab alone, and is wiped when the step ends or the phone stops being the console.

const KEY = "deal";

/** @param {Table} table */
const moment = ({ evening, step }) => `${evening}.${step.id}`;

/** @param {Table} table @param {Ui} ui */
export function keepDraft(table, { cards, dealtIn }) {
  if (cards || dealtIn) sessionStorage.setItem(KEY, JSON.stringify({ [moment(table)]: { cards, dealtIn } }));
}

export const dropDraft = () => sessionStorage.removeItem(KEY);

/** What was kept for this step. A draft of any other step is wiped.
 * @param {Table} table @returns {Ui} */
export function draftOf(table) {
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}")[moment(table)];
  if (!kept) dropDraft();
  return kept ?? {};
}
