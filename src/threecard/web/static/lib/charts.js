/** Puts the engine's HTML on the page, and draws the charts and cards in it. */
import { cardFace } from "./cards.js";
import { patch } from "./dom.js";
import { FILES } from "./place.js";

/** @typedef {{data: object[], layout: object}} Figure */

const RETRY_MS = 1000;
const NOT_YET = "This chart will be drawn when the connection is back. Its numbers are below.";

/** Plotly, which is fetched when the first chart needs it. @type {Promise<any> | undefined} */
let plotly;
/** The newest figure for each plot that is not yet drawn. @type {Map<Element, Figure>} */
const waiting = new Map();

/** Resolves with Plotly, or with nothing if its script did not come. */
function fetchPlotly() {
  const script = document.createElement("script");
  script.src = new URL("plotly.js", FILES).href;
  document.head.append(script);
  return new Promise((resolve) => {
    script.onload = resolve;
    script.onerror = resolve;
  }).then(() => {
    script.remove();
    return Reflect.get(window, "Plotly");
  });
}

async function loadPlotly() {
  for (;;) {
    const Plotly = await fetchPlotly();
    if (Plotly) return Plotly;
    for (const plot of waiting.keys()) plot.textContent = NOT_YET;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/**
 * @param {Element} plot
 * @param {Figure | null} figure
 */
export async function drawChart(plot, figure) {
  if (!figure) return;
  waiting.set(plot, figure);
  plotly ??= loadPlotly();
  const Plotly = await plotly;
  const newest = waiting.get(plot);
  waiting.delete(plot);
  if (!newest || !plot.isConnected) return;
  if (!plot.firstElementChild) plot.textContent = "";
  if (!plot.clientWidth) return;
  await Plotly.react(plot, newest.data, newest.layout, { displayModeBar: false, responsive: true });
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
  for (const plot of oldPlots) plotly?.then((Plotly) => Plotly.purge(plot));
  for (const hand of target.querySelectorAll("[data-cards]")) {
    const cards = (hand.getAttribute("data-cards") ?? "").split(" ");
    const faces = cards.map((card) => cardFace(card));
    patch(hand, faces);
  }
}
