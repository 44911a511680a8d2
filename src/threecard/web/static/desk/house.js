/** House rules: the fields of the document that belong to no bet. */
import { update } from "../app/state.js";
import { checkBox, chooser, textField } from "../app/widgets.js";
import { button, fold, form, h } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { bound, choosePaytable, enter, refusedFields } from "./document.js";
import { METER_PARTS, rowsOf, writtenBets } from "./written.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Setup } from "../app/replies.js" */

const SCORES = ["blackjack", "best-21", "baccarat", "rummy", "{ A = 11, K = 4, Q = 3, J = 2 }"];
const BANKS = [
  ["house", "the house"],
  ["player", "a player"],
];

/** @type {(least: number, most: number) => string[]} */
const counts = (least, most) =>
  Array.from({ length: most - least + 1 }, (_, at) => `${least + at}`);

/**
 * An empty field means none.
 * @type {(setup: Setup, key: string) => import("../app/widgets.js").Binding}
 */
function rule({ settings }, key) {
  const text = settings[key];
  return bound(`rule.${key}`, text === "none" ? "" : text);
}

/** A named order, or one's own. Both controls set the one field. @param {Setup} setup */
function rankingFields(setup) {
  const { seat_cards } = setup;
  const rankings = seat_cards === 3 ? [...setup.rankings, "score"] : setup.rankings;
  const binding = rule(setup, "ranking");
  const { value = "" } = binding;
  const named = rankings.includes(value);
  const options = named ? rankings : [...rankings, [value, "your own"]];
  const order = {
    ...(named ? { value: "", fault: null } : binding),
    set: (/** @type {string} */ text) => enter("rule.ranking", text || rankings[0]),
    placeholder: "e.g. trips > straight flush > straight > flush > pair",
    wide: true,
  };
  return [
    chooser("ranking", "Ranking", options, {
      ...binding,
      note: false,
      ...(!named && { fault: null }),
    }),
    seat_cards === 3 && textField("order", "Or your own order, best first", order),
  ];
}

/** A written bet's meter is the very field that Write a bet shows. @param {Setup} setup */
function meterFields({ meters }) {
  const written = writtenBets().filter((bet) => bet.typed);
  const fields = written.flatMap(({ place, fields }) =>
    rowsOf(fields, METER_PARTS).map((meter, at) => {
      const field = `${place}.meter-now-${at}`;
      const label = `Meter: ${meter["meter-name"]}`;
      return textField(field, label, { ...bound(field), placeholder: "its reset" });
    }),
  );
  const ownMeters = written.filter((bet) => "meter-name-0" in bet.fields).map((bet) => bet.name);
  const others = meters
    .filter(({ bet }) => !ownMeters.includes(bet))
    .map(({ name, title, cents }) =>
      textField(`meter.${name}`, title, bound(`meter.${name}`, credits(cents))),
    );
  return [...others, ...fields];
}

/** @param {Setup} setup */
function forfeitBoxes(setup) {
  const { value = "" } = rule(setup, "fold-forfeits");
  const forfeits = value.split(/, ?/).filter(Boolean);
  const boxes = setup.bets.slice(1).map(({ name, title }) =>
    checkBox(title, forfeits.includes(name), (on) => {
      const others = forfeits.filter((bet) => bet !== name);
      enter("rule.fold-forfeits", (on ? [...others, name] : others).join(","));
    }),
  );
  return h("fieldset", {}, h("legend", {}, "A fold forfeits"), ...boxes);
}

/** @param {Setup} setup */
export function houseRules(setup) {
  const { has_ante, seat_cards, dealer_cards, most_exposed, bets } = setup;
  /** @type {(key: string, label: string, example: string, props?: object) => Child} */
  const typed = (key, label, example, props) =>
    textField(key, label, { ...rule(setup, key), placeholder: `e.g. ${example}`, ...props });
  /** @type {(key: string, label: string, options: (string | string[])[]) => Child} */
  const chosen = (key, label, options) => chooser(key, label, options, rule(setup, key));
  /** @type {(title: string, ...fields: Child[]) => Child} */
  const group = (title, ...fields) =>
    h("fieldset", {}, h("legend", {}, title), h("div", { class: "fields pairs" }, ...fields));

  const threeCards = seat_cards === 3;
  const cards = group(
    "The cards",
    chosen("decks", "Decks", counts(1, 8)),
    typed("remove", "Cards removed", "T"),
    typed("wild", "Wild cards", "AK47"),
    chosen("board", "Board cards", counts(0, 2)),
  );
  const hands = group(
    "The hands",
    dealer_cards > 0 && chosen("ties", "Ties", ["push", "player", "dealer"]),
    dealer_cards > 0 && threeCards && chosen("wins", "Winning hand", ["high", "low"]),
    threeCards && typed("score", "Score", "baccarat", { list: "scores" }),
    ...rankingFields(setup),
  );
  const qualifier = setup.settings.ranking === "score" ? "17" : threeCards && "Q-3-2";
  const decision = group(
    "The decision",
    typed("qualifier", "Dealer needs", qualifier || "K-4-3-2"),
    typed("raises", "Raises", "1, 3"),
    chosen("exposed", "Cards exposed", counts(0, most_exposed)),
    typed("read", "Read only as", "A; J Q K"),
    typed("raise-more-when", "A larger raise needs", "player >= 'pair'", { wide: true }),
  );
  const money = group(
    "The money",
    typed("max-win", "Maximum win", "25,000"),
    typed("fee", "Fee a round", "0.50"),
    typed("table-max-win", "Table's maximum win", "50,000"),
    typed("bank-fee", "Bank's fee a round", "1"),
    chosen("bank", "Banked by", BANKS),
    ...meterFields(setup),
  );
  const dropAnte = () => update(() => choosePaytable("ante", "none"));
  const sideBets = has_ante && bets.length > 1;
  return fold(
    "House rules",
    { open: refusedFields().some((field) => /^(rule|meter)\./.test(field)), key: "house" },
    h("p", { class: "note" }, "An empty field means none."),
    form({ id: "house-form" }, null, threeCards && cards, hands, has_ante && decision, money),
    h("datalist", { id: "scores" }, ...SCORES.map((value) => h("option", { value }))),
    sideBets && forfeitBoxes(setup),
    sideBets && button({}, dropAnte, "Take the Ante off"),
  );
}
