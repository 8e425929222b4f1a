// Keeps the screen on. Plain HTTP has no wake lock, but browsers stay awake for a playing video.

import { asset } from "./asset.js";
import { h } from "./dom.js";

/** @type {HTMLVideoElement} */
let video;
/** @type {WakeLockSentinel | undefined} */
let lock;

/** Works best from inside a tap. */
export function stayAwake() {
  if (navigator.wakeLock) {
    if (!lock || lock.released) navigator.wakeLock.request().then((held) => (lock = held), () => {});
    return;
  }
  // Chromium counts a muted video only if it is large. Safari counts one only if it has a sound
  // track (ours is silent), is not muted and does not loop: so it is wound back by hand.
  video ??= /** @type {HTMLVideoElement} */ (document.body.appendChild(h("video.awake", {
    src: asset("shared/awake.mp4"),
    playsinline: true,
    "aria-hidden": true,
    tabindex: -1,
    ontimeupdate: () => video.currentTime > 2 && (video.currentTime = 0),
    onended: stayAwake,
  })));
  video.muted = !navigator.vendor.startsWith("Apple");
  video.play().catch(() => {});
}

export function letSleep() {
  lock?.release();
  video?.pause();
}
