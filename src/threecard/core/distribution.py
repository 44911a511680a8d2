"""The distribution of a net result: integer weights, with division last."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property


@dataclass(frozen=True)
class Distribution:
    """Holds each net result in cents with its number of deals or rounds, the worst first."""

    weights: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, weights: Iterable[tuple[int, int]]) -> "Distribution":
        merged: Counter[int] = Counter()
        for net_cents, weight in weights:
            merged[net_cents] += weight
        return cls(tuple(sorted(item for item in merged.items() if item[1])))

    @cached_property
    def total(self) -> int:
        return sum(weight for _, weight in self.weights)

    @cached_property
    def sum_cents(self) -> int:
        return sum(net * weight for net, weight in self.weights)

    @property
    def mean(self) -> Fraction:
        return Fraction(self.sum_cents, self.total)

    @cached_property
    def variance(self) -> Fraction:
        squares = sum(net * net * weight for net, weight in self.weights)
        return Fraction(squares, self.total) - self.mean**2

    @property
    def deviation(self) -> float:
        return math.sqrt(self.variance)

    @property
    def hit_rate(self) -> Fraction:
        return Fraction(sum(weight for net, weight in self.weights if net > 0), self.total)

    @property
    def step_cents(self) -> int:
        """Return the largest amount that every result is a multiple of."""
        return math.gcd(*(net for net, _ in self.weights)) or 1

    def probabilities(self) -> Iterator[tuple[int, Fraction]]:
        return ((net, Fraction(weight, self.total)) for net, weight in self.weights)
