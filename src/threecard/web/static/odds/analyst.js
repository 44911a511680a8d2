/** The math report's download and the audit's upload. */
import { showHtml } from "../lib/charts.js";
import { byId, control, download, formById } from "../lib/dom.js";
import { blame, clearErrors, fieldsOf } from "../lib/panel.js";
import { ask, send } from "../lib/server.js";

/** @param {import("../lib/setup.js").SetupForm} setup */
export function wireReport(setup) {
  const form = formById("report-form");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    clearErrors(form);
    const name = `report.${event.submitter?.getAttribute("value") ?? "html"}`;
    try {
      download(await (await send(`/ui/${name}`, { ...setup.fields(), ...fieldsOf(form) })).blob(), `threecard-${name}`);
    } catch (error) {
      blame(error, form);
    }
  });
}

/**
 * @param {import("../lib/setup.js").SetupForm} setup
 * @returns {() => Promise<void>} audits the chosen file again, for when the rules change
 */
export function wireAudit(setup) {
  const form = formById("audit-form");
  const input = control(form, "log");
  input.addEventListener("click", () => {
    input.value = ""; // so that choosing the same file again audits it again
  });
  let latest = 0;
  async function audit() {
    const file = input.files?.[0];
    const mine = ++latest;
    clearErrors(form);
    showHtml(byId("audit"), "");
    if (!file) return;
    try {
      const reply = await ask(`/ui/audit?${new URLSearchParams({ rules: setup.rules.line })}`, file);
      if (mine === latest) showHtml(byId("audit"), reply.html);
    } catch (error) {
      if (mine === latest) blame(error, form);
    }
  }
  input.addEventListener("change", audit);
  return audit;
}
