// A name that the league knows is asked about, so that a namesake does not take a regular's points.
// It imports nothing: the player's page fetches it late, and would get a second copy of dom.js.

const RETRY_MS = 1000;
const PATIENCE_MS = 5000;
let asking = false;

/** @param {string} name @returns {Promise<{ regular: string | null, words: Record<string, string> }>} */
async function lookUp(name) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  const query = new URLSearchParams({ name, lang: document.documentElement.lang });
  try {
    const reply = await fetch(`/regular?${query}`, { signal: limit.signal });
    return reply.ok ? await reply.json() : { regular: null, words: {} };
  } catch {
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
    return lookUp(name);
  }
}

/** The name to send: as typed, or as the league has it. Null if another is to be typed.
 * @param {HTMLInputElement} input @param {"own" | "other"} whose @returns {Promise<string | null>} */
export async function identify(input, whose) {
  const typed = input.value;
  if (!typed || typed === input.defaultValue) return typed;
  if (asking) return null;
  asking = true;
  const { regular, words } = await lookUp(typed);
  const name = regular ? await ask(regular, words, whose) : typed;
  asking = false;
  if (name === null) input.focus();
  return name;
}

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {...(Node | string)} content */
function element(tag, properties, ...content) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

/** @param {string} regular @param {Record<string, string>} words @param {string} whose
 * @returns {Promise<string | null>} */
function ask(regular, words, whose) {
  const [before, after] = words[`ask_${whose}`].split("{name}");
  const question = element("h2", { id: "regular", tabIndex: -1, autofocus: true }, before, element("bdi", {}, regular), after);
  const yes = element("button", { className: "primary" }, words[`yes_${whose}`]);
  const no = element("button", {}, words[`no_${whose}`]);
  const dialog = element("dialog", { className: "card stack" }, question, yes, no);
  dialog.setAttribute("aria-labelledby", question.id);
  dialog.style.cssText = "margin: auto; width: 20rem; border: 3px double var(--brass); color: inherit";
  document.body.append(dialog);
  if (dialog.showModal) dialog.showModal();
  return new Promise((resolve) => {
    /** @param {string | null} name */
    const answer = (name) => () => {
      dialog.remove();
      resolve(name);
    };
    yes.onclick = answer(regular);
    dialog.onclose = answer(null);
    no.onclick = () => {
      question.replaceChildren(words.own_name);
      dialog.replaceChildren(question, element("button", { className: "primary", onclick: answer(null) }, words.change));
      question.focus();
    };
  });
}
