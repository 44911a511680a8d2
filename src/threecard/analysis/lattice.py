"""A round's net as a step on a line of whole numbers, and how far many such steps can go."""

import math
import time
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from threecard.core.distribution import Distribution
from threecard.core.errors import LimitError
from threecard.core.progress import reporting
from threecard.lookup.hands import Array

NEGLIGIBLE = 1e-12  # a chance that may be dropped
MOST_STATES = 1 << 24  # with an FFT's scratch arrays, under 2 GB
MOST_SECONDS = 60.0
_STATES_AT_ONCE = 15_000  # few enough to stay in the cache through all the moves


def too_large(cause: str) -> LimitError:
    return LimitError(
        f"That is too much to compute exactly: {cause}. Use fewer rounds, or stakes that are multiples of a "
        "larger unit."
    )


class Budget:
    """The estimates that refuse work at once are rough, so work that overruns is also refused as it goes."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + MOST_SECONDS

    def rounds(self, task: str, steps: range, total: int) -> Iterator[int]:
        with reporting(task) as report:
            for step in steps:
                if time.monotonic() > self._deadline:
                    raise too_large("it takes more than a minute")
                report(step / total if steps.step > 0 else 1 - step / total)
                yield step


class Step:
    """One round, in units of `unit_cents`."""

    def __init__(self, net: Distribution, unit_cents: int | None = None) -> None:
        self.unit_cents = unit_cents or net.step_cents
        self.low, self.high = net.weights[0][0] // self.unit_cents, net.weights[-1][0] // self.unit_cents
        if max(-self.low, self.high) > 2**53:
            raise too_large("the largest pay is too many times the smallest")
        self.moves = np.array([cents // self.unit_cents for cents, _ in net.weights], np.int64)
        self.chances = np.array([weight / net.total for _, weight in net.weights])
        self.variance = float(net.variance / self.unit_cents**2)

    def log_moments(self, rates: Array) -> Array:
        """log E[exp(rate * step)] for each rate."""
        powers = rates[:, None] * self.moves
        top = np.maximum(powers.max(axis=1), 0)
        with np.errstate(over="ignore"):
            small = np.log1p(np.maximum(np.expm1(powers) @ self.chances, -1 + 1e-16))  # exact near 0
        large: Array = top + np.log(np.exp(powers - top[:, None]) @ self.chances + 1e-300)
        return np.where(top < 30, small, large)

    def spread(self, mass: Array) -> Array:
        """`mass` after one more round. The result starts `low` further along."""
        method = min(self._costs(len(mass)), key=lambda cost: cost[0])[1]
        size = len(mass) + self.high - self.low
        if method == "dense":
            return np.convolve(mass, self._dense)
        if method == "fft":
            padded = fft_size(size)
            return np.fft.irfft(np.fft.rfft(mass, padded) * _spectrum(self, padded), padded)[:size]
        spread, moves = np.zeros(size), list(zip((self.moves - self.low).tolist(), self.chances.tolist(), strict=True))
        for start in range(0, len(mass), _STATES_AT_ONCE):
            part = mass[start : start + _STATES_AT_ONCE]
            for move, chance in moves:
                spread[start + move : start + move + len(part)] += chance * part
        return spread

    def seconds(self, states: int) -> float:
        """A rough cost of `spread` and its bookkeeping, used only to refuse what would take too long."""
        return min(self._costs(states))[0] + 1.5e-5 + 4e-9 * (states + self.high - self.low)

    def _costs(self, states: int) -> list[tuple[float, str]]:
        span = self.high - self.low + 1
        size = states + span
        return [
            (size * 1e-8 + states * span * 1e-10, "dense"),
            (2e-5 + size * math.log2(size) * (1.2e-9 if size < 1 << 18 else 2.5e-9), "fft"),
            (len(self.moves) * (1.5e-6 + states * (4e-10 if states < 1 << 16 else 1.2e-9)), "shifts"),
        ]

    @cached_property
    def _dense(self) -> Array:
        return np.bincount((self.moves - self.low).astype(np.intp), self.chances)


@lru_cache(maxsize=2)
def _spectrum(step: Step, size: int) -> Array:
    return np.fft.rfft(step._dense, size)


def fft_size(least: int) -> int:
    power = 1 << max(least - 1, 1).bit_length()
    return next(size for size in (power * 5 // 8, power * 3 // 4, power) if size >= least)


def reach(parts: Sequence[tuple[Step, int]]) -> tuple[int, int]:
    """The range that the sum of so many of each step leaves with only a negligible chance, by Chernoff's bound."""
    rates = np.geomspace(1e-12, 30, 120)
    ends = []
    for sign in (-1, 1):
        moments = sum(rounds * step.log_moments(sign * rates) for step, rounds in parts)
        ends.append(sign * math.ceil(((moments - math.log(NEGLIGIBLE)) / rates).min()))
    return max(ends[0], sum(step.low * n for step, n in parts)), min(ends[1], sum(step.high * n for step, n in parts))


def total_chance(mass: Array) -> float:
    """Kept between 0 and 1, which rounding can overstep."""
    return min(max(float(mass.sum()), 0.0), 1.0)


def checkpoints(rounds: int, most: int = 60) -> list[int]:
    """Up to `most` evenly spaced rounds after 0, ending on the last."""
    return sorted({rounds * at // most for at in range(most + 1)})
