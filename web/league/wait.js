// A page that waits for an import asks again until there is something to show.
// It first sees that the box answers: a reload with no Wi-Fi would end on the browser's error page.

const PAUSE_MS = 1500;

function askAgain() {
  fetch("/healthz", { cache: "no-store" }).then(() => location.reload(), () => setTimeout(askAgain, PAUSE_MS));
}

setTimeout(askAgain, PAUSE_MS);
