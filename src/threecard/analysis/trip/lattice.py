"""A round's net as a step on a line of whole numbers, and how far many such steps can go."""

import cmath
import math
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from threecard.core.distribution import Distribution
from threecard.core.errors import LimitError
from threecard.core.progress import reporting, tracked
from threecard.lookup.hands import Array

NEGLIGIBLE = 1e-12  # a chance that may be dropped
MOST_STATES = 1 << 24  # with an FFT's scratch arrays, under 2 GB
MOST_SECONDS = 60.0
_EULER_TERMS = 14
_ALIASED = 1e-9  # the weight with which a walk three times as long leaks into the answer
_MOST_TERMS = 5e8
_VANISHED = -45.0  # the logarithm of a frequency too faint to matter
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

    def check(self, report: Callable[[float], None] | None = None, share: float = 0) -> None:
        if time.monotonic() > self._deadline:
            raise too_large("it takes more than a minute")
        if report:
            report(share)

    def rounds(self, task: str, steps: range, total: int) -> Iterator[int]:
        with reporting(task) as report:
            for step in steps:
                self.check()
                report(step / total if steps.step > 0 else 1 - step / total)
                yield step


class Step:
    """One round, in units of `unit_cents`."""

    def __init__(self, net: Distribution, unit_cents: int | None = None) -> None:
        self.unit_cents = unit_cents or net.step_cents
        self.low, self.high = (
            net.weights[0][0] // self.unit_cents,
            net.weights[-1][0] // self.unit_cents,
        )
        if max(-self.low, self.high) > 2**53:
            raise too_large("the largest pay is too many times the smallest")
        self.moves = np.array([cents // self.unit_cents for cents, _ in net.weights], np.int64)
        self.chances = np.array([weight / net.total for _, weight in net.weights])
        self.variance = float(net.variance / self.unit_cents**2)
        self._spectrum: Array = np.zeros(0, complex)  # at the size last used

    def turned(self, most: int) -> "Step":
        """With its sign turned round, to work backwards. A win that clears `most` may as well just clear it."""
        moves = zip(
            np.minimum(self.moves, most).tolist(), (self.chances * 2**60).tolist(), strict=True
        )
        return Step(Distribution.of((-move, int(weight)) for move, weight in moves), 1)

    def mirrored(self) -> "Step":
        return self.turned(self.high)

    def log_moments(self, rates: Array) -> Array:
        """log E[exp(rate * step)] for each rate."""
        powers = rates[:, None] * self.moves
        top = np.maximum(powers.max(axis=1), 0)
        with np.errstate(over="ignore"):
            small = np.log1p(
                np.maximum(np.expm1(powers) @ self.chances, -1 + 1e-16)
            )  # exact near 0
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
            if len(self._spectrum) != padded // 2 + 1:
                self._spectrum = np.fft.rfft(self._dense, padded)
            return np.fft.irfft(np.fft.rfft(mass, padded) * self._spectrum, padded)[:size]
        spread, moves = (
            np.zeros(size),
            list(zip((self.moves - self.low).tolist(), self.chances.tolist(), strict=True)),
        )
        for start in range(0, len(mass), _STATES_AT_ONCE):
            part = mass[start : start + _STATES_AT_ONCE]
            for move, chance in moves:
                spread[start + move : start + move + len(part)] += chance * part
        return spread

    def seconds(self, states: int) -> float:
        """A rough cost of `spread` and its bookkeeping, for choosing a method and refusing what is too long."""
        return min(self._costs(states))[0] + 1.5e-5 + 4e-9 * (states + self.high - self.low)

    def _costs(self, states: int) -> list[tuple[float, str]]:
        span = self.high - self.low + 1
        size = states + span
        return [
            (size * 1e-8 + states * span * 1e-10, "dense"),
            (fft_seconds(size), "fft"),
            (len(self.moves) * (1.5e-6 + states * 4e-10), "shifts"),
        ]

    @cached_property
    def _dense(self) -> Array:
        return np.bincount((self.moves - self.low).astype(np.intp), self.chances)


def fft_seconds(size: int) -> float:
    """A rough cost of a convolution."""
    return 2e-5 + size * math.log2(size) * (1.2e-9 if size < 1 << 18 else 2.5e-9)


def fft_size(least: int) -> int:
    power = 1 << max(least - 1, 1).bit_length()
    return next(
        size for size in (power * part // 32 for part in (18, 20, 24, 27, 30, 32)) if size >= least
    )


def reach(
    parts: Sequence[tuple[Step, int]], chance: float = NEGLIGIBLE, *, on_the_way: bool = False
) -> tuple[int, int]:
    """The range that the sum of so many of each step leaves with at most that chance, by Chernoff's bound.

    With `on_the_way`, it holds after every step, and not only after the last.
    """
    rates = np.geomspace(1e-12, 30, 120)
    ends = []
    for sign in (-1, 1):
        moments = sum(rounds * step.log_moments(sign * rates) for step, rounds in parts)
        ends.append(
            sign
            * math.ceil(
                (
                    (np.maximum(moments, 0 if on_the_way else -np.inf) - math.log(chance)) / rates
                ).min()
            )
        )
    low, high = sum(step.low * n for step, n in parts), sum(step.high * n for step, n in parts)
    return max(ends[0], min(low, 0) if on_the_way else low), min(
        ends[1], max(high, 0) if on_the_way else high
    )


def total_chance(mass: Array) -> float:
    """Kept between 0 and 1, which rounding can overstep."""
    return min(max(float(mass.sum()), 0.0), 1.0)


def checkpoints(rounds: int, most: int = 60) -> list[int]:
    """Up to `most` evenly spaced rounds after 0, ending on the last."""
    return sorted({rounds * at // most for at in range(most + 1)})


def sum_of(steps: Sequence[tuple[Step, int]], low: int, high: int) -> Array:
    """[total - low]: its chance. Transforms multiply, and only the frequencies that are still strong are carried on."""
    if high - low >= MOST_STATES:
        raise too_large("the result could take too many different values")
    size = fft_size(high - low + 1)
    strong = np.arange(size // 2 + 1, dtype=np.int64)
    logs = np.zeros(len(strong), complex)
    work = 0.0
    for step, rounds in tracked("Weighing the result", steps):
        direct, whole = len(strong) * len(step.moves), size * 2
        work += min(direct, whole)
        if work > _MOST_TERMS:
            raise too_large("the stakes vary too much")
        if direct > whole:
            with np.errstate(divide="ignore"):
                own = np.log(
                    np.fft.rfft(
                        np.bincount((step.moves % size).astype(np.intp), step.chances, size)
                    )[strong]
                    + 1e-300
                )
            keep = logs.real + rounds * own.real > _VANISHED
            strong, logs, own = strong[keep], logs[keep], own[keep]
        if (
            len(strong) * len(step.moves) <= whole
        ):  # a high power magnifies the FFT's rounding, so do without it
            own = _log_transform(step, strong, size)
        logs += rounds * own
        keep = logs.real > _VANISHED
        strong, logs = strong[keep], logs[keep]
    spectrum = np.zeros(size // 2 + 1, complex)
    spectrum[strong] = np.exp(logs)
    return np.roll(np.fft.irfft(spectrum, size), -(low % size))[: high - low + 1]


def _log_transform(step: Step, frequencies: Array, size: int) -> Array:
    """The logarithm of the step's Fourier transform, without cancellation where that is close to 1."""
    real, imaginary = np.zeros(len(frequencies)), np.zeros(len(frequencies))
    for move, chance in zip(step.moves.tolist(), step.chances.tolist(), strict=True):
        angles = ((frequencies * (move % size) + size // 2) % size - size // 2) * (2 * np.pi / size)
        real -= 2 * chance * np.sin(angles / 2) ** 2
        imaginary -= chance * np.sin(angles)
    near = np.log1p(np.maximum(2 * real + real**2 + imaginary**2, -0.75)) / 2
    far = np.log(np.hypot(1 + real, imaginary) + 1e-300)
    logs: Array = np.where(far > -0.5, near, far) + 1j * np.arctan2(imaginary, 1 + real)
    return logs


def fall_chances(step: Step, rounds: int) -> Array:
    """[depth]: the chance that the sum is `depth` or more below zero after some round. It is an estimate.

    No round is walked. By Spitzer's identity, the generating function over the rounds of the lowest point's transform
    is exp(L(1) - L(w)) / (1 - z), where L is the part of log(1 - z step(w)) that lies below zero. One coefficient of
    that comes from a few values of z on a circle, as an alternating sum that Euler's averaging speeds up.
    The averaging smooths over neighbouring rounds. Over 60 rounds that was seen to cost 3e-7 for a step with four
    results, and 4e-3 for one with two; so walk the rounds where they are few.
    """
    if reach([(step, rounds)])[0] > 0:  # by some round the sum has risen for good
        rounds = 1 + bisect_left(
            range(1, rounds), True, key=lambda sooner: reach([(step, sooner)])[0] > 0
        )
    ends = [reach([(step, moment)]) for moment in checkpoints(2 * rounds, 8)]
    depth, height = -min(low for low, _ in ends), max(high for _, high in ends)
    size = fft_size(depth + height + 2)
    transform = np.fft.fft(np.bincount((-step.moves % size).astype(np.intp), step.chances, size))
    drift = (
        abs(float(step.moves @ step.chances)) * math.sqrt(rounds / step.variance)
        if step.variance
        else rounds
    )
    plain = _EULER_TERMS + 2 * math.ceil(drift)
    if rounds > plain + _EULER_TERMS:
        averaged = (
            np.array([math.comb(_EULER_TERMS, k) for k in range(_EULER_TERMS + 1)])
            / 2**_EULER_TERMS
        )
        weights = np.concatenate([[0.5], np.ones(plain - 1), averaged[::-1].cumsum()[::-1]])
    else:
        weights = np.concatenate([[0.5], np.ones(rounds - 1), [0.5]])
    radius, total = _ALIASED ** (0.5 / rounds), np.zeros(size, complex)
    for k in tracked("Following the bank", range(len(weights))):
        z = radius * cmath.exp(1j * math.pi * k / rounds)
        below = np.fft.ifft(np.log(1 - z * transform))[: depth + 1]
        below[0] = 0
        total += (-1) ** k * weights[k] / (1 - z) * np.exp(below.sum() - np.fft.fft(below, size))
    lowest = np.fft.ifft(total).real[: depth + 1] / (rounds * radius**rounds)
    return np.minimum.accumulate(np.clip(np.append(lowest[::-1].cumsum()[::-1], 0), 0, 1))
