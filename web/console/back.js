// The phone's Back button closes what is open on the page, instead of leaving it.

let leaving = false;
let wanted = false;

/** Keep one entry in the browser's history for as long as something is open.
 * @param {boolean} open */
export function catchBack(open) {
  wanted = open;
  if (leaving || open === Boolean(history.state?.open)) return;
  leaving = !open;
  if (open) history.pushState({ open }, "");
  else history.back();
}

/** @param {() => void} close */
export const onBack = (close) =>
  addEventListener("popstate", () => {
    const ours = leaving;
    leaving = false;
    if (ours) catchBack(wanted);
    else close();
  });
