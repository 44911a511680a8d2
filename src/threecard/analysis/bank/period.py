"""Many rounds of the bank's net, given the chances of one."""

import math
import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from threecard.analysis.trip.lattice import NEGLIGIBLE, Step, fall_chances, reach, sum_of
from threecard.analysis.trip.risk import PERCENTILES, bust_by_bankroll
from threecard.core.distribution import Distribution
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.core.threads import in_threads
from threecard.lookup.hands import Array

_USUAL_STATES, _MOST_STATES = 1 << 14, 1 << 20
_FINE, _COARSE = 8, 3  # units to a standard deviation: enough, and the least that will do
_BLUR = 0.005  # rounding adds at most half of this share of a bank to the standard deviation of its period


class Chances(NamedTuple):
    """Of one round. They need not be whole numbers of deals."""

    cents: Array
    chances: Array

    @classmethod
    def of(cls, net: Distribution) -> "Chances":
        cents, weights = np.array(net.weights, float).T
        return cls(cents, weights / weights.sum())

    @property
    def mean(self) -> float:
        return float(self.cents @ self.chances / self.chances.sum())

    @property
    def deviation(self) -> float:
        return math.sqrt((self.cents - self.mean) ** 2 @ self.chances / self.chances.sum())

    def error_of_deviation(self, deals: int) -> float:
        """The standard error of a sample's. A rare, large prize makes it large."""
        fourth = (self.cents - self.mean) ** 4 @ self.chances / self.chances.sum()
        return math.sqrt(max(fourth - self.deviation**4, 0) / deals) / (2 * self.deviation or 1)

    def among(self, which: Array) -> "Chances":
        return Chances(self.cents[which], self.chances[which])

    def tilted(self, mean_cents: float) -> "Chances":
        """The nearest chances that have this mean. A sample's own would be the largest error over a long period."""
        if not self.cents.min() < mean_cents < self.cents.max():
            return self
        gaps = (self.cents - mean_cents) / self.deviation

        def at(rate: float) -> Array:
            chances = self.chances * np.exp(rate * gaps - (rate * gaps).max())
            return np.asarray(chances / chances.sum())

        low, high = -8.0, 8.0
        for _ in range(50):
            rate = (low + high) / 2
            low, high = (low, rate) if at(rate) @ gaps > 0 else (rate, high)
        return Chances(self.cents, at(low))

    def step(self, unit_cents: int) -> Step:
        """A net between two units is split between them, which keeps the mean."""
        below, share = np.divmod(self.cents / unit_cents, 1)
        weights = np.concatenate([self.chances * (1 - share), self.chances * share]) * 2.0**70
        moves = np.concatenate([below, below + 1])
        return Step(
            Distribution.of(zip(map(int, moves.tolist()), map(int, weights.tolist()), strict=True)),
            1,
        )


class Grid(NamedTuple):
    """How finely, and how far down, a period is followed."""

    unit_cents: int
    rounded: bool  # whether some nets are not whole units
    ruin_cents: float  # a loss in one round beyond this is not made good within the period, whatever is asked


def _coarser(grid: Grid) -> Grid:
    """Fine enough to show how much an answer varies between samples."""
    return grid._replace(unit_cents=grid.unit_cents * (3 if grid.rounded else 1))


def grid_for(
    net: Chances,
    rounds: int,
    *,
    least_chance: float,
    deepest_cents: int,
    exact: bool,
    deepest_only: bool = False,
) -> Grid:
    """One that can answer for chances down to `least_chance`, and for losses down to `deepest_cents`.

    If it is for the `deepest_only`, it may blur the period's result by a small part of that.
    """
    order = np.argsort(net.cents)
    expected = np.empty(len(order))
    expected[order] = (
        net.chances[order].cumsum() * rounds
    )  # [net]: how often it, or a worse one, comes
    low, high = reach([(net.among(expected > least_chance / 2).step(1), rounds)])
    ruin = max(-low, deepest_cents, 0) + max(high, 0) + max(net.cents.max(), 0)
    kept = net.among(net.cents >= -ruin)
    low, high = reach([(kept.step(1), 2 * rounds)])
    span, whole = max(high, 0) - min(low, 0), math.gcd(*map(int, kept.cents)) or 1
    usual = net.among(expected >= min(rounds / 10, 10)).deviation or kept.deviation
    unnoticed = deepest_only * deepest_cents * _BLUR / math.sqrt(rounds)
    unit = max(min(span / _USUAL_STATES, max(usual / _FINE, unnoticed)), span / _MOST_STATES)
    if unit <= whole or (exact and span / whole <= _MOST_STATES / 4):
        return Grid(whole, False, ruin)
    if unit > max(usual / _COARSE, kept.deviation / 100, unnoticed):
        raise LimitError(
            f"A period of {rounds:,} rounds is too long to follow at these stakes. Use a shorter one."
        )
    return Grid(math.ceil(unit), True, ruin)


class Period:
    """Walked round by round if that takes under `seconds`. Then, on a grid that rounds nothing, it is exact."""

    def __init__(self, net: Chances, rounds: int, grid: Grid, *, seconds: float = 0.05) -> None:
        self.rounds, self._unit = rounds, grid.unit_cents
        self._deepest = grid.ruin_cents
        self._ruinous = float(net.chances[net.cents < -grid.ruin_cents].sum())
        self._step = net.among(net.cents >= -grid.ruin_cents).step(grid.unit_cents)
        self._low, self._at_most = self._after(rounds)
        spared = (1 - self._ruinous) ** rounds
        walked = rounds * self._step.seconds(len(self._at_most)) < seconds
        falls = (
            np.array([1, *bust_by_bankroll(self._step, rounds, None), 0])
            if walked
            else fall_chances(self._step, rounds)
        )
        self._bust, self.exact = 1 - spared * (1 - falls), walked and not grid.rounded

    def _after(self, rounds: int) -> tuple[int, Array]:
        """A result in units, and the chance of each from there on or less."""
        (low, high), spared = reach([(self._step, rounds)]), (1 - self._ruinous) ** rounds
        sums = np.append(0, sum_of([(self._step, rounds)], low, high).cumsum())
        return low - 1, np.maximum.accumulate(np.clip(1 - spared * (1 - sums), 0, 1))

    def at_most(self, cents: int) -> float:
        return float(
            self._at_most[min(max(cents // self._unit - self._low, 0), len(self._at_most) - 1)]
        )

    def at_least(self, cents: int) -> float:
        return 1 - self.at_most(cents - 1)

    def percentiles(self, rounds: int | None = None) -> tuple[int, ...]:
        """Of the result by then, in cents, for each of PERCENTILES."""
        low, at_most = (self._low, self._at_most) if rounds is None else self._after(rounds)
        return tuple(
            self._unit * (low + int(at))
            for at in np.searchsorted(at_most, np.array(PERCENTILES) / 100 - NEGLIGIBLE)
        )

    def follows(self, bank_cents: int) -> bool:
        """Whether every loss that the grid takes for ruin would ruin that bank."""
        return not self._ruinous or bank_cents <= self._deepest

    def bust(self, bank_cents: int) -> float:
        """The chance that a bank of that size is down to nothing after some round."""
        return float(self._bust[min(-(-bank_cents // self._unit), len(self._bust) - 1)])

    def bank_for(self, max_bust: float) -> int:
        return (int(np.argmax(self._bust <= max_bust)) - 1) * self._unit + 1


class Followed:
    """A period under the first of `nets`. Any others are from separate parts of its sample, and give the errors."""

    def __init__(self, nets: Sequence[Chances], rounds: int, grid: Grid, threads: int) -> None:
        self.whole = Period(nets[0], rounds, grid, seconds=2 if len(nets) == 1 else 0.3)
        parts = tracked("Following the period", nets[1:])
        self._parts = list(
            in_threads(lambda net: Period(net, rounds, _coarser(grid)), parts, min(threads, 2))
        )
        self._blur = grid.unit_cents * (not self.whole.exact)
        self.exact = self.whole.exact and not self._parts

    def error(self, figure: Callable[[Period, int], float], cents: int) -> float:
        """From the spread of the parts, and what one unit of the grid changes."""
        found = [figure(part, cents) for part in self._parts]
        spread = statistics.stdev(found) / math.sqrt(len(found)) if found else 0
        return math.hypot(
            spread, (figure(self.whole, cents + self._blur) - figure(self.whole, cents)) / 2
        )
