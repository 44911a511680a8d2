"""The JSON of the command line and the web API. Each shape is declared once: it picks its keys from a result's
attributes, and `/openapi.json` describes it. Released keys never change."""

from fractions import Fraction
from types import GenericAlias
from typing import Any, NotRequired, get_args, get_origin

from typing_extensions import TypedDict

from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import write_one_line

Exact = str  # a fraction, such as "402/5525"


def shaped(value: Any, kind: Any) -> Any:
    """`value` as JSON of that type. A key that is `NotRequired` is left out where the result has nothing for it."""
    if value is None or isinstance(value, bool | int | float) or kind is str:
        return (
            write_one_line(value)
            if isinstance(value, Rules)
            else str(value)
            if isinstance(value, Fraction)
            else value
        )
    origin, parts = get_origin(kind), get_args(kind)
    if origin is list:
        return [shaped(item, parts[0]) for item in value]
    if origin is dict:
        return {str(key): shaped(item, parts[1]) for key, item in value.items()}
    if origin:  # it is optional
        return shaped(value, parts[0])
    keys = (key for key in kind.__annotations__ if key not in Reading.__annotations__)
    found = {key: shaped(getattr(value, key), kind.__annotations__[key]) for key in keys}
    return {
        key: item
        for key, item in found.items()
        if item is not None or key in kind.__required_keys__
    }


class Reading(TypedDict):
    paytables_read: dict[str, dict[str, str]]  # pays, by bet and line
    warnings: list[str]


class _Setting(Reading):
    rules: str  # on one line, as requests take them
    cents: dict[str, int]
    strategy: str


class Outcome(TypedDict):
    name: str
    combinations: int
    probability: Exact
    net: Exact
    contribution: Exact


class MeterRun(TypedDict):
    """Null for a meter that no line pays from."""

    average_cents: Exact | None
    rounds_between: Exact | None


class LongRun(TypedDict):
    """For one seat, with envy apart."""

    house_edge: Exact
    meters: dict[str, MeterRun]


class BetOdds(TypedDict):
    """One bet made alone, per unit staked. Only the Ante has `play_rate`, and only a progressive the keys after it."""

    stake_cents: int
    house_edge: Exact
    element_of_risk: Exact
    hit_rate: Exact
    variance: Exact
    standard_deviation: float
    outcomes: list[Outcome]
    play_rate: NotRequired[Exact]
    envy_mean_cents: NotRequired[Exact]
    break_even_meter_cents: int | None
    long_run: NotRequired[LongRun]


class Chance(TypedDict):
    net_cents: int
    probability: Exact


class RoundOdds(TypedDict):
    """All the stakes together."""

    mean_cents: Exact
    variance: Exact
    hit_rate: Exact
    forfeit_cost_cents: Exact
    distribution: list[Chance]


class ChartRow(TypedDict):
    dealer_shows: str
    hand: str
    action: str
    when: str


class Leak(TypedDict):
    hand: str
    dealer_shows: str
    action: str
    best_action: str
    cost_cents: float


class Odds(_Setting):
    strategy_words: str
    strategy_chart: list[ChartRow]
    strategy_chart_text: str
    strategy_chart_house_edge: Exact | None
    leaks: list[Leak]
    deals: int
    bets: dict[str, BetOdds]
    round: RoundOdds


class ComparedTable(TypedDict):
    rules: str
    cents: dict[str, int]
    mean_cents: Exact
    house_edge: Exact


class Comparison(TypedDict):
    """`best` is an index into `tables`."""

    tables: list[ComparedTable]
    best: int


class ActionValue(TypedDict):
    mean_cents: Exact


class Showdown(TypedDict):
    """Counts of the dealer's possible hands."""

    no_qualify: int
    win: int
    tie: int
    loss: int


class SeatAdvice(TypedDict):
    cards: str
    dealer: str
    suits_assumed: bool
    category: str
    best_action: str
    mean_cents: Exact
    actions: dict[str, ActionValue]
    showdown: Showdown


class Advice(Reading, SeatAdvice):
    pass


class Line(TypedDict):
    bet: str
    stake_cents: int
    net_cents: int
    reason: str


class SeatSettlement(TypedDict):
    net_cents: int
    lines: list[Line]


class Settlement(Reading, SeatSettlement):
    pass


class Risk(_Setting):
    """`percentiles` are of the final bankroll. Given a bankroll and `max_bust`, `multiple` is `cents` over those
    asked."""

    bankroll_cents: int
    rounds: int
    goal_cents: int | None
    bust: float
    ahead: float
    reached_goal: float
    mean_final_cents: float
    percentiles: dict[str, int]
    multiple: NotRequired[int]


class Luck(Reading):
    rounds: int
    net_cents: int
    at_least: float
    at_most: float
    mean_cents: Exact


class BankRound(TypedDict):
    """One round of the table. Null where the seats are tied together so that it cannot be counted."""

    mean_cents: Exact | None
    variance: Exact | None


class DealtTables(TypedDict):
    rounds: int
    seed: int
    mean_cents: float
    sd_cents: float
    standard_error_cents: float


class UnseenPrize(TypedDict):
    net_cents: int
    probability: float


class StandardErrors(TypedDict):
    percentiles: dict[str, float]
    losing: float
    bust: float | None
    bank_to_bring_cents: float
    at_most: float | None
    at_least: float | None


class House(Reading):
    """From the bank's side. The keys after `rounds` are for the period, and are estimates unless `errors` is null."""

    rules: str
    seats: list[dict[str, int]]
    strategy: str
    exact: BankRound
    dealt: DealtTables
    exposure_cents: int
    unseen_prizes: list[UnseenPrize]
    rounds: int
    percentiles: dict[str, int]
    losing: float
    max_bust: float
    bank_to_bring_cents: int
    bank_cents: int
    bust: float | None
    win_cents: int | None
    at_most: float | None
    at_least: float | None
    errors: StandardErrors | None


def _unserved(keys: str, **typed: object) -> Any:
    """A shape that no route describes. `keys` hold plain values."""
    return TypedDict("Unserved", dict.fromkeys(keys.split(), str) | typed)  # type: ignore[operator]


def _rows(keys: str) -> GenericAlias:
    return GenericAlias(list, _unserved(keys))


_MEANS = "mean_cents exact_mean_cents standard_error_cents"
_TOTALS = (
    "name rounds staked_cents won_cents expected_cents mistakes_cost_cents at_least at_most error"
)
_WORDS, _CENTS = list[str], dict[str, int]
TABLE_SETTLEMENT = _unserved("bank_net_cents", seats=list[SeatSettlement], meters=_CENTS)
ROUND = _unserved(
    "rules action over net_cents",
    cents=_CENTS,
    player=_WORDS,
    dealer=_WORDS,
    board=_WORDS,
    actions=_WORDS,
    lines=list[Line],
)
SIMULATION = _unserved(
    f"rules strategy rounds seed interrupted net_cents {_MEANS} fit_p_value seconds",
    cents=_CENTS,
    distribution=_rows("net_cents rounds"),
    **dict.fromkeys(("bets", "comparisons"), GenericAlias(dict, (str, _unserved(_MEANS)))),
)
TRIPS = _unserved("trips seed bust ahead reached_goal")
DESIGN = _unserved(
    "bet complete stake_cents",
    paytables=_rows("pays house_edge hit_rate standard_deviation"),
    unit_worth=dict[str, Exact],
)
AUDIT = _unserved(
    "rounds",
    findings=_rows("line kind reason due_cents paid_cents sheet"),
    causes=_rows("explanation rows"),
    **dict.fromkeys(
        ("seats", "pairings"),
        _rows("seat rounds net_cents mistakes mistakes_cost_cents at_least at_most"),
    ),
    totals=_unserved(_TOTALS),
    dealers=_rows(_TOTALS),
    tests=_rows("name p_value blind_spot"),
    notes=_WORDS,
)
