// Interface text, digits and names, in this page's language.

export const lang = /** @type {Lang} */ (document.documentElement.lang);
/** @type {Record<string, Record<string, string>>} */
const words = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

const numbers = new Intl.NumberFormat(lang, { useGrouping: false });

/** @param {number} value */
export const digits = (value) => numbers.format(value);

let edition = "";

/** From now on, a phrase that this edition words differently (`key_in_edition`) is given so.
 * @param {string} key */
export const useEdition = (key) => void (edition = key);

/** @param {string} key @returns {string | undefined} */
export function phrase(key) {
  const [topic, name] = key.split(".");
  return words[topic][`${name}_in_${edition}`] ?? words[topic][name];
}

/** t("topic.key", { seat: 3 }). Numbers get the language's digits.
 * @param {string} key @param {object} [values] */
export function t(key, values = {}) {
  return /** @type {string} */ (phrase(key)).replace(/{(\w+)}/g, (_, place) => {
    const value = /** @type {Args} */ (values)[place];
    return typeof value === "number" ? digits(value) : `${value}`;
  });
}

/** Fetch a topic that the page was not sent.
 * @param {string} topic */
export async function learn(topic) {
  words[topic] ??= await (await fetch(`/words/${lang}/${topic}`)).json();
}

const RETRY_MS = 1500;
const asked = new Set();

/** Whether a topic that few games need is here. If not, it is fetched, and `draw` is then called.
 * @param {string} topic @param {() => void} draw */
export function knows(topic, draw) {
  /** @returns {Promise<unknown>} */
  const load = () => learn(topic).then(draw, () => setTimeout(load, RETRY_MS));
  if (!words[topic] && !asked.has(topic)) {
    asked.add(topic);
    load();
  }
  return Boolean(words[topic]);
}

/** Keeps a name's own direction from reordering the sentence round it.
 * @param {string} name */
export const isolate = (name) => `\u2068${name}\u2069`;

/** @param {unknown[]} items */
export const list = (items) => items.join(t("game.comma"));

/** @param {number} seat @param {string} name */
export const who = (seat, name) =>
  name ? t("game.named", { seat, name: isolate(name) }) : t("game.seat", { seat });
