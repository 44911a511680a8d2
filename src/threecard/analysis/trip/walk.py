"""The chance of each bankroll, carried forward many rounds at a time between a floor and a ceiling.

Positions too far from both to reach one in m rounds advance by a single convolution with the sum of
m rounds. The rest advance in two shorter stages, and so on down, until the rounds are few enough
for an `AbsorbingBarrier` or to be taken one at a time. Each stage drops a chance of a few times
`_DROPPED` at most, and a walk that ends within the time allowed has under a million.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from threecard.analysis.trip.barrier import AbsorbingBarrier
from threecard.analysis.trip.lattice import Step, fft_size, reach, sum_of
from threecard.core.threads import run_in_background
from threecard.lookup.hands import Array

_DROPPED = 1e-15
# Tails are trimmed by so many positions at a time.
_BLOCK = 64
_WORTH_A_THREAD = 60_000


class Mass(NamedTuple):
    """The chances of the positions from `start` up."""

    start: int
    chances: Array

    @property
    def end(self) -> int:
        return self.start + len(self.chances)

    def between(self, low: float, high: float) -> "Mass":
        """Return the part from `low` up to, but not including, `high`."""
        first = int(min(max(low, self.start), self.end))
        last = int(min(max(high, self.start), self.end))
        return Mass(first, self.chances[first - self.start : last - self.start])


def _joined(parts: Iterable[Mass]) -> Mass:
    """Add up masses, and drop the ends of the sum whose chance is below `_DROPPED`."""
    held = [part for part in parts if len(part.chances)]
    start = min((part.start for part in held), default=0)
    end = max((part.end for part in held), default=0)
    total = Mass(start, np.zeros(end - start))
    for part in held:
        total.between(part.start, part.end).chances[:] += part.chances
    blocks = np.add.reduceat(total.chances, np.arange(0, end - start, _BLOCK))
    first = np.count_nonzero(np.maximum.accumulate(blocks.cumsum()) <= _DROPPED)
    last = np.count_nonzero(np.maximum.accumulate(blocks[::-1].cumsum()) > _DROPPED)
    return total.between(start + _BLOCK * int(first), start + _BLOCK * int(last))


class Walk:
    """A walk that stops below `floor`, or on reaching `ceiling`.

    `live` holds the chances of the positions between them, and `bust` and `won` those of the
    positions where it has stopped.
    """

    def __init__(self, step: Step, start: Mass, floor: int, ceiling: float = math.inf) -> None:
        self._step = step
        self._floor = floor
        self._ceiling = ceiling
        self._reach = cache(lambda rounds: reach([(step, rounds)], _DROPPED, on_the_way=True))
        self._sum = cache(lambda rounds: sum_of([(step, rounds)], *self._reach(rounds)))
        self._spectrum = lru_cache(40)(lambda rounds, size: np.fft.rfft(self._sum(rounds), size))
        self._barrier = cache(self._new_barrier)
        lowest = min(floor + step.low, floor, start.start)
        self.bust = Mass(lowest, np.zeros(floor - lowest))
        self.won = Mass(0, np.zeros(0))
        if ceiling < math.inf:
            self.won = Mass(int(ceiling), np.zeros(max(step.high, 0)))
        self.live = self._stopped(start)

    def play(self, rounds: int, tick: Callable[[], object]) -> None:
        """Advance so many rounds. `tick` is called often, and may raise to stop the work."""
        self.live = self._after(self.live, rounds, tick)

    def positions(self) -> tuple[Array, Array]:
        """Return every position, stopped or not, in rising order; and the chance of each."""
        parts = (self.bust, self.live, self.won)
        positions = [np.arange(part.start, part.end, dtype=np.int64) for part in parts]
        return np.concatenate(positions), np.concatenate([part.chances for part in parts])

    def _after(self, mass: Mass, rounds: int, tick: Callable[[], object]) -> Mass:
        """Return what is still live of `mass` after so many rounds."""
        if mass.chances.sum() <= _DROPPED:
            return Mass(mass.start, np.zeros(0))
        tick()
        if rounds <= (4 if self._step.has_few_moves else 1):
            for _ in range(rounds):
                spread = self._step.spread(mass.chances)
                mass = self._stopped(Mass(mass.start + self._step.low, spread))
            return mass
        low, high = self._reach(rounds)
        if high - low >= self._ceiling - self._floor:
            return self._in_stages(mass, rounds, tick)
        far = mass.between(self._floor - low, self._ceiling - high)
        # A second core for this saves a second where stakes such as 10 and 2.51 make it long.
        moved = run_in_background(lambda: self._freely(far, rounds), high - low > _WORTH_A_THREAD)
        parts = []
        for near, at_ceiling in (
            (mass.between(-math.inf, far.start), False),
            (mass.between(far.end, math.inf), True),
        ):
            if not len(near.chances):
                continue
            if barrier := self._barrier(rounds, at_ceiling):
                free = self._freely(near, rounds).between(self._floor, self._ceiling)
                parts += [free, self._absorbed(near, barrier, at_ceiling)]
            else:
                parts.append(self._in_stages(near, rounds, tick))
        return _joined([*parts, moved()])

    def _in_stages(self, mass: Mass, rounds: int, tick: Callable[[], object]) -> Mass:
        # The largest power of two below `rounds`, so that few different barriers are made.
        first = 2 ** ((rounds - 1).bit_length() - 1)
        return self._after(self._after(mass, first, tick), rounds - first, tick)

    def _freely(self, mass: Mass, rounds: int) -> Mass:
        """Advance `mass` as if there were no floor and no ceiling."""
        if not len(mass.chances):
            return mass
        low, high = self._reach(rounds)
        length = len(mass.chances) + high - low
        size = fft_size(length)
        spectrum = np.fft.rfft(mass.chances, size)
        spectrum *= self._spectrum(rounds, size)
        return Mass(mass.start + low, np.fft.irfft(spectrum, size)[:length])

    def _new_barrier(self, rounds: int, at_ceiling: bool) -> AbsorbingBarrier | None:
        """Make the floor's barrier, or the ceiling's as the floor of the opposite walk."""
        step = self._step
        low, high = self._reach(rounds)
        if at_ceiling:
            step = step.negated(step.high)
            low, high = -high, -low
        if not AbsorbingBarrier.fits(step, rounds, low, high):
            return None
        return AbsorbingBarrier(step, rounds, low, high)

    def _absorbed(self, near: Mass, barrier: AbsorbingBarrier, at_ceiling: bool) -> Mass:
        """Record what a barrier stops, and return what it takes from a free walk, negated."""
        if at_ceiling:
            ceiling = self.won.start
            risen, returned = barrier.absorb(ceiling - near.end, near.chances[::-1])
            self._stopped(Mass(ceiling, risen[::-1]))
            return Mass(ceiling - len(returned), -returned[::-1])
        fallen, returned = barrier.absorb(near.start - self._floor, near.chances)
        self._stopped(Mass(self._floor - len(fallen), fallen))
        return Mass(self._floor, -returned)

    def _stopped(self, mass: Mass) -> Mass:
        """Move what has passed the floor or the ceiling to `bust` or `won`, and return the rest."""
        for stopped in (self.bust, self.won):
            gone = mass.between(stopped.start, stopped.end)
            stopped.between(gone.start, gone.end).chances[:] += gone.chances
        return mass.between(self._floor, self._ceiling)
