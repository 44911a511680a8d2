"""What `/openapi.json` says of the replies that `present.shapes` builds. FastAPI checks each reply against these."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from threecard.present.table_view import RoundJson

Exact = Annotated[str, Field(description="An exact fraction.", examples=["402/5525"])]


class _Reply(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Reading(_Reply):
    paytables_read: dict[str, dict[str, str]] = Field(description="Pays, by bet and line.")
    warnings: list[str]


class _Setting(_Reading):
    rules: str = Field(description="On one line, as requests take them.")
    cents: dict[str, int]
    strategy: str


class Outcome(_Reply):
    name: str
    combinations: int
    probability: Exact
    net: Exact
    contribution: Exact


class BetOdds(_Reply):
    """One bet made alone, per unit staked."""

    stake_cents: int
    house_edge: Exact
    element_of_risk: Exact
    hit_rate: Exact
    variance: Exact
    standard_deviation: float
    play_rate: Exact | None = Field(None, description="The Ante only.")
    break_even_meter_cents: int | None = Field(None, description="The progressive only.")
    envy_mean_cents: Exact | None = Field(None, description="The progressive only: what each further seat adds.")
    outcomes: list[Outcome]


class Chance(_Reply):
    net_cents: int
    probability: Exact


class RoundOdds(_Reply):
    """All the stakes together."""

    mean_cents: Exact
    variance: Exact
    hit_rate: Exact
    forfeit_cost_cents: Exact
    distribution: list[Chance]


class Odds(_Setting):
    strategy_words: str
    strategy_chart: list[dict[str, str]] = Field(description="The rows of the strategy card.")
    strategy_chart_text: str = Field(description="The same chart, as `strategy` takes it.")
    strategy_chart_house_edge: Exact | None
    leaks: list[dict[str, str | float]] = Field(description="Where the strategy loses most against best play.")
    deals: int
    bets: dict[str, BetOdds]
    round: RoundOdds


class ComparedTable(_Reply):
    rules: str
    cents: dict[str, int]
    mean_cents: Exact
    house_edge: Exact


class Comparison(_Reply):
    tables: list[ComparedTable]
    best: int = Field(description="An index into `tables`.")


class ActionValue(_Reply):
    mean_cents: Exact


class Showdown(_Reply):
    """Counts of the dealer's possible hands."""

    no_qualify: int
    win: int
    tie: int
    loss: int


class SeatAdvice(_Reply):
    cards: str
    dealer: str
    suits_assumed: bool
    category: str
    best_action: str
    actions: dict[str, ActionValue]
    showdown: Showdown


class Advice(_Reading, SeatAdvice):
    pass


class Line(_Reply):
    bet: str
    stake_cents: int
    net_cents: int
    reason: str


class Settlement(_Reading):
    net_cents: int
    lines: list[Line]


class Risk(_Setting):
    bankroll_cents: int
    rounds: int
    goal_cents: int | None
    bust: float
    ahead: float
    reached_goal: float
    mean_final_cents: float
    percentiles: dict[str, int] = Field(description="Of the final bankroll, in cents.")
    multiple: int | None = Field(None, description="Given a bankroll and `max_bust`: `cents` over the stakes asked.")


class Luck(_Reading):
    rounds: int
    net_cents: int
    at_least: float
    at_most: float
    mean_cents: Exact


class History(_Reply):
    rounds: list[RoundJson]


class RuleSet(_Reply):
    name: str
    description: str
    line: str
    saved: bool
    player_bank: bool


class RuleSets(_Reply):
    rule_sets: list[RuleSet]
