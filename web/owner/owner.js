// The owner's pages work as plain forms. This keeps a waiting page fresh, and stops a double tap.

import { letSleep, stayAwake } from "../shared/awake.js";
import { sealed, textOf } from "../shared/seal.js";

const REFRESH_MS = 1000;
const PATIENCE_MS = 4000;
const DOUBLE_TAP_MS = 3000;

// Reload and Back then ask for a page, and do not send a form again or show the browser's warning.
const revisit = document.getElementById("live")?.dataset.revisit;
if (revisit) history.replaceState(null, "", revisit);

let submitted = -DOUBLE_TAP_MS;
/** @type {HTMLElement | null} */
let tapped = null;
addEventListener("submit", (event) => {
  if (event.submitter === tapped && event.timeStamp - submitted < DOUBLE_TAP_MS) event.preventDefault();
  else [submitted, tapped] = [event.timeStamp, event.submitter];
});
addEventListener("pageshow", () => (submitted = -DOUBLE_TAP_MS));

/** @param {HTMLElement} live @param {string} url */
async function refresh(live, url) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  // Not followed here: the page that it leads to may hold news that is shown only once.
  const reply = await sealed(url, { signal: giveUp.signal });
  if (reply.headers.location) {
    // A form that is on its way has ended the wait, and its own answer says where to go.
    if (submitted >= 0 && !document.getElementById("unsent")) return;
    delete live.dataset.url;
    return location.replace(url);
  }
  const fresh = new DOMParser().parseFromString(await textOf(reply), "text/html").getElementById("live");
  if (!fresh) return;
  if (!fresh.dataset.url) delete live.dataset.url;
  // Only what has changed is replaced, so that a button under a finger stays.
  const old = [...live.children];
  [...fresh.children].forEach((part, at) => {
    if (!old[at]) live.append(part);
    else if (!old[at].isEqualNode(part)) old[at].replaceWith(part);
    delete old[at];
  });
  old.forEach((gone) => gone.remove());
}

async function keepFresh() {
  const live = document.getElementById("live");
  // In the self-test both hands are on the buttons for minutes, and none on the phone.
  if (live?.querySelector("[data-awake]")) stayAwake();
  while (live?.dataset.url) {
    await new Promise((resume) => setTimeout(resume, REFRESH_MS));
    await refresh(live, live.dataset.url).catch(() => {}); // the box may be restarting
  }
  letSleep();
}

keepFresh();
