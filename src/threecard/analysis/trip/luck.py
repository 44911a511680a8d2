"""How unusual a result was, with no limit on the bankroll."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from threecard.analysis.trip.lattice import Step, reach, sum_of, total_chance
from threecard.core.distribution import Distribution
from threecard.core.shown import Result
from threecard.text.rule_files.rules import Rules


@dataclass(frozen=True, repr=False)
class Luck(Result):
    rounds: int
    net_cents: int
    at_least: float
    at_most: float
    mean_cents: Fraction
    standard_deviation_cents: float
    rules: Rules | None = field(default=None, compare=False)


def weigh_result(parts: Sequence[tuple[Distribution, int]], net_cents: int) -> Luck:
    """The chances of `net_cents` over so many independent rounds of each distribution."""
    unit = math.gcd(*(net.step_cents for net, _ in parts))
    steps = sorted(((Step(net, unit), rounds) for net, rounds in parts), key=lambda part: -part[1])
    low, high = reach(steps)
    chances = sum_of(steps, low, high)

    def place(units: int) -> int:
        return min(max(units - low, 0), len(chances))

    return Luck(
        rounds=sum(rounds for _, rounds in parts),
        net_cents=net_cents,
        at_least=total_chance(chances[place(-(-net_cents // unit)) :]),
        at_most=total_chance(chances[: place(net_cents // unit + 1)]),
        mean_cents=sum((net.mean * rounds for net, rounds in parts), Fraction(0)),
        standard_deviation_cents=math.sqrt(sum(net.variance * rounds for net, rounds in parts)),
    )
