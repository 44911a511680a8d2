"""Questions about a trip of many rounds."""

from dataclasses import replace
from fractions import Fraction

from threecard.analysis.trip.luck import Luck, weigh_result
from threecard.analysis.trip.risk import (
    LEAST_RISK,
    Risk,
    Trip,
    largest_stakes,
    plan_from_bankroll,
    smallest_bankroll,
)
from threecard.api.arguments import Cents, RulesLike, StrategyLike, as_rules, risk_accepted
from threecard.core.amounts import read_count, read_number, read_share, require_cents
from threecard.core.errors import AmountError, LimitError, located, quoted
from threecard.exact.pricing import round_distribution
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy

Share = float | Fraction | str | None


def _read_share(value: Share, what: str) -> Fraction | None:
    """Read the share of a loss that comes back: text such as "20%", or a number such as 0.2."""
    if value is None:
        return None
    if isinstance(value, str):
        with located(what.capitalize()):
            return read_share(value)
    share = value if isinstance(value, Fraction) else read_number(value, what=what)
    if not 0 <= share <= 1:
        raise AmountError(f"{quoted(value)} will not do for {what}. Give from 0 to 1, like 0.2.")
    return share


def risk(
    rules: RulesLike = "standard",
    *,
    rounds: int,
    bankroll_cents: int | None = None,
    max_bust: Share = None,
    goal_cents: int | None = None,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
    rebate: Share = None,
    comps: Share = None,
) -> Risk:
    """Plan a trip from a bankroll, or from the smallest that keeps within `max_bust`.

    Given both, the trip is at the largest whole multiple of the stakes that keeps within
    `max_bust`. `rebate` is the share of a losing trip's loss that comes back, and `comps` the share
    of the trip's expected loss. A risk or a share is written as 0.05 or "5%".
    """
    table = as_rules(rules)
    trip = Trip(
        rules=table,
        stakes=check_stakes(table, cents),
        strategy=read_strategy(table, strategy),
        rounds=read_count(rounds, what="the number of rounds"),
        goal_cents=None if goal_cents is None else require_cents(goal_cents, what="a goal"),
        rebate=_read_share(rebate, "the rebate"),
        comps=_read_share(comps, "the comps"),
    )
    if bankroll_cents is not None:
        bankroll_cents = require_cents(bankroll_cents, what="a bankroll")
        if max_bust is None:
            return plan_from_bankroll(trip, bankroll_cents)
    if max_bust is None:
        raise AmountError(
            "Give either a bankroll, or the most risk of going bust that you accept (max bust), "
            "or both."
        )
    accepted = risk_accepted(max_bust)
    if accepted < LEAST_RISK:
        raise LimitError(
            "The planner is exact to 1 in 100 million. Ask for a risk of at least 0.000001%."
        )
    if bankroll_cents is None:
        return smallest_bankroll(trip, accepted)
    return largest_stakes(trip, bankroll_cents, accepted)


def luck(
    rules: RulesLike = "standard",
    *,
    rounds: int,
    net_cents: int,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
) -> Luck:
    """Find the chances of doing at least and at most as well as `net_cents`, with any bankroll."""
    table = as_rules(rules)
    rounds = read_count(rounds, what="the number of rounds")
    net_cents = require_cents(net_cents, what="a net", signed=True)
    net = round_distribution(table, check_stakes(table, cents), read_strategy(table, strategy))
    return replace(weigh_result([(net, rounds)], net_cents), rules=table)
