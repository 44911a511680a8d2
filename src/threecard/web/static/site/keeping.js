/** Keeps the whole site for use offline, and says when that is done. It needs HTTPS. */
import { ON_IPHONE, ROOT } from "../lib/place.js";

const RETRY_MS = 2000;
const NOT_YET =
  "Not yet ready for use offline: the connection was lost. It will go on when that is back.";
const READY = "Ready for use offline.";
const HOME_SCREEN =
  " The app on the home screen has a table of its own: History says how to carry yours over.";
let started = false;

/** @param {string} words */
function say(words) {
  Object.assign(document.getElementById("offline") ?? {}, { textContent: words });
}

/** Of the later stages, which come while nobody waits for them. @param {boolean} cut */
export const sayIfCut = (cut) => started || say(cut ? NOT_YET : "");

/** @param {ServiceWorker} worker */
const ended = (worker) =>
  new Promise((resolve) => {
    const check = () => ["activated", "redundant"].includes(worker.state) && resolve(undefined);
    worker.addEventListener("statechange", check);
    check();
  });

export async function keepForOffline() {
  if (started || !navigator.serviceWorker) return;
  started = true;
  for (;;) {
    const kept = await navigator.serviceWorker
      .register(new URL("offline.js", ROOT))
      .catch((error) => error.name !== "TypeError" && null);
    if (kept === null) return; // the browser does not allow it
    const coming = kept && (kept.installing ?? kept.waiting);
    if (coming) await ended(coming);
    if (kept && (await navigator.serviceWorker.getRegistration())?.active)
      return say(READY + (ON_IPHONE ? HOME_SCREEN : ""));
    say(NOT_YET);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}
