"""Tests of what was dealt against what the exact odds allow."""

import math
from collections.abc import Hashable, Mapping
from statistics import NormalDist
from typing import NamedTuple, TypeVar

import numpy as np

from threecard.core.distribution import Distribution
from threecard.lookup.hands import Array

K = TypeVar("K", bound=Hashable)
# Rarer outcomes are pooled, since the chi-squared approximation fails on them.
LEAST_EXPECTED = 10
# The exponents tried in a Chernoff bound. A larger one would overflow a float.
_EXPONENTS = np.geomspace(1e-12, 700, 400)


class Fit(NamedTuple):
    p_value: float  # 1 when the sample is too small to test
    degrees: int


def z_score(confidence: float) -> float:
    """Return the half-width, in standard deviations, of a two-sided normal band."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """Return the chance of a chi-squared statistic at least this large.

    With h = statistic / 2, it is the sum of exp(-h) h^k / k! over k = degrees/2 - 1, degrees/2 - 2
    and so on, down to 0 or 1/2. Odd degrees add erfc(sqrt(h)).

    >>> round(chi_squared_tail(3.84, 1), 3)
    0.05
    """
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    powers = (degrees / 2 - step for step in range(1, degrees // 2 + 1))
    tail = math.fsum(math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    if degrees % 2:
        tail += math.erfc(math.sqrt(half))
    return min(tail, 1.0)


def goodness_of_fit(observed: Mapping[K, int], weights: Mapping[K, int]) -> Fit:
    """Run Pearson's test. The `weights` are in proportion to the exact probabilities."""
    scale = sum(observed.values()) / sum(weights.values())
    groups = sorted((weight * scale, observed.get(key, 0)) for key, weight in weights.items())
    while len(groups) > 1 and min(groups[:2])[0] < LEAST_EXPECTED:
        expected, seen = groups.pop(1)
        groups[0] = (groups[0][0] + expected, groups[0][1] + seen)
    degrees = len(groups) - 1
    if any(count and not weights.get(key) for key, count in observed.items()):
        return Fit(0.0, degrees)  # something happened that cannot
    statistic = sum((seen - expected) ** 2 / expected for expected, seen in groups)
    return Fit(chi_squared_tail(statistic, degrees) if degrees else 1.0, degrees)


def fair_range(exact: Distribution, rounds: int, risk: float) -> tuple[float, float]:
    """Return a range that the mean of so many fair rounds leaves with a chance of at most `risk`.

    A normal band is too narrow on the side of a jackpot that is rarely dealt. This uses Chernoff's
    bound, which holds for any pays: for every t > 0, the mean passes its expectation by more than
    (log E[exp(t (X - mean))] + log(1 / p) / rounds) / t with a chance of at most p.

    >>> coin = Distribution.of([(-100, 1), (100, 1)])
    >>> [round(end, 1) for end in fair_range(coin, 10_000, 0.001)]
    [-3.9, 3.9]
    """
    mean = exact.mean
    deviations = np.array([float(net - mean) for net, _ in exact.weights])
    chances = np.array([weight / exact.total for _, weight in exact.weights])
    allowance = math.log(2 / risk) / rounds
    below = _chernoff_bound(-deviations, chances, allowance)
    above = _chernoff_bound(deviations, chances, allowance)
    return float(mean) - below, float(mean) + above


def _chernoff_bound(deviations: Array, chances: Array, allowance: float) -> float:
    # The margin keeps a run whose every round had the extreme result inside, after rounding.
    largest = float(deviations.max()) + 1e-6
    tilts = _EXPONENTS / largest
    cumulants = np.log1p(np.expm1(np.outer(tilts, deviations)) @ chances)
    return min(float(((cumulants + allowance) / tilts).min()), largest)
