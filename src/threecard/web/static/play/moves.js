/** Dealing and deciding. The engine decides everything; this sends the player's choices. */
import { Refusal } from "../app/engine.js";
import { act, withRetries } from "../app/queue.js";
import { state, update } from "../app/state.js";
import { cardName } from "../lib/cards.js";
import { focus } from "../lib/dom.js";
import { credits } from "../lib/money.js";
import { readCents, takeTable } from "./seats.js";

/** @import { Engine } from "../app/queue.js" */
/** @import { RoundJson, TableJson } from "../app/replies.js" */

/** @param {RoundJson | null} round */
export const turnOf = (round) => `${round?.number} ${round?.to_act}`;

/** Whether friends share the screen, so that a seat's cards are for it alone until the showdown. @param {TableJson} table */
export const isPrivate = ({ round }) =>
  Boolean(state.options.handOver && round?.to_act && (round.hands.length > 1 || round.banker));

/** Whether the seat to act has yet to take the screen. @param {TableJson} table */
export const isCovered = (table) => isPrivate(table) && state.uncovered !== turnOf(table.round);

/** The seat shown large. @param {TableJson} table */
export const seatShown = ({ round }) => round?.to_act ?? state.seat;

/** What a screen reader hears after a move. @param {TableJson} table */
function announcement(table) {
  const { round } = table;
  if (!round) return "";
  const spoken = (/** @type {string[]} */ cards) => cards.map(cardName).join(", ");
  const acting = round.hands.find((hand) => hand.seat === round.to_act);
  if (acting && isCovered(table)) return `Pass the screen to ${acting.name}.`;
  if (acting) {
    const seen = round.dealer_groups[0] ?? spoken(round.dealer);
    return `${acting.name} has ${spoken(acting.cards)}: ${acting.description}.${seen && ` The dealer shows ${seen}.`} Fold or play?`;
  }
  const results = round.hands.map((hand) => {
    const lines = hand.lines.map(
      (line) => `${line.title} ${credits(line.net_cents, { sign: true })}, ${line.reason}.`,
    );
    return [
      `${hand.name}: ${hand.result}.`,
      ...lines,
      (state.options.coach && hand.mistake) || "",
    ].join(" ");
  });
  const board = round.board.length ? ` The board was ${spoken(round.board)}.` : "";
  return `${results.join(" ")} The dealer had ${spoken(round.dealer)}.${board}`;
}

/** @param {TableJson} table */
function show(table) {
  update(() => {
    const hands = table.round?.hands ?? [];
    if (hands.length && !hands.some((hand) => hand.seat === state.seat)) state.seat = hands[0].seat;
    takeTable(table);
    state.announcement = announcement(table);
  });
  focus(table.round?.to_act ? "deciding" : "deal");
  document.getElementById("dealer-cards")?.scrollIntoView({ block: "nearest" });
}

/** @param {TableJson} table */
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
      if (error instanceof Refusal && error.status === 409)
        show(await engine.ask("GET api/v1/table"));
      throw error;
    }
  });
}

/** What Deal sends: what each seat's fields say, and nothing in place of an amount that cannot be read. */
async function typedBets(
  /** @type {Engine} */ engine,
  /** @type {TableJson} */ { seats, banker, rules },
) {
  /** @type {Record<number, Record<string, number>>} */
  const bets = {};
  for (const { seat, name } of seats.filter((one) => one.seat !== banker)) {
    bets[seat] = {};
    for (const bet of rules.bets) {
      bets[seat][bet.name] = await readCents(engine, state.bets[seat][bet.name]).catch((error) => {
        throw new Refusal(
          { error: `${seats.length > 1 ? `${name}, ` : ""}${bet.title}: ${error.message}` },
          error.status,
        );
      });
    }
  }
  return bets;
}

/** @param {TableJson} table */
export function deal(table) {
  move(async (engine) => {
    const bets = await typedBets(engine, table);
    // The engine takes the same deal sent twice for a retry, and would not say that another window had made it.
    const now = await withRetries(() => engine.ask("GET api/v1/table"));
    if (now.next_round !== table.next_round) {
      if (state.dealing === table.next_round) return now; // it was this window's deal, and its reply was lost
      const error =
        "This table was played in another window, so nothing was dealt here. This is how it stands now.";
      throw new Refusal({ error }, 409);
    }
    const body = { round: table.next_round, bets, fingerprint: table.rules.fingerprint };
    return withRetries(() => engine.ask("POST api/v1/table/deal", body)).catch((error) => {
      if (!error.status) state.dealing = body.round;
      throw error;
    });
  });
}

/** @type {(round: RoundJson, action: string) => void} */
export const decide = ({ number, to_act }, action) =>
  move(({ ask }) =>
    withRetries(() => ask("POST api/v1/table/decision", { round: number, seat: to_act, action })),
  );
