/** Where the app is. It may be served from any folder of any host. */

/** Whether this is the static site, whose engine runs in the browser. */
export const ON_SITE = document.documentElement.hasAttribute("data-site");
/** The folder that the pages' addresses start from. */
export const ROOT = new URL(
  "./",
  /** @type {HTMLAnchorElement} */ (document.getElementById("home")).href,
);
// These are read again later, when the address may have changed.
for (const link of document.querySelectorAll("link:not([rel=stylesheet]), #licences")) {
  link.setAttribute("href", /** @type {HTMLLinkElement} */ (link).href);
}

/** The folder of this version's files. */
export const FILES = new URL("../../", import.meta.url);

/** Only Safari on an iPhone or iPad says whether it was opened from the home screen. */
export const ON_IPHONE = "standalone" in navigator && navigator.maxTouchPoints > 0;
