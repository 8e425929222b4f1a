// A page hides all secrets whenever it cannot be sure who is holding the phone.

/** @param {() => void} draw @param {() => void} refresh Asks the box for the view afresh. */
export function makeVeil(draw, refresh) {
  // eslint-disable-next-line compat/compat -- without it, another tab waits for its next view
  const tabs = window.BroadcastChannel && new BroadcastChannel("handover");
  const veil = {
    isDown: false,
    /** How many intents given to `until` the box has yet to answer. */
    unanswered: 0,
    drop() {
      veil.isDown = true;
      draw();
    },
    /** Call with each view, before drawing it. */
    lift() {
      veil.isDown = veil.unanswered > 0;
    },
    /** For an intent after which the phone may be passed on. People pass it at the tap, not at the box's answer.
     * @param {Promise<Answer>} sent */
    async until(sent) {
      veil.unanswered += 1;
      veil.drop();
      const answer = await sent;
      veil.unanswered -= 1;
      refresh();
      return answer;
    },
    /** This phone has been handed over, so its other tabs must hide their secrets too. */
    tellTabs: () => tabs?.postMessage(0),
  };
  tabs?.addEventListener("message", () => {
    veil.drop();
    refresh();
  });
  // The browser's Back button may bring this page up again in other hands.
  addEventListener("pagehide", veil.drop);
  return veil;
}
