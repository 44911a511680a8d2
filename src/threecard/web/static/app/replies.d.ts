// Written by `make types` from the OpenAPI description. Do not edit it.

export type Replies = {
  "GET api/v1/table": TableJson;
  "PATCH api/v1/table": TableJson;
  "POST api/v1/table/deal": TableJson;
  "POST api/v1/table/decision": TableJson;
  "POST api/v1/table/restart": TableJson;
  "GET api/v1/table/advice": SeatAdvice;
  "GET api/v1/history": History;
  "GET api/v1/history.csv": unknown;
  "GET api/v1/rules": RuleSets;
  "POST api/v1/rules": RuleSets;
  "DELETE api/v1/rules": RuleSets;
  "POST api/v1/odds": Odds;
  "POST api/v1/compare": Comparison;
  "POST api/v1/hand": Advice;
  "POST api/v1/settle": Settlement;
  "POST api/v1/risk": Risk;
  "POST api/v1/luck": Luck;
  "POST ui/setup": Setup;
  "POST ui/rule-file": Setup;
  "POST ui/save": Setup;
  "POST ui/rules.toml": unknown;
  "POST ui/amount": Amount;
  "POST ui/seating": TableJson;
  "POST ui/hint": Panel;
  "POST ui/bankroll-chart": Panel;
  "POST ui/drill": Question;
  "POST ui/drill-answer": Verdict;
  "POST ui/strategy-card": Panel;
  "GET ui/table-file": unknown;
  "POST ui/table-file": TableJson;
  "POST ui/cost": CostPanel;
  "POST ui/compare": Panel;
  "POST ui/known-tables": Panel;
  "POST ui/hand": HandPanel;
  "POST ui/habits": Panel;
  "POST ui/trip": Panel;
  "POST ui/within-risk": Panel;
  "POST ui/luck": Panel;
  "POST ui/bet-starts": Starts;
  "POST ui/bet": Preview;
  "POST ui/design": Panel;
  "POST ui/report.{kind}": unknown;
  "POST ui/audit": Panel;
  "POST ui/lab": RunReport;
  "POST ui/lab-step": RunReport;
  "POST ui/trips": Panel;
  "GET ui/working": Progress;
  "GET ui/how": Panel;
};

export type TableJson = {
  rules: RulesJson;
  meter_cents: number;
  banker: number | null;
  bank_rotates: boolean;
  seats: Array<SeatJson>;
  next_round: number;
  round: RoundJson | null;
};

export type SeatAdvice = {
  cards: string;
  dealer: string;
  suits_assumed: boolean;
  category: string;
  best_action: string;
  actions: Record<string, ActionValue>;
  showdown: Showdown;
};

export type History = {
  rounds: Array<RoundJson>;
};

export type RuleSets = {
  rule_sets: Array<RuleSet>;
};

export type Odds = {
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
  rules: string;
  cents: Record<string, number>;
  strategy: string;
  strategy_words: string;
  strategy_chart: Array<Record<string, string>>;
  strategy_chart_text: string;
  strategy_chart_house_edge: string | null;
  leaks: Array<Record<string, string | number>>;
  deals: number;
  bets: Record<string, BetOdds>;
  round: RoundOdds;
};

export type Comparison = {
  tables: Array<ComparedTable>;
  best: number;
};

export type Advice = {
  cards: string;
  dealer: string;
  suits_assumed: boolean;
  category: string;
  best_action: string;
  actions: Record<string, ActionValue>;
  showdown: Showdown;
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
};

export type Settlement = {
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
  net_cents: number;
  lines: Array<Line>;
};

export type Risk = {
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
  rules: string;
  cents: Record<string, number>;
  strategy: string;
  bankroll_cents: number;
  rounds: number;
  goal_cents: number | null;
  bust: number;
  ahead: number;
  reached_goal: number;
  mean_final_cents: number;
  percentiles: Record<string, number>;
  multiple?: number | null;
};

export type Luck = {
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
  rounds: number;
  net_cents: number;
  at_least: number;
  at_most: number;
  mean_cents: string;
};

export type Setup = {
  name: string;
  line: string;
  fingerprint: string;
  game: string;
  seat_cards: number;
  dealer_cards: number;
  qualifier_words: string;
  player_bank: boolean;
  actions: Array<string>;
  bets: Array<BetJson>;
  paytables: Array<PaytableJson>;
  tied_bets: Array<string>;
  house_words: string;
  least_cents: number;
  set: string;
  settings: Record<string, string>;
  editors: Array<Editor>;
  rankings: Array<string>;
  exposed: number;
  most_exposed: number;
  strategies: Array<string>;
  notes: Array<string>;
};

export type Amount = {
  cents: number;
};

export type Panel = {
  html: string;
};

export type Question = {
  cards: Array<string>;
  dealer: Array<string>;
  dealer_group: string | null;
  actions: Array<string>;
};

export type Verdict = {
  html: string;
  right: boolean;
};

export type CostPanel = {
  html: string;
  details: string;
};

export type HandPanel = {
  html: string;
  cards: Array<string>;
  dealer: Array<string>;
};

export type Starts = {
  examples: Array<WrittenBet>;
  offered: Array<WrittenBet>;
};

export type Preview = {
  name: string;
  rules: string;
  lead: string;
  html: string;
  chances: Array<string>;
};

export type RunReport = {
  run: string;
  seed: string;
  share: number;
  status: string;
  figure: Record<string, unknown> | null;
  lead: string | null;
  html: string | null;
};

export type Progress = {
  task: string;
  share: number | null;
};

export type RulesJson = {
  name: string;
  line: string;
  fingerprint: string;
  game: string;
  seat_cards: number;
  dealer_cards: number;
  qualifier_words: string;
  player_bank: boolean;
  actions: Array<string>;
  bets: Array<BetJson>;
  paytables: Array<PaytableJson>;
  tied_bets: Array<string>;
  house_words: string;
  least_cents: number;
};

export type SeatJson = {
  seat: number;
  name: string;
  balance_cents: number;
  rounds: number;
  net_cents: number;
  house_edge_cents: number;
  mistakes_cents: number;
  luck_cents: number;
};

export type RoundJson = {
  number: number;
  time: string;
  rules: string;
  rules_name: string;
  to_act: number | null;
  dealer: Array<string>;
  dealer_group: string | null;
  dealer_description: string | null;
  sitting: number;
  banker: number | null;
  banker_name: string | null;
  banker_net_cents: number | null;
  hands: Array<HandJson>;
};

export type ActionValue = {
  mean_cents: string;
};

export type Showdown = {
  no_qualify: number;
  win: number;
  tie: number;
  loss: number;
};

export type RuleSet = {
  name: string;
  description: string;
  line: string;
  saved: boolean;
  player_bank: boolean;
};

export type BetOdds = {
  stake_cents: number;
  house_edge: string;
  element_of_risk: string;
  hit_rate: string;
  variance: string;
  standard_deviation: number;
  play_rate?: string | null;
  break_even_meter_cents?: number | null;
  envy_mean_cents?: string | null;
  outcomes: Array<Outcome>;
};

export type RoundOdds = {
  mean_cents: string;
  variance: string;
  hit_rate: string;
  forfeit_cost_cents: string;
  distribution: Array<Chance>;
};

export type ComparedTable = {
  rules: string;
  cents: Record<string, number>;
  mean_cents: string;
  house_edge: string;
};

export type Line = {
  bet: string;
  stake_cents: number;
  net_cents: number;
  reason: string;
};

export type BetJson = {
  name: string;
  title: string;
  main: boolean;
  min_cents: number;
  max_cents: number;
};

export type PaytableJson = {
  bet: string;
  title: string;
  metered: boolean;
  lines: Array<[string, string]>;
};

export type Editor = {
  bet: string;
  title: string;
  main: boolean;
  pays: string;
  known: Array<string>;
  lines: Array<EditorLine>;
};

export type WrittenBet = {
  name: string;
  title: string;
  stake: string;
  lines: Array<WrittenLine>;
};

export type HandJson = {
  seat: number;
  name: string;
  cents: Record<string, number>;
  cards: Array<string>;
  description: string | null;
  action: string | null;
  actions: Array<string>;
  prompt: string | null;
  raised_cents: number;
  mistake: string | null;
  net_cents: number | null;
  result: string | null;
  lines: Array<LineJson>;
};

export type Outcome = {
  name: string;
  combinations: number;
  probability: string;
  net: string;
  contribution: string;
};

export type Chance = {
  net_cents: number;
  probability: string;
};

export type EditorLine = {
  line: string;
  title: string;
  pay: string;
};

export type WrittenLine = {
  name: string;
  when: string;
  pays: string;
};

export type LineJson = {
  bet: string;
  title: string;
  stake_cents: number;
  net_cents: number;
  reason: string;
  winning_cards: Array<string>;
};
