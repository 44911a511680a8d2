"""Pearson's test of observed counts against exact probabilities."""

import math
from collections.abc import Hashable, Mapping
from statistics import NormalDist
from typing import NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)
LEAST_EXPECTED = 10  # rarer outcomes are pooled, since the chi-squared approximation fails on them


class Fit(NamedTuple):
    p_value: float  # 1 when the sample is too small to test
    degrees: int
    pooled: int  # outcomes too rare to stand alone


def z_score(confidence: float) -> float:
    """The half-width, in standard deviations, of a two-sided normal band."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """The chance of so large a statistic. For whole degrees of freedom it is a finite sum of Poisson terms."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, degrees % 2
    powers = (k + odd / 2 for k in range(degrees // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(math.fsum(terms) + odd * math.erfc(math.sqrt(half)), 1.0)


def goodness_of_fit(observed: Mapping[K, int], weights: Mapping[K, int]) -> Fit:
    """`weights` are in proportion to the exact probabilities."""
    scale = sum(observed.values()) / sum(weights.values())
    groups = sorted((weight * scale, observed.get(key, 0)) for key, weight in weights.items())
    pooled, pool = 0, (0.0, 0)
    while pooled < len(groups) and (
        groups[pooled][0] < LEAST_EXPECTED or 0 < pool[0] < LEAST_EXPECTED
    ):
        pool = pool[0] + groups[pooled][0], pool[1] + groups[pooled][1]
        pooled += 1
    groups = groups[pooled:] + ([pool] if pool[0] else [])
    degrees = len(groups) - 1
    if any(count and not weights.get(key) for key, count in observed.items()):
        return Fit(0.0, degrees, pooled)  # something happened that cannot
    statistic = sum((seen - expected) ** 2 / expected for expected, seen in groups)
    return Fit(chi_squared_tail(statistic, degrees) if degrees else 1.0, degrees, pooled)
