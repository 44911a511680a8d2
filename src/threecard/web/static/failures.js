/** Shows a failed request that no part of the page deals with, such as the one that the page starts from. */
import { byId } from "./lib/dom.js";
import { Refusal } from "./lib/server.js";

/**
 * @param {Event} event
 * @param {unknown} error
 */
function show(event, error) {
  if (!(error instanceof Refusal)) return;
  event.preventDefault();
  byId("failure").textContent = `${error.message} Reload the page to try again.`;
  byId("failure").hidden = false;
}

addEventListener("error", (event) => show(event, event.error));
addEventListener("unhandledrejection", (event) => show(event, event.reason));
