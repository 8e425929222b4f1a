// A page that cannot know who holds the phone now shows nobody's secrets, until its next view.

/** Call `veil` when another tab is handed over, or Back might bring this page up again.
 * Gives the function that tells the other tabs of a hand-over.
 * @param {() => void} veil @param {() => void} refresh */
export function watchTabs(veil, refresh) {
  const tabs = window.BroadcastChannel && new BroadcastChannel("handover");
  tabs?.addEventListener("message", () => {
    veil();
    refresh();
  });
  addEventListener("pagehide", veil);
  return () => tabs?.postMessage(0);
}
