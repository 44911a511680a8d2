/** Our playing cards, drawn in SVG on a 100 by 140 grid. A card is its text, such as "Qs". */
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{card: string, counts: boolean, wild: boolean}} HeldCard */

export const RANKS = "23456789TJQKA";
export const SUIT_SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
/** @type {Record<string, {name: string, shape: string}>} */
const SUITS = {
  s: {
    name: "spades",
    shape:
      "M0-47C26-22 45-9 45 9 45 22 35 29 24 29 16 29 9 25 5 19 6 31 10 39 18 46H-18C-10 39-6 31-5 19-9 25-16 29-24 29-35 29-45 22-45 9-45-9-26-22 0-47Z",
  },
  h: {
    name: "hearts",
    shape:
      "M0 44C-28 17-46 1-46-19-46-34-35-43-22-43-12-43-4-37 0-27 4-37 12-43 22-43 35-43 46-34 46-19 46 1 28 17 0 44Z",
  },
  d: { name: "diamonds", shape: "M0-49Q16-21 38 0 16 21 0 49-16 21-38 0-16-21 0-49Z" },
  c: {
    name: "clubs",
    shape: "M-13-9A21 21 0 1 1 13-9 21 21 0 1 1 5 17Q6 36 18 46H-18Q-6 36-5 17A21 21 0 1 1-13-9Z",
  },
};
/** For each rank from 2 to 10: the heights of its pips in the outer columns, and in the middle. */
const PIPS = [
  [[], [34, 106]],
  [[], [34, 70, 106]],
  [[34, 106], []],
  [[34, 106], [70]],
  [[34, 70, 106], []],
  [[34, 70, 106], [52]],
  [
    [34, 70, 106],
    [52, 88],
  ],
  [[31, 57, 83, 109], [70]],
  [
    [31, 57, 83, 109],
    [44, 96],
  ],
];
/** @type {Record<string, {hair: string, hat: string}>} */
const COURTS = {
  J: { hair: "M40 36h20l2 13q-12 3-24 0z", hat: "M37 37q0-11 14-10l15-7-4 9q3 3 1 8z" },
  Q: { hair: "M40 35h20q7 14 5 24H35q-2-10 5-24z", hat: "M40 37l-3-11 8 5 5-9 5 9 8-5-3 11z" },
  K: { hair: "M39 36h22l2 15-13 12-13-12z", hat: "M38 37l-2-15 7 7 2-8 5 7 5-7 2 8 7-7-2 15z" },
};
const GOLD = "#d9a93c";

/** @param {string} card */
export const cardName = (card) => `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUITS[card[1]].name}`;

/** @param {string[]} cards */
export const cardNames = (cards) => cards.map(cardName).join(", ");

/**
 * Sort cards as a player would hold them.
 * @param {string[]} cards
 */
export const highFirst = (cards) =>
  cards.toSorted((a, b) => RANKS.indexOf(b[0]) - RANKS.indexOf(a[0]));

/**
 * Mark each card of a hand. If `sorted`, those that count come first, the highest leading.
 * @param {{cards?: string[], uncounted?: string[], wild?: string[]}} [hand] `uncounted` has one
 *   mention for each copy that adds nothing to the score
 * @returns {HeldCard[]}
 */
export function heldCards({ cards = [], uncounted = [], wild = [] } = {}, { sorted = true } = {}) {
  const unmatched = [...uncounted];
  const held = (sorted ? highFirst(cards) : cards).map((card) => {
    const place = unmatched.indexOf(card);
    if (place >= 0) unmatched.splice(place, 1);
    return { card, counts: place < 0, wild: wild.includes(card) };
  });
  return sorted ? held.toSorted((a, b) => Number(b.counts) - Number(a.counts)) : held;
}

/** @param {string} card */
export const isRed = (card) => "hd".includes(card[1]);

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size, fill = "currentColor") {
  return h("path", {
    d: SUITS[suit].shape,
    fill,
    transform: `translate(${x} ${y}) scale(${size / 100})`,
  });
}

/**
 * Draw a part twice, the second time turned about the card's centre.
 * @param {() => Child[]} draw
 */
const bothWays = (draw) => [
  h("g", {}, ...draw()),
  h("g", { transform: "rotate(180 50 70)" }, ...draw()),
];

/** @param {string} card */
function court([rank, suit]) {
  const { hair, hat } = COURTS[rank];
  const half = () => [
    h("path", {
      d: "M27 70q1-15 23-17 22 2 23 17z",
      fill: isRed(rank + suit) ? "currentColor" : "#22406e",
    }),
    h("path", { d: "M37 56l13 13 13-13", fill: "none", stroke: GOLD, "stroke-width": 2.5 }),
    h("path", { d: hair, fill: rank === "K" ? "#a9a9b0" : "#6b4423" }),
    h("ellipse", { cx: 50, cy: 43.5, rx: 8, ry: 10, fill: "#f6d9b8" }),
    h("path", {
      d: "M45 42.5h3M52 42.5h3M47.5 48.5q2.5 1.5 5 0",
      fill: "none",
      stroke: "#4a2c17",
      "stroke-linecap": "round",
    }),
    h("path", { d: hat, fill: rank === "J" ? "currentColor" : GOLD }),
    pip(suit, 50, 33, 6, rank === "J" ? GOLD : "currentColor"),
  ];
  return [
    h("rect", { x: 26, y: 15, width: 48, height: 110, rx: 4, fill: "#fbf1d8", stroke: GOLD }),
    ...bothWays(half),
  ];
}

/** @param {string} card */
function centre(card) {
  const [rank, suit] = card;
  if (rank in COURTS) return court(card);
  if (rank === "A")
    return [
      h("circle", { cx: 50, cy: 70, r: 30, fill: "none", stroke: GOLD }),
      pip(suit, 50, 69, 42),
    ];
  const [outer, middle] = PIPS[RANKS.indexOf(rank)];
  const places = [
    ...outer.flatMap((y) => [
      [35, y],
      [65, y],
    ]),
    ...middle.map((y) => [50, y]),
  ];
  return places.map(([x, y]) =>
    h("g", { transform: y > 70 && `rotate(180 ${x} ${y})` }, pip(suit, x, y, 19)),
  );
}

/**
 * @param {string} label
 * @param {string} kind
 * @param {Child[]} parts
 */
function frame(label, kind, ...parts) {
  const paper = h("rect", { width: 100, height: 140, rx: 8, fill: "#fffdf7" });
  return h(
    "svg",
    { class: `card ${kind}`, viewBox: "0 0 100 140", role: "img", "aria-label": label },
    paper,
    ...parts,
  );
}

/** @type {(card: string, x: number, y: number, size: number) => Child} */
function rankText(card, x, y, size) {
  const isTen = card[0] === "T";
  const squeezed = isTen ? { textLength: size, lengthAdjust: "spacingAndGlyphs" } : {};
  const props = { x, y, "font-size": size, fill: "currentColor", ...squeezed };
  return h("text", props, isTen ? "10" : card[0]);
}

/**
 * Draw a band of words across a card.
 * @type {(words: string, paper: string, ink: string) => Child[]}
 */
const band = (words, paper, ink) => [
  h("rect", { y: 55, width: 100, height: 30, fill: paper }),
  h("text", { x: 50, y: 78, "font-size": 22, fill: ink }, words),
];

/**
 * @param {string} card
 * @param {object} [options]
 * @param {boolean} [options.tiny] draws one large rank and suit, which stay legible
 * @param {string} [options.kind] more classes
 * @param {boolean} [options.wild]
 * @param {boolean} [options.counts] is false for a card that adds nothing to a hand's score
 */
export function cardFace(card, { tiny = false, kind = "", wild = false, counts = true } = {}) {
  const suit = card[1];
  const corner = () => [rankText(card, 13.5, 23, 20), pip(suit, 13.5, 35, 14)];
  const parts = tiny
    ? [rankText(card, 50, 62, 64), pip(suit, 50, 102, 54)]
    : [...bothWays(corner), ...centre(card)];
  let label = cardName(card);
  if (wild) {
    label += ", wild";
    parts.push(...band("WILD", "#e9c46a", "#2a1e00"));
  }
  if (!counts) {
    label += ", counts nothing";
    if (!tiny) parts.push(...band("0 points", "#22406e", "#fff"));
  }
  const classes = [isRed(card) && "red", !counts && "uncounted", kind];
  return frame(label, classes.filter(Boolean).join(" "), ...parts);
}

/**
 * Draw a card that was only glimpsed, as the name of its group in up to five short lines.
 * @param {string} group such as "J, Q or K"
 */
export function groupCard(group) {
  const lines = group.match(/\S.{0,7}(?= |$)|\S+/g)?.slice(0, 5) ?? [];
  const top = 78 - 11 * (lines.length - 1);
  const words = lines.map((line, at) =>
    h("text", { x: 50, y: top + 22 * at, "font-size": 19 }, line),
  );
  const border = h("rect", {
    x: 6,
    y: 6,
    width: 88,
    height: 128,
    rx: 5,
    fill: "none",
    stroke: GOLD,
    "stroke-dasharray": 5,
  });
  return frame(`a card read as ${group}`, "group", border, ...words);
}

export function cardBack(kind = "") {
  const lattice = [];
  for (let row = 0; row < 9; row++) {
    for (let x = row % 2 ? 30 : 20; x <= 80; x += 20)
      lattice.push(pip("d", x, 20 + row * 12.5, 15, "#e9c46a55"));
  }
  return frame(
    "face-down card",
    `back ${kind}`,
    h("rect", { x: 5, y: 5, width: 90, height: 130, rx: 5, fill: "#7a1c22" }),
    h("rect", { x: 9, y: 9, width: 82, height: 122, rx: 3, fill: "none", stroke: GOLD }),
    ...lattice,
    h("circle", { cx: 50, cy: 70, r: 17, fill: "#7a1c22", stroke: GOLD, "stroke-width": 1.5 }),
    h("text", { x: 50, y: 78, "font-size": 23, fill: "#e9c46a" }, "3"),
  );
}

/** @type {(cards: string[], uncounted?: string[]) => Child} */
export function tinyHand(cards, uncounted) {
  const held = heldCards({ cards, uncounted }, { sorted: false });
  const faces = held.map(({ card, counts }) => cardFace(card, { tiny: true, counts }));
  return h("span", { class: "hand tiny" }, ...faces);
}
