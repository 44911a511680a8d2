/** Draws the example hands on How it works. */
import { cardFace } from "./lib/cards.js";
import { put } from "./lib/dom.js";

for (const hand of document.querySelectorAll("[data-cards]")) {
  put(hand, ...(hand.getAttribute("data-cards") ?? "").split(" ").map((card) => cardFace(card)));
}
