/** The bet that is being written, and how it gets onto the table. */
import { Refusal } from "../app/engine.js";
import { state, update } from "../app/state.js";
import { requireRulesAsShown, setup, takeSetup } from "./rules.js";

/** @import { Engine } from "../app/queue.js" */
/** @import { WrittenBet } from "../app/replies.js" */

/**
 * @param {WrittenBet} bet
 * @param {{chosen?: boolean, onTable?: boolean}} how `chosen` by a person, as a new bet; or it is `onTable` already
 */
export function startFrom(bet, { chosen = false, onTable = false } = {}) {
  state.bet = structuredClone(bet);
  state.betStart = {
    json: JSON.stringify(bet),
    chosen,
    name: onTable ? bet.name : "",
    title: bet.title,
  };
}

/** Whether the form holds something of a person's own that the table lacks. */
export const hasDraft = () =>
  Boolean(
    state.bet && (state.betStart.chosen || JSON.stringify(state.bet) !== state.betStart.json),
  );

/** The title of the table's bet that the draft would replace, unless the draft is that bet being changed. */
export function wouldReplace() {
  const plain = (/** @type {string} */ name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  const [bet, { name, title }] = [state.bet, state.betStart];
  const other =
    bet &&
    setup()?.editors.find((one) => plain(one.bet) === plain(bet.name) && one.pays !== "none");
  return other && (plain(name) !== plain(other.bet) || title !== bet.title) ? other.title : "";
}

/** @param {Engine["ask"]} ask */
export async function putOnTable(ask) {
  requireRulesAsShown();
  const bet = structuredClone(state.bet);
  const { name, rules } = await ask("POST ui/bet", { rules: state.fields.rules, bet });
  const reply = await ask("POST ui/setup", { rules, set: state.fields.set });
  update(() => {
    Object.assign(state, { edits: {}, following: false });
    state.betStart = { json: JSON.stringify(bet), chosen: false, name, title: bet?.title ?? "" };
    takeSetup(reply);
  });
  return { name, reply };
}

/**
 * Before the rules are saved, downloaded or played: a bet on screen is part of them. Says what became of a draft.
 * @param {Engine["ask"]} ask
 */
export async function settleRules(ask) {
  requireRulesAsShown();
  const title = state.bet?.title || state.bet?.name;
  if (!hasDraft()) return "";
  if (state.view !== "odds/bet")
    return ` That leaves out ${title}, which is still a draft under Write a bet.`;
  if (wouldReplace())
    throw new Refusal(
      {
        error: `Nothing was done, since the bet on screen would replace ${wouldReplace()}. Rename it, or put it on your table first.`,
      },
      422,
    );
  await putOnTable(ask).catch((error) => {
    throw new Refusal(
      { error: `Nothing was done, since the bet on screen is not finished. ${error.message}` },
      error.status,
    );
  });
  return ` That includes ${title}, which is now on your table.`;
}

/** A link may hold anything. @param {string} text @returns {WrittenBet | null} */
export function draftIn(text) {
  /** @type {(part: any, ...keys: string[]) => any} */
  const texts = (part, ...keys) =>
    Object.fromEntries(keys.map((key) => [key, String(part[key] ?? "")]));
  try {
    const bet = JSON.parse(text);
    return {
      ...texts(bet, "name", "title", "stake", "fixed"),
      lines: [...bet.lines].map((line) => texts(line, "name", "envy", "when", "pays")),
      meters: [...(bet.meters ?? [])].map((meter) => texts(meter, "name", "now", "reset", "share")),
    };
  } catch {
    return null;
  }
}
