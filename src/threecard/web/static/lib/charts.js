/** Puts the server's HTML on the page and draws the charts in it. Plotly is fetched when first needed. */
import { el } from "./dom.js";
import { Refusal } from "./server.js";

/** @type {Promise<any> | undefined} */
let plotly;

function loadPlotly() {
  plotly ??= new Promise((resolve, reject) => {
    const script = el("script", { src: "/plotly.js" });
    script.addEventListener("load", () => resolve(Reflect.get(window, "Plotly")));
    script.addEventListener("error", () => {
      plotly = undefined; // the next chart tries again
      reject(new Refusal("A chart could not be drawn. Is threecard still running?", 0));
    });
    document.head.append(script);
  });
  return plotly;
}

/**
 * @param {Element} plot
 * @param {{data: object[], layout: object}} figure
 */
export async function drawChart(plot, figure) {
  const Plotly = await loadPlotly();
  if (plot.isConnected && plot.clientWidth) {
    await Plotly.react(plot, figure.data, figure.layout, { displayModeBar: false, responsive: true });
  }
}

/**
 * `html` must come from our server, which escapes all text. Folds that were open stay open.
 * @param {HTMLElement} target
 * @param {string} html
 */
export function showHtml(target, html) {
  const open = [...target.querySelectorAll("details")].map((fold) => fold.open);
  const oldPlots = [...target.querySelectorAll(".plot")];
  target.innerHTML = html;
  target.querySelectorAll("details").forEach((fold, at) => {
    fold.open = open[at] ?? false;
  });
  for (const plot of target.querySelectorAll(".plot")) {
    const figure = JSON.parse(plot.getAttribute("data-figure") ?? "");
    const kept = oldPlots.shift(); // drawing over the old one avoids a flash
    if (kept) {
      kept.setAttribute("aria-label", plot.getAttribute("aria-label") ?? "");
      plot.replaceWith(kept);
    }
    drawChart(kept ?? plot, figure);
  }
  for (const plot of oldPlots) plotly?.then((Plotly) => Plotly.purge(plot));
}
