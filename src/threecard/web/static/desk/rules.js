// TRANSITION: what the Play pages imported from here is in document.js and games.js.
import { state } from "../app/state.js";

export { stakeFields } from "./document.js";
export { followSavedSets, RULE_SETS } from "./games.js";

/** @import { RuleSet } from "../app/replies.js" */
/** @returns {RuleSet[]} */
export const ruleSets = () => state.answers.sets?.reply?.rule_sets ?? [];
/** @type {(line: string, name: string) => RuleSet | undefined} */
export const knownSet = (line, name) =>
  ruleSets().find(
    (set) => set.line === line && (name ? set.saved && set.name === name : !set.saved),
  );
/** @param {RuleSet} set */
export const optionFor = (set) => [set.saved ? `saved:${set.name}` : set.name, set.name];
/** @param {string} value */
export const setChosen = (value) => ruleSets().find((set) => optionFor(set)[0] === value);
