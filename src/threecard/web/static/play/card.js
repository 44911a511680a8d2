/** The strategy card. */
import { showHtml } from "../lib/charts.js";
import { byId } from "../lib/dom.js";
import { ask, reason } from "../lib/server.js";
import { tableFields } from "../lib/shared.js";

byId("print").addEventListener("click", () => print());
try {
  showHtml(byId("card"), (await ask("/ui/strategy-card", await tableFields())).html);
} catch (error) {
  byId("card").textContent = reason(error);
}
