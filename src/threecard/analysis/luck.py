"""How unusual a result was, with no limit on the bankroll."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from threecard.analysis.lattice import MOST_STATES, Step, fft_size, reach, too_large, total_chance
from threecard.core.distribution import Distribution
from threecard.core.progress import tracked
from threecard.core.shown import Result
from threecard.lookup.hands import Array
from threecard.rules.model import Rules

_MOST_TERMS = 5e8
_VANISHED = -45.0  # the logarithm of a frequency too faint to matter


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
    chances = _sum_of(steps, low, high)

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


def _sum_of(steps: Sequence[tuple[Step, int]], low: int, high: int) -> Array:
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
                    np.fft.rfft(np.bincount((step.moves % size).astype(np.intp), step.chances, size))[strong] + 1e-300
                )
            keep = logs.real + rounds * own.real > _VANISHED
            strong, logs, own = strong[keep], logs[keep], own[keep]
        if len(strong) * len(step.moves) <= whole:  # a high power magnifies the FFT's rounding, so do without it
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
