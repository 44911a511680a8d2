/** Puts the engine's HTML on the page, and draws the charts and cards in it. Plotly is fetched when first needed. */
import { cardFace } from "./cards.js";
import { patch } from "./dom.js";
import { FILES } from "./place.js";

/** @type {Promise<any> | undefined} */
let plotly;

function loadPlotly() {
  plotly ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), {
      src: new URL("plotly.js", FILES),
    });
    script.addEventListener("load", () => resolve(Reflect.get(window, "Plotly")));
    script.addEventListener("error", () => {
      plotly = undefined; // the next chart tries again
      resolve(null);
    });
    document.head.append(script);
  });
  return plotly;
}

/**
 * @param {Element} plot
 * @param {{data: object[], layout: object} | null} figure
 */
export async function drawChart(plot, figure) {
  if (!figure) return;
  const Plotly = await loadPlotly();
  if (!Plotly) plot.textContent = "This chart could not be drawn. Its numbers are below.";
  else if (plot.isConnected && plot.clientWidth) {
    if (!plot.firstElementChild) plot.textContent = "";
    await Plotly.react(plot, figure.data, figure.layout, {
      displayModeBar: false,
      responsive: true,
    });
  }
}

/**
 * `html` must come from the engine, which escapes all text. Folds that were open stay open.
 * @param {Element} target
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
  for (const plot of oldPlots) plotly?.then((Plotly) => Plotly?.purge(plot));
  for (const hand of target.querySelectorAll("[data-cards]")) {
    patch(
      hand,
      (hand.getAttribute("data-cards") ?? "").split(" ").map((card) => cardFace(card)),
    );
  }
}
