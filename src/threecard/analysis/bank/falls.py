"""How far a walk ever falls, found without walking its rounds.

By Spitzer's identity, the lowest point after n rounds has a Fourier transform, at w, that is the
coefficient of z**n in

    exp(L(1) - L(w)) / (1 - z),

where L(w) is the part of log(1 - z * transform(step)(w)) that lies below zero. The coefficient is
an alternating sum over values of z on a circle, and Euler's averaging ends that sum early.

It saves 10 s or more over the planner's walk on a month of a whole table.
"""

import cmath
import math
from bisect import bisect_left

import numpy as np

from threecard.analysis.trip.lattice import Step, checkpoints, fft_size, reach
from threecard.core.progress import tracked
from threecard.lookup.hands import Array

_EULER_TERMS = 14
# With no more rounds than this the sum is taken whole, and so is exact.
EXACT_ROUNDS = 2 * _EULER_TERMS
# The weight with which a walk three times as long leaks into the answer.
_ALIASED = 1e-9


def fall_chances(step: Step, rounds: int) -> Array:
    """Return, for each depth, the chance that the sum is that far below zero after some round.

    The averaging smooths over neighbouring rounds. Over 60 rounds that costs about 3e-7 for a step
    with four results, and 4e-3 for one with two.

    >>> fall_chances(Step(np.array([-1, 1]), np.ones(2)), 3)[:4].round(6).tolist()
    [1.0, 0.625, 0.25, 0.125]
    """

    def has_risen_for_good(moment: int) -> bool:
        return reach([(step, moment)])[0] > 0

    if has_risen_for_good(rounds):
        rounds = 1 + bisect_left(range(1, rounds), True, key=has_risen_for_good)
    ends = [reach([(step, moment)]) for moment in checkpoints(2 * rounds, 8)]
    depth = -min(low for low, _ in ends)
    size = fft_size(depth + max(high for _, high in ends) + 2)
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
