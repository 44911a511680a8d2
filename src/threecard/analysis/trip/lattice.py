"""A round's net as a step on the whole numbers, and the chances of a sum of many steps."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np

from threecard.core.distribution import Distribution
from threecard.core.errors import LimitError
from threecard.core.progress import listening, tracked
from threecard.lookup.hands import Array

# A chance that may be dropped.
NEGLIGIBLE = 1e-12
# With the scratch arrays of an FFT, so many positions take under 2 GB.
MOST_POSITIONS = 1 << 24
MOST_SECONDS = 60
PERCENTILES = (5, 25, 50, 75, 95)
# The logarithm of a frequency that is too faint to matter.
_VANISHED = -45.0
# With more moves than this, an FFT is quicker than adding a shifted copy for each.
_MOST_SHIFTS = 60


def too_large(cause: str) -> LimitError:
    return LimitError(
        f"That is too much to compute exactly: {cause}. Use fewer rounds, or stakes that are "
        "multiples of a larger unit."
    )


@contextmanager
def time_limit() -> Iterator[None]:
    """Refuse the work inside once it has taken a minute. It is checked as it reports progress."""
    deadline = time.monotonic() + MOST_SECONDS

    def check(task: str, share: float | None) -> None:
        if time.monotonic() > deadline:
            raise too_large("it takes more than a minute")

    with listening(check):
        yield


class Step:
    """One round as distinct whole `moves` in rising order, and their `chances`."""

    def __init__(self, moves: Array, weights: Array) -> None:
        self.moves, places = np.unique(moves.astype(np.int64), return_inverse=True)
        self.chances = np.bincount(places, weights) / weights.sum()
        self.low = int(self.moves[0])
        self.high = int(self.moves[-1])
        self.mean = float(self.moves @ self.chances)
        self.variance = float((self.moves - self.mean) ** 2 @ self.chances)
        self.has_few_moves = len(self.moves) <= _MOST_SHIFTS
        self._spectrum = lru_cache(2)(lambda size: np.fft.rfft(self.wrapped(size)))

    @classmethod
    def of(cls, net: Distribution, unit_cents: int) -> "Step":
        """Return the step of a net, each of whose results is a multiple of `unit_cents`."""
        cents, weights = np.array(net.weights, object).T
        moves = cents // unit_cents
        if abs(moves).max() > 2**53:
            raise too_large("the largest pay is too many times the smallest")
        return cls(moves, weights.astype(float))

    def negated(self, most: int) -> "Step":
        """Return the step with its sign changed, after cutting any larger win down to `most`."""
        return Step(-np.minimum(self.moves, most), self.chances)

    def log_moments(self, rates: Array) -> Array:
        """Return the cumulant generating function, log E[exp(rate * move)], at each rate."""
        # This form is precise near 0. Where it overflows or is held up, it is still a bound.
        with np.errstate(over="ignore"):
            less_one = np.expm1(np.outer(rates, self.moves)) @ self.chances
        return np.asarray(np.log1p(np.maximum(less_one, -1 + 1e-6)).clip(max=1e200))

    def wrapped(self, size: int) -> Array:
        """Return the chance of each move modulo `size`, which is the form that an FFT takes."""
        return np.bincount((self.moves % size).astype(np.intp), self.chances, size)

    def spread(self, chances: Array) -> Array:
        """Return the `chances` of some positions one round later. The result starts `low` on."""
        size = len(chances) + self.high - self.low
        if not self.has_few_moves:
            padded = fft_size(size)
            spectrum = np.fft.rfft(chances, padded) * self._spectrum(padded)
            return np.roll(np.fft.irfft(spectrum, padded), -self.low)[:size]
        spread = np.zeros(size)
        for shift, chance in zip((self.moves - self.low).tolist(), self.chances, strict=True):
            spread[shift : shift + len(chances)] += chance * chances
        return spread


def fft_size(least: int) -> int:
    """Return a size of at least `least` that has only small prime factors."""
    power = 1 << max(least - 1, 1).bit_length()
    sizes = (power * part // 32 for part in (18, 20, 24, 27, 30, 32))
    return next(size for size in sizes if size >= least)


def fft_seconds(size: int) -> float:
    """Estimate the time of one convolution, so that work out of reach is refused at once."""
    return 3e-5 + size * math.log2(size) * 1.2e-9


def reach(
    parts: Sequence[tuple[Step, int]], chance: float = NEGLIGIBLE, *, on_the_way: bool = False
) -> tuple[int, int]:
    """Return the range that the sum of so many rounds of each step leaves with at most `chance`.

    By Chernoff's bound, P(sum >= x) <= exp(K(rate) - rate * x) for every rate above 0, where K is
    the sum's cumulant generating function. With `on_the_way`, K is held at 0 or more. The range
    then holds after every round, and not only after the last (Doob's inequality).

    >>> reach([(Step(np.array([-1, 1]), np.ones(2)), 10_000)])
    (-744, 744)
    """
    rates = np.geomspace(1e-12, 30, 120)

    def farthest(sign: int) -> int:
        moments = sum(rounds * step.log_moments(sign * rates) for step, rounds in parts)
        possible = sum(rounds * max(sign * step.low, sign * step.high) for step, rounds in parts)
        if on_the_way:
            moments = np.maximum(moments, 0)
            possible = max(possible, 0)
        bounds = (moments - math.log(chance)) / rates
        return math.ceil(min(bounds.min(), possible))

    return -farthest(-1), farthest(1)


def checkpoints(rounds: int, parts: int) -> list[int]:
    """Return the rounds that divide `rounds` into at most so many even parts, from 0 to the end."""
    return sorted({rounds * part // parts for part in range(parts + 1)})


def percentile_places(at_most: Array) -> list[int]:
    """Return where a cumulative distribution reaches each of `PERCENTILES`."""
    shares = np.array(PERCENTILES) / 100 - NEGLIGIBLE
    places: list[int] = np.searchsorted(np.maximum.accumulate(at_most), shares).tolist()
    return places


def total_chance(chances: Array) -> float:
    """Add up chances, and keep the sum between 0 and 1, which rounding can overstep."""
    return min(max(float(chances.sum()), 0.0), 1.0)


def sum_of(parts: Sequence[tuple[Step, int]], low: int, high: int) -> Array:
    """Return the chance of each total from `low` to `high`, after so many rounds of each step.

    The sum's Fourier transform is the product of transform(step) ** rounds. Frequencies are
    dropped as they fade, which makes a log of thousands of different stakes quick to weigh.

    >>> sum_of([(Step(np.array([0, 1]), np.ones(2)), 3)], 0, 3).round(9).tolist()
    [0.125, 0.375, 0.375, 0.125]
    """
    if high - low >= MOST_POSITIONS:
        raise too_large("the result could take too many different values")
    size = fft_size(high - low + 1)
    frequencies = np.arange(size // 2 + 1, dtype=np.int64)
    logs = np.zeros(len(frequencies), complex)
    for step, rounds in tracked("Weighing the result", parts):
        if len(frequencies) * len(step.moves) > size:
            own = np.log(np.fft.rfft(step.wrapped(size))[frequencies] + 1e-300)
            strong = logs.real + rounds * own.real > _VANISHED
            frequencies = frequencies[strong]
            logs = logs[strong]
            own = own[strong]
        # A high power magnifies the FFT's rounding, so a few frequencies are found directly.
        if len(frequencies) * len(step.moves) <= size:
            own = _log_transform(step, frequencies, size)
        logs += rounds * own
    spectrum = np.zeros(size // 2 + 1, complex)
    spectrum[frequencies] = np.exp(logs)
    return np.roll(np.fft.irfft(spectrum, size), -(low % size))[: high - low + 1]


def _log_transform(step: Step, frequencies: Array, size: int) -> Array:
    """Return the logarithm of the step's Fourier transform, precisely even where that is near 1."""
    turns = (np.outer(frequencies, step.moves % size) + size // 2) % size - size // 2
    less_one = np.expm1(-2j * np.pi * turns / size) @ step.chances
    squared_less_one = np.maximum(2 * less_one.real + abs(less_one) ** 2, -0.75)
    near = np.log1p(squared_less_one) / 2 + 1j * np.angle(1 + less_one)
    return np.asarray(np.where(abs(less_one) < 0.4, near, np.log(1 + less_one + 1e-300)))
