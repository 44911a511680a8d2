"""How unusual a result was, with no limit on the bankroll."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from threecard.analysis.trip.lattice import Step, reach, sum_of, time_limit, total_chance
from threecard.analysis.trip.walk import Mass
from threecard.core.distribution import Distribution
from threecard.core.shown import Result, internal
from threecard.text.rule_files.rules import Rules


@dataclass(frozen=True, repr=False)
class Luck(Result):
    """The chances of doing at least, and at most, as well as `net_cents` in so many rounds."""

    rounds: int
    net_cents: int
    at_least: float
    at_most: float
    mean_cents: Fraction
    standard_deviation_cents: float
    rules: Rules | None = internal(default=None, compare=False)


@time_limit()
def weigh_result(parts: Sequence[tuple[Distribution, int]], net_cents: int) -> Luck:
    """Weigh `net_cents` as the sum of so many independent rounds of each distribution."""
    unit = math.gcd(*(net.step_cents for net, _ in parts))
    steps = [(Step.of(net, unit), rounds) for net, rounds in parts]
    # The longest part fades the most frequencies, so it goes first.
    steps.sort(key=lambda part: -part[1])
    low, high = reach(steps)
    totals = Mass(low, sum_of(steps, low, high))
    return Luck(
        rounds=sum(rounds for _, rounds in parts),
        net_cents=net_cents,
        at_least=total_chance(totals.between(-(-net_cents // unit), math.inf).chances),
        at_most=total_chance(totals.between(-math.inf, net_cents // unit + 1).chances),
        mean_cents=Fraction(sum(net.mean * rounds for net, rounds in parts)),
        standard_deviation_cents=math.sqrt(sum(net.variance * rounds for net, rounds in parts)),
    )
