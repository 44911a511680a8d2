"""Many rounds of the bank's net, given the chances of one."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from threecard.analysis.bank.falls import EXACT_ROUNDS, fall_chances
from threecard.analysis.bank.one_round import Chances, RoundEstimate, standard_error
from threecard.analysis.trip.lattice import fft_seconds, percentile_places, reach, sum_of
from threecard.analysis.trip.risk import bust_by_bankroll
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.core.threads import in_threads
from threecard.lookup.hands import Array

_USUAL_POSITIONS = 1 << 14
_MOST_POSITIONS = 1 << 20
# Units to an ordinary round's standard deviation: enough, and the fewest that will do.
_FINE = 8
_COARSE = 3
# Rounding may blur a period's result by this share of a loss that is asked about alone.
_BLUR = 0.005
# One seat's period is walked, and so is exact, if that takes no longer than this.
_WALK_SECONDS = 2


class Grid(NamedTuple):
    """How finely a period is followed, and how far down."""

    unit_cents: int
    # Whether some nets are not whole units.
    rounded: bool
    # A round that loses more than this is taken as ruin.
    ruin_cents: float
    # No smaller loss over the period is changed by that.
    depth_cents: float


def _grid_for(
    net: Chances, rounds: int, least_chance: float, depth_cents: int, exact: bool
) -> Grid:
    """Choose a grid for chances down to `least_chance`, or for one loss of `depth_cents`.

    A jackpot that is less likely than that, and too large to be made good, is taken as ruin. That
    keeps the grid fine enough for the ordinary rounds.
    """
    net = net.among(np.argsort(net.cents))
    # How many of the period's rounds are expected to end at each net, or a worse one.
    expected = net.chances.cumsum() * rounds
    low, high = reach([(net.among(expected > least_chance / 2).step(1), rounds)])
    depth: float = max(-low, depth_cents)
    ruin = max(depth, 0) + max(high, 0) + max(net.cents[-1], 0)
    kept = net.among(net.cents >= -ruin)
    low, high = reach([(kept.step(1), 2 * rounds)])
    span = max(high, 0) - min(low, 0)
    usual = net.among(expected >= min(rounds / 10, 10)).deviation or kept.deviation
    unnoticed = depth_cents * _BLUR / math.sqrt(rounds)
    unit = min(span / _USUAL_POSITIONS, max(usual / _FINE, unnoticed))
    unit = max(unit, span / _MOST_POSITIONS)
    whole = math.gcd(*map(int, kept.cents)) or 1
    if len(kept.cents) == len(net.cents):
        depth = math.inf
    if unit <= whole or (exact and span / whole <= _MOST_POSITIONS / 4):
        return Grid(whole, False, ruin, depth)
    if unit > max(usual / _COARSE, kept.deviation / 100, unnoticed):
        raise LimitError(
            f"A period of {rounds:,} rounds is too long to follow at these stakes. Use a shorter "
            "one."
        )
    return Grid(math.ceil(unit), True, ruin, depth)


class Period:
    """The chances of the bank's result after so many rounds, and of its lowest point on the way."""

    def __init__(self, net: Chances, rounds: int, grid: Grid, *, may_walk: bool = False) -> None:
        ruinous = net.cents < -grid.ruin_cents
        self._spared = 1 - float(net.chances[ruinous].sum())
        self._unit = grid.unit_cents
        self._step = net.among(~ruinous).step(grid.unit_cents)
        self._low, self._at_most = self._after(rounds)
        walked = may_walk and rounds * fft_seconds(len(self._at_most)) < _WALK_SECONDS
        if walked:
            falls = np.concatenate([[1], bust_by_bankroll(self._step, rounds), [0]])
        else:
            falls = fall_chances(self._step, rounds)
        self._bust = 1 - self._spared**rounds * (1 - falls)
        self.is_exact = not grid.rounded and (walked or rounds <= EXACT_ROUNDS)

    def _after(self, rounds: int) -> tuple[int, Array]:
        """Return a result in units, and the chance of at most each result from that one up."""
        low, high = reach([(self._step, rounds)])
        sums = np.append(0, sum_of([(self._step, rounds)], low, high).cumsum())
        at_most = 1 - self._spared**rounds * (1 - sums)
        return low - 1, np.maximum.accumulate(at_most.clip(0, 1))

    def at_most(self, cents: int) -> float:
        place = cents // self._unit - self._low
        return float(self._at_most[min(max(place, 0), len(self._at_most) - 1)])

    def at_least(self, cents: int) -> float:
        return 1 - self.at_most(cents - 1)

    def percentiles(self, rounds: int | None = None) -> tuple[int, ...]:
        """Return each of `PERCENTILES` of the result in cents, at the end or after some rounds."""
        low, at_most = (self._low, self._at_most) if rounds is None else self._after(rounds)
        return tuple(self._unit * (low + place) for place in percentile_places(at_most))

    def bust(self, bank_cents: int) -> float:
        """Return the chance that a bank of this size is down to nothing at some point."""
        units = -(-bank_cents // self._unit)
        return float(self._bust[min(units, len(self._bust) - 1)])

    def bank_for(self, max_bust: float) -> int:
        """Return the least bank, in cents, whose chance of going bust is at most `max_bust`."""
        units = int(np.argmax(self._bust <= max_bust))
        return (units - 1) * self._unit + 1


class PeriodEstimate:
    """The period under the best estimate of a round, and the standard errors of its figures."""

    def __init__(
        self,
        net: RoundEstimate,
        rounds: int,
        least_chance: float,
        threads: int,
        depth_cents: int = 0,
    ) -> None:
        counted = not net.groups
        grid = _grid_for(net.best, rounds, least_chance, depth_cents, counted)
        self.depth_cents = grid.depth_cents
        self.best = Period(net.best, rounds, grid, may_walk=counted)
        self.is_exact = counted and self.best.is_exact
        self._blur_cents = 0 if self.best.is_exact else grid.unit_cents
        self._doubt = self.best if net.doubt is None else Period(net.doubt, rounds, grid)
        if grid.rounded:
            # The groups only show how much a figure varies, so a coarser grid does for them.
            grid = grid._replace(unit_cents=3 * grid.unit_cents)
        groups = tracked("Following the period", net.groups)
        self._groups = list(in_threads(lambda one: Period(one, rounds, grid), groups, threads))

    def error(self, figure: Callable[[Period, int], float], cents: int) -> float:
        """Return the error of a figure at `cents`: from the sample, its doubt, and the grid."""
        best = figure(self.best, cents)
        return standard_error(
            [figure(group, cents) for group in self._groups],
            figure(self._doubt, cents) - best,
            (figure(self.best, cents + self._blur_cents) - best) / 2,
        )
