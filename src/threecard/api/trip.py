"""Questions about a trip of many rounds."""

from dataclasses import replace
from fractions import Fraction

from threecard.analysis.trip.luck import Luck, weigh_result
from threecard.analysis.trip.risk import Risk, largest_stakes, plan_trip, smallest_bankroll
from threecard.api.arguments import Cents, RulesLike, StrategyLike, as_rules, risk_accepted
from threecard.core.amounts import read_count, require_cents
from threecard.core.errors import AmountError
from threecard.exact.pricing import round_distribution
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy


def risk(
    rules: RulesLike = "standard",
    *,
    rounds: int,
    bankroll_cents: int | None = None,
    max_bust: float | Fraction | str | None = None,
    goal_cents: int | None = None,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
) -> Risk:
    """A trip's chances from a bankroll; or, given `max_bust` (0.05 or "5%"), from the smallest that will do.

    Given both, the trip is at the largest whole multiple of the stakes that keeps within `max_bust`.
    """
    table = as_rules(rules)
    stakes, chosen = check_stakes(table, cents), read_strategy(table, strategy)
    count = read_count(rounds, what="the number of rounds")
    goal = None if goal_cents is None else require_cents(goal_cents, what="a goal")
    bankroll = None if bankroll_cents is None else require_cents(bankroll_cents, what="a bankroll")
    if max_bust is None:
        if bankroll is None:
            raise AmountError(
                "Give either a bankroll, or the most risk of going bust that you accept (max bust), or both."
            )
        return plan_trip(table, stakes, chosen, bankroll, count, goal)
    allowed = risk_accepted(max_bust)
    if bankroll is not None:
        return largest_stakes(table, stakes, chosen, bankroll, allowed, count, goal)
    bankroll = smallest_bankroll(table, stakes, chosen, allowed, count, goal)
    return replace(plan_trip(table, stakes, chosen, bankroll, count, goal), max_bust=float(allowed))


def luck(
    rules: RulesLike = "standard",
    *,
    rounds: int,
    net_cents: int,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
) -> Luck:
    """The chances of doing at least and at most as well as `net_cents`, with no limit on the bankroll."""
    table = as_rules(rules)
    count, net = (
        read_count(rounds, what="the number of rounds"),
        require_cents(net_cents, what="a net", signed=True),
    )
    net_a_round = round_distribution(
        table, check_stakes(table, cents), read_strategy(table, strategy)
    )
    return replace(weigh_result([(net_a_round, count)], net), rules=table)
