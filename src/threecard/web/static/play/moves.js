/** Dealing and deciding. This only sends the player's choices, and the engine does the rest. */
import { Refusal } from "../app/engine.js";
import { act, withRetries } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { cardNames } from "../lib/cards.js";
import { focus } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { readCents, takeTable } from "./seats.js";

/** @import { Engine } from "../app/queue.js" */
/** @import { HandJson, RoundJson, TableJson } from "../app/replies.js" */

const PLAYED_ELSEWHERE =
  "This table was played in another window, so nothing was dealt here. This is how it stands now.";

/** @type {(round: RoundJson | null, seat: number | null) => HandJson | undefined} */
export const handOf = (round, seat) => round?.hands.find((hand) => hand.seat === seat);

/** Name the decision that a round is waiting for. @param {RoundJson | null} round */
export const turnOf = (round) => `${round?.number} ${round?.to_act}`;

/**
 * Whether friends share the screen, so that a seat's cards are for it alone until the showdown.
 * @param {TableJson} table
 */
export const isPrivate = ({ round }) =>
  Boolean(state.options.handOver && round?.to_act && (round.hands.length > 1 || round.banker));

/** Whether the seat to act has yet to take the screen. @param {TableJson} table */
export const isCovered = (table) => isPrivate(table) && state.uncovered !== turnOf(table.round);

/** The number of the seat that is shown large. @param {TableJson} table */
export const seatShown = ({ round }) => round?.to_act ?? state.seat;

/** @param {HandJson} hand */
function spokenResult({ name, result, lines, mistake }) {
  const sentences = lines.map(
    ({ title, net_cents, reason }) =>
      `${title} ${credits(net_cents, { sign: true })}, ${reason.replace(/\.$/, "")}.`,
  );
  if (mistake && state.options.coach) sentences.push(mistake);
  return `${name}: ${result}. ${sentences.join(" ")}`;
}

/** What a screen reader hears after a move. @param {TableJson} table */
function announcement(table) {
  const { round } = table;
  if (!round) return "";
  const acting = handOf(round, round.to_act);
  if (acting && isCovered(table)) return `Pass the screen to ${acting.name}.`;
  const dealer = round.dealer_groups.join("; ") || cardNames(round.dealer);
  if (acting) {
    const held = `${acting.name} has ${cardNames(acting.cards)}: ${acting.description}.`;
    return `${held}${dealer && ` The dealer shows ${dealer}.`} Fold or play?`;
  }
  const sentences = round.hands.map(spokenResult);
  if (dealer) sentences.push(`The dealer had ${dealer}.`);
  if (round.board.length) sentences.push(`The board was ${cardNames(round.board)}.`);
  return sentences.join(" ");
}

/** @param {TableJson} table */
function show(table) {
  const { round } = table;
  update(() => {
    if (round && !handOf(round, state.seat)) state.seat = round.hands[0].seat;
    takeTable(table);
    state.announcement = announcement(table);
  });
  focus(round?.to_act ? "deciding" : "deal");
  document.querySelector(".felt .hand")?.scrollIntoView({ block: "nearest" });
}

/** Show the cards of the seat to act, which now has the screen. @param {TableJson} table */
export function uncover(table) {
  state.uncovered = turnOf(table.round);
  show(table);
}

/**
 * Send one move. If the table has moved on, show it as it now is, with the refusal.
 * @param {(engine: Engine) => Promise<TableJson>} request
 */
export function move(request) {
  act("move", async (engine) => {
    try {
      show(await request(engine));
    } catch (error) {
      const isStale = error instanceof Refusal && error.status === 409;
      if (isStale) show(await engine.ask("GET api/v1/table"));
      throw error;
    }
  });
}

/**
 * Read every seat's fields as cents, by seat and bet. An amount that cannot be read is refused.
 * @param {Engine} engine
 * @param {TableJson} table
 */
async function typedBets(engine, { seats, banker, rules }) {
  /** @type {Record<number, Record<string, number>>} */
  const bets = {};
  for (const { seat, name } of seats) {
    if (seat === banker) continue;
    bets[seat] = {};
    for (const bet of rules.bets) {
      const field = seats.length > 1 ? `${name}, ${bet.title}` : bet.title;
      bets[seat][bet.name] = await readCents(engine, state.bets[seat][bet.name]).catch((error) => {
        throw new Refusal({ error: `${field}: ${error.message}` }, error.status);
      });
    }
  }
  return bets;
}

/** @param {TableJson} table */
export function deal(table) {
  move(async (engine) => {
    const bets = await typedBets(engine, table);
    // The engine takes the same deal sent twice for a retry, so it would not say that another
    // window had made it. The table is therefore looked at first.
    const now = await withRetries(() => engine.ask("GET api/v1/table"));
    if (now.next_round !== table.next_round) {
      const wasOurs = state.dealing === table.next_round;
      if (wasOurs) return now;
      throw new Refusal({ error: PLAYED_ELSEWHERE }, 409);
    }
    const body = { round: table.next_round, bets, fingerprint: table.rules.fingerprint };
    return withRetries(() => engine.ask("POST api/v1/table/deal", body)).catch((error) => {
      // With no status, the deal may have been made and only its reply lost.
      if (!error.status) state.dealing = body.round;
      throw error;
    });
  });
}

/** @type {(round: RoundJson, action: string) => void} */
export function decide({ number, to_act }, action) {
  const body = { round: number, seat: to_act, action };
  move(({ ask }) => withRetries(() => ask("POST api/v1/table/decision", body)));
}
