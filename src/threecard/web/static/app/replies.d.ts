// Written by `make types` from the OpenAPI description. Do not edit it.

export type Replies = {
  "GET api/v1/table": TableJson;
  "PATCH api/v1/table": TableJson;
  "POST api/v1/table/deal": TableJson;
  "POST api/v1/table/decision": TableJson;
  "POST api/v1/table/restart": TableJson;
  "POST api/v1/table/top-up": TableJson;
  "GET api/v1/table/advice": Advice;
  "GET api/v1/history": History;
  "GET api/v1/history.csv": unknown;
  "GET api/v1/rules": RuleSets;
  "POST api/v1/rules": RuleSets;
  "DELETE api/v1/rules": RuleSets;
  "POST api/v1/odds": Odds;
  "POST api/v1/hand": Advice;
  "POST api/v1/settle": Settlement;
  "POST api/v1/coupon": Coupon;
  "POST api/v1/risk": Risk;
  "POST api/v1/luck": Luck;
  "POST api/v1/house": House;
  "POST api/v1/compare": Comparison;
  "POST ui/setup": Setup;
  "POST ui/rule-file": Setup;
  "POST ui/save": Record<string, string>;
  "POST ui/rules.toml": unknown;
  "GET ui/games": Array<Game>;
  "POST ui/edge": [string, string];
  "POST ui/example-bets": Array<Record<string, string>>;
  "POST ui/bet": Preview;
  "POST ui/amount": Amount;
  "POST ui/seating": TableJson;
  "POST ui/hint": Panel;
  "POST ui/bankroll-chart": Panel;
  "POST ui/drill": DrillQuestion;
  "POST ui/drill-answer": Verdict;
  "POST ui/strategy-card": Panel;
  "GET ui/table-file": unknown;
  "POST ui/table-file": Opened;
  "POST ui/cost": CostPanel;
  "POST ui/compare": Panel;
  "POST ui/known-tables": Panel;
  "POST ui/hand": HandPanel;
  "POST ui/habits": Panel;
  "POST ui/trip": Panel;
  "POST ui/within-risk": Panel;
  "POST ui/luck": Panel;
  "POST ui/coupon": Panel;
  "POST ui/house": Panel;
  "POST ui/design": Panel;
  "POST ui/report/{file}": unknown;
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
  meters: Array<MeterJson>;
  banker: number | null;
  bank_rotates: boolean;
  seats: Array<SeatJson>;
  sitting: number;
  start_cents: number;
  next_round: number;
  round: RoundJson | null;
};

export type Advice = {
  cards: string;
  dealer: string;
  seen: string;
  category: string;
  description: string;
  best_action: string;
  actions: Record<string, ActionValue>;
  showdown: Showdown;
  mean_cents: string;
  suits_assumed: boolean;
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
};

export type History = {
  rounds: Array<RoundJson>;
  top_ups: Array<TopUp>;
};

export type RuleSets = {
  rule_sets: Array<RuleSet>;
};

export type Odds = {
  rules: string;
  cents: Record<string, number>;
  deals: number;
  bets: Record<string, BetOdds>;
  round: RoundOdds;
  seen: string;
  strategy: string;
  strategy_words: string;
  strategy_chart: Array<ChartRow>;
  strategy_chart_text: string;
  strategy_chart_house_edge: string | null;
  leaks: Array<Leak>;
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
};

export type Settlement = {
  lines: Array<SettledLine>;
  net_cents: number;
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
};

export type Coupon = {
  rules: string;
  kind: string;
  face_cents: number;
  play_on_cash: boolean;
  bonus: boolean;
  bets: Record<string, CouponBet>;
  best_bet: string;
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
};

export type Risk = {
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
  rebate_cents: number;
  comps_cents: number;
  multiple?: number | null;
  max_bust?: number | null;
  cost_cents: number;
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
};

export type Luck = {
  rounds: number;
  net_cents: number;
  at_least: number;
  at_most: number;
  mean_cents: string;
  standard_deviation_cents: number;
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
};

export type House = {
  rules: string;
  seats: Array<Record<string, number>>;
  strategy: string;
  exact: BankRound;
  counted_mean_cents: string;
  dealt: Dealt;
  exposure_cents: number;
  unseen_prizes: Array<Prize>;
  rounds: number;
  percentiles: Record<string, number>;
  losing: number;
  max_bust: number;
  bank_to_bring_cents: number;
  bank_cents: number;
  bust: number;
  win_cents: number | null;
  at_most: number | null;
  at_least: number | null;
  errors: Errors | null;
  paytables_read: Record<string, Record<string, string>>;
  warnings: Array<string>;
};

export type Comparison = {
  tables: Array<ComparedTable>;
  best: number;
};

export type Setup = {
  name: string;
  title: string;
  line: string;
  fingerprint: string;
  seat_cards: number;
  dealer_cards: number;
  board_cards: number;
  has_ante: boolean;
  qualifier_words: string;
  first_words: string;
  player_bank: boolean;
  own_bet: string;
  bets: Array<BetJson>;
  paytables: Array<PaytableJson>;
  house_words: string;
  set: string;
  line_at_start: string;
  faults: Record<string, Record<string, unknown>>;
  settings: Record<string, string>;
  meters: Array<MeterJson>;
  editors: Array<Editor>;
  offered: Array<Record<string, string>>;
  written: Record<string, string>;
  withheld_words: string;
  designable: Array<string>;
  rankings: Array<string>;
  copies: Array<number>;
  most_exposed: number;
  strategies: Array<string>;
  notes: Array<string>;
};

export type Game = {
  title: string;
  description: string;
  family: string;
  line: string;
  player_bank: boolean;
  stakes: Record<string, string>;
};

export type Preview = {
  lead: string;
  html: string;
  chances: Array<string>;
};

export type Amount = {
  cents: number;
};

export type Panel = {
  html: string;
};

export type DrillQuestion = {
  cards: Array<string>;
  description: string | null;
  uncounted: Array<string>;
  wild: Array<string>;
  dealer_hand: Held;
  dealer_groups: Array<string>;
  choices: Array<ChoiceJson>;
};

export type Verdict = {
  html: string;
  right: boolean;
};

export type Opened = {
  rules: RulesJson;
  meter_cents: number;
  meters: Array<MeterJson>;
  banker: number | null;
  bank_rotates: boolean;
  seats: Array<SeatJson>;
  sitting: number;
  start_cents: number;
  next_round: number;
  round: RoundJson | null;
  kept: string;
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

export type RunReport = {
  run: string;
  seed: string;
  share: number;
  status: string;
  figure?: Record<string, unknown>;
  lead?: string;
  html?: string;
};

export type Progress = {
  task: string;
  share: number | null;
};

export type RulesJson = {
  name: string;
  title: string;
  line: string;
  fingerprint: string;
  seat_cards: number;
  dealer_cards: number;
  board_cards: number;
  has_ante: boolean;
  qualifier_words: string;
  first_words: string;
  player_bank: boolean;
  own_bet: string;
  bets: Array<BetJson>;
  paytables: Array<PaytableJson>;
  house_words: string;
};

export type MeterJson = {
  name: string;
  title: string;
  bet: string;
  cents: number;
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
  bank_fees_cents: number;
  topped_up_cents: number;
  running_low: boolean;
};

export type RoundJson = {
  number: number;
  time: string;
  rules: string;
  rules_name: string;
  rules_title: string;
  to_act: number | null;
  dealer: Array<string>;
  dealer_hand: Held;
  board: Array<string>;
  dealer_groups: Array<string>;
  seen: string;
  sitting: number;
  banker: number | null;
  banker_name: string | null;
  banker_net_cents: number | null;
  bank_fee_cents: number;
  meters: Array<MeterJson>;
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

export type TopUp = {
  before_round: number;
  sitting: number;
  name: string;
  cents: number;
};

export type RuleSet = {
  name: string;
  description: string;
  line: string;
  saved: boolean;
  player_bank: boolean;
};

export type BetOdds = {
  name: string;
  title: string;
  stake_cents: number;
  house_edge: string;
  element_of_risk: string;
  hit_rate: string;
  push_rate: string;
  variance: string;
  outcomes: Array<OutcomeOdds>;
  mean_stake: string;
  play_rate?: string | null;
  break_even_meter_cents: number | null;
  envy_mean_cents?: string | null;
  long_run?: LongRun | null;
  standard_deviation: number;
};

export type RoundOdds = {
  mean_cents: string;
  variance: string;
  hit_rate: string;
  forfeit_cost_cents: string;
  distribution: Array<Chance>;
};

export type ChartRow = {
  dealer_shows: string;
  hand: string;
  action: string;
  when: string;
};

export type Leak = {
  hand: string;
  dealer_shows: string;
  action: string;
  best_action: string;
  cost_cents: number;
};

export type SettledLine = {
  bet: string;
  stake_cents: number;
  net_cents: number;
  reason: string;
};

export type CouponBet = {
  value_cents: string;
  hit_rate: string;
  strategy_words: string;
  strategy_chart: Array<ChartRow>;
  cash_strategy_words: string;
};

export type BankRound = {
  mean_cents: string | null;
  variance: string | null;
};

export type Dealt = {
  rounds: number;
  seed: number;
  mean_cents: number;
  sd_cents: number;
  standard_error_cents: number;
  sd_error_cents: number;
};

export type Prize = {
  net_cents: number;
  probability: number;
  may_be_shared: boolean;
};

export type Errors = {
  percentiles: Record<string, number>;
  losing: number;
  bust: number;
  bank_to_bring_cents: number;
  at_most: number | null;
  at_least: number | null;
};

export type ComparedTable = {
  rules: string;
  cents: Record<string, number>;
  mean_cents: string;
  house_edge: string;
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
  tied: boolean;
  envy_words: string;
  lines: Array<[string, string]>;
};

export type Editor = {
  bet: string;
  title: string;
  main: boolean;
  pays: string;
  known: Array<string>;
  lines: Array<Record<string, string>>;
  titles: Array<string>;
};

export type Held = {
  cards: Array<string>;
  description: string | null;
  uncounted: Array<string>;
  wild: Array<string>;
};

export type ChoiceJson = {
  action: string;
  label: string;
  keys: string;
};

export type HandJson = {
  cards: Array<string>;
  description: string | null;
  uncounted: Array<string>;
  wild: Array<string>;
  seat: number;
  name: string;
  cents: Record<string, number>;
  action: string | null;
  choices: Array<ChoiceJson>;
  prompt: string | null;
  raised_cents: number;
  mistake: string | null;
  net_cents: number | null;
  result: string | null;
  lines: Array<LineJson>;
};

export type OutcomeOdds = {
  name: string;
  combinations: number;
  probability: string;
  net: string;
  contribution: string;
};

export type LongRun = {
  house_edge: string;
  meters: Record<string, MeterRun>;
};

export type Chance = {
  net_cents: number;
  probability: string;
};

export type LineJson = {
  bet: string;
  title: string;
  stake_cents: number;
  net_cents: number;
  reason: string;
  winning_cards: Array<string>;
};

export type MeterRun = {
  now_cents: number;
  average_cents: string | null;
  rounds_between: string | null;
};
