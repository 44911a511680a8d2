/** The one picker of games, for Play and Odds, and the saved rule sets that it also offers. */
import { isAnswered } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { closeDialog, dialog, output } from "../app/widgets.js";
import { button, h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Question } from "../app/queue.js" */
/** @import { Game, RuleSet } from "../app/replies.js" */
/**
 * @typedef {Game & {set: string}} Choice `set` is the name of a saved set, or else empty
 * @typedef {object} Picking
 * @property {string} title of the game that is chosen now
 * @property {(game: Choice) => unknown} choose called inside `update`
 * @property {string} [note] what choosing will do
 */

/** @type {Question} */
export const GAMES = { name: "games", route: "GET ui/games" };
/** @type {Question} */
export const RULE_SETS = { name: "sets", route: "GET api/v1/rules", take: followSavedSets };

/** @returns {RuleSet[]} */
export function savedSets() {
  /** @type {RuleSet[]} */
  const sets = state.answers.sets?.reply?.rule_sets ?? [];
  return sets.filter((set) => set.saved);
}

/** A saved set that was chosen in Compare is compared as it is now. */
export function followSavedSets() {
  for (const [letter, name] of Object.entries(state.comparedSets)) {
    const saved = savedSets().find((set) => set.name === name);
    if (saved && state.fields[`${letter}-set`] === name) state.fields[letter] = saved.line;
  }
}

/** The saved sets, and then the bundled games. @returns {Choice[]} */
export function allGames() {
  /** @type {Game[]} */
  const games = state.answers.games?.reply ?? [];
  const saved = savedSets().map(({ name, description, line, player_bank }) => {
    const about = { title: name, description, family: "Your saved rules" };
    return { ...about, line, player_bank, set: name, stakes: {} };
  });
  return [...saved, ...games.map((game) => ({ ...game, set: "" }))];
}

/** @type {(game: Choice) => Question} */
const edgeOf = ({ line }) => ({
  name: `edge ${line}`,
  route: "POST ui/edge",
  body: { rules: line },
  quiet: true,
});

/** The saved sets come last, since on the site they alone must wait for the engine. */
export const pickerQuestions = () => [GAMES, ...allGames().map(edgeOf), RULE_SETS];

/** A field that shows the chosen game, and opens the picker. @type {(picking: Picking) => Child} */
export function gameField(picking) {
  const open = () => update(() => (state.picking = picking));
  const props = { class: "game-field", "aria-haspopup": "dialog" };
  const name = h("b", {}, picking.title);
  return button(props, open, h("span", {}, "Game"), name, h("span", {}, "Change"));
}

/** @type {(game: Choice, picking: Picking) => Child} */
function gameButton(game, { title, choose }) {
  const question = edgeOf(game);
  const answer = isAnswered(question) ? state.answers[question.name] : undefined;
  const [percent, words] = answer ? (answer.reply ?? []) : ["", "counting..."];
  const pick = () => {
    closeDialog("picker");
    update(() => choose(game));
  };
  return button(
    { class: "game", "aria-current": game.title === title && "true" },
    pick,
    h("b", {}, game.title),
    h("span", { class: "edge" }, h("b", {}, percent), " ", words),
    h("span", { class: "about" }, game.description),
  );
}

export function picker() {
  const { picking } = state;
  if (!picking) return null;
  const games = allGames();
  const names = [...new Set(games.map(({ family }) => family))];
  const jumps = names.map((family, at) =>
    button({}, () => document.querySelectorAll("#picker section")[at].scrollIntoView(), family),
  );
  const families = names.map((family) => {
    const members = games.filter((game) => game.family === family);
    const buttons = members.map((game) => gameButton(game, picking));
    return h(
      "section",
      { key: family },
      h("h3", {}, family),
      h("div", { class: "games" }, ...buttons),
    );
  });
  return dialog(
    { id: "picker", "aria-labelledby": "picker-title" },
    () => (state.picking = null),
    h(
      "div",
      { class: "picker-head" },
      h("h2", { id: "picker-title" }, "Choose a game"),
      button({}, () => closeDialog("picker"), "Close"),
    ),
    h(
      "p",
      { class: "note" },
      "The house edge is what you lose of each credit bet, on average, with best play. ",
      picking.note,
    ),
    h("div", { class: "buttons jumps", role: "group", "aria-label": "Go to a family" }, ...jumps),
    !state.answers.games?.reply && output(GAMES),
    ...families,
  );
}
