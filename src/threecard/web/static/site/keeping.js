/** Asks the browser to keep the site for use offline, and to keep the table. Both need HTTPS. */
import { ON_IPHONE, ROOT } from "../lib/place.js";

const RETRY_MS = 2000;
const NOT_YET =
  "Not yet ready for use offline: the connection was lost. It will go on when that is back.";
const READY = "Ready for use offline.";
const HOME_SCREEN =
  " The app on the home screen has a table of its own: History says how to carry yours over.";
const ASKED_TO_PERSIST = `threecard ${ROOT.pathname} asked to persist`;
let started = false;

/** @param {string} words */
function say(words) {
  const line = document.getElementById("offline");
  if (line) line.textContent = words;
}

/**
 * Says whether a download has been cut. The later stages come while nobody waits for them, so no
 * progress bar would say it.
 * @param {boolean} cut
 */
export function sayIfCut(cut) {
  if (!started) say(cut ? NOT_YET : "");
}

/** Resolves once a service worker has taken over, or has failed. @param {ServiceWorker} worker */
const ended = (worker) =>
  new Promise((resolve) => {
    const check = () => {
      if (["activated", "redundant"].includes(worker.state)) resolve(undefined);
    };
    worker.addEventListener("statechange", check);
    check();
  });

/** Resolves with whether the whole site is now kept. Throws if the browser does not allow that. */
async function install() {
  try {
    const registration = await navigator.serviceWorker.register(new URL("offline.js", ROOT));
    const coming = registration.installing ?? registration.waiting;
    if (coming) await ended(coming);
  } catch (error) {
    if (error instanceof TypeError) return false; // its script did not come
    throw error;
  }
  const registration = await navigator.serviceWorker.getRegistration();
  return Boolean(registration?.active);
}

export async function keepForOffline() {
  if (started || !navigator.serviceWorker) return;
  started = true;
  try {
    while (!(await install())) {
      say(NOT_YET);
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    say(ON_IPHONE ? READY + HOME_SCREEN : READY);
  } catch {
    // The site still runs, and never claims to be ready for use offline.
  }
}

/** Firefox puts this question to the person each time that it is asked, so it is asked only once. */
export async function askOnceToPersist() {
  try {
    if (localStorage.getItem(ASKED_TO_PERSIST)) return;
    localStorage.setItem(ASKED_TO_PERSIST, "yes");
    await navigator.storage.persist();
  } catch {
    // Storage is denied, which the worker reports, or the page is on plain HTTP.
  }
}
