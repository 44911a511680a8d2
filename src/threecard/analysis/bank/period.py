"""Many rounds of the bank's net, given the chances of one."""

import cmath
import math
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from threecard.analysis.bank.one_round import Chances, RoundEstimate, standard_error
from threecard.analysis.trip.lattice import (
    PERCENTILES,
    Step,
    fft_seconds,
    fft_size,
    percentile_places,
    reach,
    sum_of,
)
from threecard.analysis.trip.risk import bust_by_bankroll
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.core.threads import in_threads
from threecard.lookup.hands import Array

LEAST_PERCENTILE = PERCENTILES[0] / 100
_USUAL_POSITIONS = 1 << 14
_MOST_POSITIONS = 1 << 20
_MOST_COARSE_POSITIONS = 1 << 15
# Units to an ordinary round's standard deviation: enough, and the fewest that will do.
_FINE = 8
_COARSE = 3
# On a deep grid, rounding may blur the period's result by this share of the depth.
_BLUR = 0.005
# One seat's period is walked, and so is exact, if that takes no longer than this.
_WALK_SECONDS = 2
_EULER_TERMS = 14
# With no more rounds than this the sum is taken whole, and so is exact.
EXACT_ROUNDS = 2 * _EULER_TERMS
# The weight with which a walk three times as long leaks into the answer.
_ALIASED = 1e-9


class Grid(NamedTuple):
    """How finely a period is followed, and how far down."""

    unit_cents: int
    # The unit for the groups of the sample, which only show how much a figure varies.
    coarse_cents: int
    # How far rounding to units may move a result. It is 0 if every net is a whole number of them.
    blur_cents: int
    # A round that loses more than this is taken as ruin.
    ruin_cents: float
    # That changes the chance of no loss over the period up to this one.
    depth_cents: int


def _grid_for(
    net: Chances, rounds: int, least_chance: float, depth_cents: int, exact: bool
) -> Grid:
    """Choose a grid for chances down to `least_chance`, and for losses down to `depth_cents`.

    A jackpot that is less likely, and too large to be made good, is taken as ruin. That keeps the
    grid fine enough for ordinary rounds. A grid that must go deeper than the percentiles need may
    be coarser, in proportion to its depth.
    """
    net = net.among(np.argsort(net.cents))
    # How many of the period's rounds are expected to end at each net, or a worse one.
    expected = net.chances.cumsum() * rounds
    likely = [(net.among(expected > 0.9 * least_chance).step(1), rounds)]
    depth = max(-reach(likely, 0.1 * least_chance, on_the_way=True)[0], depth_cents)
    made_good = reach(likely, on_the_way=True)[1] + max(net.cents[-1], 0)
    ruin = depth + made_good
    kept = net.among(net.cents >= -ruin)
    valid_depth = int(-net.cents[net.cents < -ruin].max(initial=-(2**62)) - made_good)
    low, high = reach([(kept.step(1), 2 * rounds)], on_the_way=True)
    span = high - low
    usual = net.among(expected >= min(rounds / 10, 10)).deviation or kept.deviation
    is_deep = depth_cents or least_chance < LEAST_PERCENTILE
    unnoticed = depth * _BLUR / math.sqrt(rounds) if is_deep else 0
    unit = min(span / _USUAL_POSITIONS, max(usual / _FINE, unnoticed))
    unit = max(unit, span / _MOST_POSITIONS)
    whole = math.gcd(*map(int, kept.cents)) or 1
    if unit <= whole or (exact and span / whole <= _MOST_POSITIONS / 4):
        return Grid(whole, whole, 0, ruin, valid_depth)
    if unit > max(usual / _COARSE, kept.deviation / 100, unnoticed):
        raise LimitError(
            f"A period of {rounds:,} rounds is too long to follow at these stakes. Use a shorter "
            "one."
        )
    # Rounding adds unit**2 / 6 to a round's variance, which is felt some 3 deviations out.
    blur = unit + 3 * math.sqrt(rounds) * (math.hypot(usual, unit / math.sqrt(6)) - usual)
    coarse = max(3 * unit, span / _MOST_COARSE_POSITIONS)
    return Grid(math.ceil(unit), math.ceil(coarse), math.ceil(blur), ruin, valid_depth)


def fall_chances(step: Step, rounds: int) -> Array:
    """Return, for each depth, the chance that the sum is that far below zero after some round.

    By Spitzer's identity, the lowest point after n rounds has a Fourier transform, at w, that is
    the coefficient of z**n in

        exp(L(1) - L(w)) / (1 - z),

    where L(w) is the part of log(1 - z * transform(step)(w)) that lies below zero. The coefficient
    is an alternating sum over values of z on a circle, and Euler's averaging ends that sum early.

    It saves 10 s or more over the planner's walk on a month of a whole table.

    The averaging smooths over neighbouring rounds. Over 60 rounds that costs about 3e-7 for a step
    with four results, and 4e-3 for one with two.

    >>> fall_chances(Step(np.array([-1, 1]), np.ones(2)), 3)[:4].round(6).tolist()
    [1.0, 0.625, 0.25, 0.125]
    """

    def has_risen_for_good(moment: int) -> bool:
        return reach([(step, moment)])[0] > 0

    if has_risen_for_good(rounds):
        rounds = 1 + bisect_left(range(1, rounds), True, key=has_risen_for_good)
    low, high = reach([(step, 2 * rounds)], on_the_way=True)
    depth = -low
    size = fft_size(depth + high + 2)
    transform = np.fft.fft(step.wrapped(size)).conj()
    weights = _term_weights(step, rounds)
    radius = _ALIASED ** (0.5 / rounds)
    total = np.zeros(size, complex)
    for term in tracked("Following the bank", range(len(weights))):
        z = radius * cmath.exp(1j * math.pi * term / rounds)
        below = np.fft.ifft(np.log(1 - z * transform))[: depth + 1]
        below[0] = 0
        generated = np.exp(below.sum() - np.fft.fft(below, size)) / (1 - z)
        total += (-1) ** term * weights[term] * generated
    lowest = np.fft.ifft(total).real[: depth + 1] / (rounds * radius**rounds)
    as_deep = np.append(lowest[::-1].cumsum()[::-1], 0)
    return np.minimum.accumulate(as_deep.clip(0, 1))


def _term_weights(step: Step, rounds: int) -> Array:
    """Weigh the terms of the alternating sum. A strong drift needs more before the averaging."""
    drift = abs(step.mean) * math.sqrt(rounds / step.variance) if step.variance else rounds
    plain = _EULER_TERMS + 2 * math.ceil(drift)
    if rounds <= plain + _EULER_TERMS:
        return np.concatenate([[0.5], np.ones(rounds - 1), [0.5]])
    binomial = np.array([math.comb(_EULER_TERMS, k) for k in range(_EULER_TERMS + 1)])
    return np.concatenate([[0.5], np.ones(plain - 1), binomial.cumsum()[::-1] / binomial.sum()])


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
        self.is_exact = not grid.blur_cents and (walked or rounds <= EXACT_ROUNDS)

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
        threads: int,
        least_chance: float = LEAST_PERCENTILE,
        depth_cents: int = 0,
    ) -> None:
        counted = not net.groups
        grid = _grid_for(net.best, rounds, least_chance, depth_cents, counted)
        self.depth_cents = grid.depth_cents
        self.best = Period(net.best, rounds, grid, may_walk=counted)
        self.is_exact = counted and self.best.is_exact
        self._blur_cents = 0 if self.best.is_exact else max(grid.blur_cents, grid.unit_cents)
        follow = partial(Period, rounds=rounds, grid=grid._replace(unit_cents=grid.coarse_cents))
        self._groups = list(
            in_threads(follow, tracked("Following the period", net.groups), threads)
        )
        self._doubt = [] if counted else [follow(net.best), follow(net.doubt)]

    def error(self, figure: Callable[[Period, int], float], cents: int) -> float:
        """Return the error of a figure at `cents`: from the sample, its doubt, and the grid."""
        return standard_error(
            [figure(group, cents) for group in self._groups],
            *np.diff([figure(period, cents) for period in self._doubt]),
            (figure(self.best, cents + self._blur_cents) - figure(self.best, cents)) / 2,
        )
