/**
 * The shapes that the server sends. `/openapi.json` describes the table's.
 *
 * @typedef {{name: string, title: string, main: boolean, min_cents: number, max_cents: number}} Bet
 * @typedef {{bet: string, title: string, metered: boolean, lines: [string, string][]}} Paytable
 * @typedef {{name: string, line: string, fingerprint: string, game: string, seat_cards: number, dealer_cards: number,
 *   qualifier_words: string, player_bank: boolean, actions: string[], bets: Bet[], paytables: Paytable[]}} Rules
 * @typedef {{bet: string, title: string, stake_cents: number, net_cents: number, reason: string,
 *   winning_cards: string[]}} Line
 * @typedef {{seat: number, name: string, cents: Record<string, number>, cards: string[], description: string | null,
 *   action: string | null, raised_cents: number, mistake: string | null, net_cents: number | null,
 *   result: string | null, lines: Line[]}} Hand
 * @typedef {{number: number, time: string, rules: string, rules_name: string, to_act: number | null, dealer: string[],
 *   dealer_description: string | null, banker: number | null, banker_name: string | null, hands: Hand[]}} Round
 * @typedef {{seat: number, name: string, balance_cents: number, rounds: number, net_cents: number,
 *   house_edge_cents: number, mistakes_cents: number, luck_cents: number}} Seat
 * @typedef {{rules: Rules, meter_cents: number, banker: number | null, bank_rotates: boolean, seats: Seat[],
 *   next_round: number, round: Round | null}} TableState
 * @typedef {{name: string, description: string, line: string, saved: boolean, player_bank: boolean}} RuleSet
 * @typedef {{bet: string, title: string, main: boolean, known: string[],
 *   lines: {line: string, title: string, pay: string}[]}} Editor
 * @typedef {Rules & {settings: Record<string, string>, editors: Editor[], exposed: number, most_exposed: number,
 *   strategies: string[]}} Setup
 */
export {};
