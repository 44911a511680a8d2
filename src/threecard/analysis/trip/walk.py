"""The chance of each bankroll, carried forward many rounds at a time between a floor and a ceiling.

What is too far from both walls to touch one in m rounds moves by a single convolution with m rounds' sum. Only the rest
is followed more closely, as two parts of m in turn, until the rounds are few enough for a `AbsorbingBarrier` or for single steps.
Each such step, and each trimming of a tail, loses a chance of a few times `_DROPPED` at most, and a walk that ends
within the time allowed takes under a million of them.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from threecard.analysis.trip.barrier import AbsorbingBarrier
from threecard.analysis.trip.lattice import Step, fft_seconds, fft_size, reach, sum_of
from threecard.core.threads import run_in_background
from threecard.lookup.hands import Array

_DROPPED = 1e-15
_WORTH_A_WALL = 3000  # rounds in all
_WORTH_A_THREAD = 90_000  # positions


class Mass(NamedTuple):
    start: int  # in units from where the walk began
    chances: Array

    @property
    def end(self) -> int:
        return self.start + len(self.chances)

    def between(self, low: float, high: float) -> "Mass":
        first, last = (int(min(max(end, self.start), self.end)) for end in (low, high))
        return Mass(first, self.chances[first - self.start : last - self.start])


def _joined(parts: Iterable[Mass]) -> Mass:
    """Their sum, without its faintest ends."""
    held = [part for part in parts if len(part.chances)]
    start, end = (
        min((part.start for part in held), default=0),
        max((part.end for part in held), default=0),
    )
    chances = held[0].chances if len(held) == 1 else np.zeros(end - start)
    for part in held if len(held) > 1 else ():
        chances[part.start - start : part.end - start] += part.chances
    return Mass(start, chances).between(start + _faint(chances), end - _faint(chances[::-1]))


def _faint(chances: Array) -> int:
    """How many leading entries add up to no more than `_DROPPED`."""
    start, total, length = 0, 0.0, 256
    while start < len(chances):
        part = chances[start : start + length]
        if (with_part := total + part.sum()) > _DROPPED:
            return start + int((total + np.cumsum(part) > _DROPPED).argmax())
        start, total, length = start + length, with_part, min(2 * length, 4096)
    return len(chances)


def seconds_by_a_wall(step: Step) -> float:
    """A rough cost of each round in which a wall can be reached. Most of it goes on the last few halvings."""
    rounds = next(
        (
            n
            for n in (256, 64, 16)
            if AbsorbingBarrier.fits(step, n, reach([(step, n)], _DROPPED, on_the_way=True))
        ),
        4,
    )
    low, high = reach([(step, rounds)], _DROPPED)
    return (2e-4 + 5 * fft_seconds(high - low + 1)) / rounds - (
        rounds > 4
    ) * step.low * high * 1e-10


class Walk:
    """It stops below `floor`, or on reaching `ceiling`. A floor that `holds` keeps what would fall through it."""

    def __init__(
        self,
        step: Step,
        rounds: int,
        floor: int,
        ceiling: int | None = None,
        *,
        holds: bool = False,
    ) -> None:
        self._step, self._floor, self._holds = step, floor, holds
        self._ceiling, self._long = (
            math.inf if ceiling is None else ceiling,
            rounds >= _WORTH_A_WALL,
        )
        self.bust = Mass(
            min(floor + step.low, 0), np.zeros(max(floor - min(floor + step.low, 0), 0))
        )
        self.won = Mass(ceiling or 0, np.zeros(0 if ceiling is None else max(step.high, 0)))
        self._reach = cache(lambda rounds: reach([(step, rounds)], _DROPPED, on_the_way=True))
        self._sum = cache(lambda rounds: sum_of([(step, rounds)], *self._reach(rounds)))
        self._spectrum = lru_cache(40)(lambda rounds, size: np.fft.rfft(self._sum(rounds), size))
        self._wall = cache(self._new_wall)
        self.live = self._stopped(Mass(0, np.ones(1)))

    def play(self, rounds: int, tick: Callable[[], object]) -> None:
        """`tick` is called often, and may raise to stop the work."""
        between_walls = self._ceiling - self._floor
        if between_walls < math.inf and self._step.seconds(
            int(between_walls)
        ) < 2 * seconds_by_a_wall(self._step):
            self.live = self._one_by_one(self.live, rounds, tick)
        else:
            self.live = self._after(self.live, rounds, tick)

    def _one_by_one(self, mass: Mass, rounds: int, tick: Callable[[], object]) -> Mass:
        for _ in range(rounds):
            if not len(mass.chances):
                break
            tick()
            mass = self._stopped(Mass(mass.start + self._step.low, self._step.spread(mass.chances)))
        return _joined([mass])

    def _after(
        self, mass: Mass, rounds: int, tick: Callable[[], object], end: float = math.inf
    ) -> Mass:
        """It may be known that no more than `_DROPPED` of the result reaches `end`, which allows shorter transforms."""
        if not len(mass.chances) or not rounds:
            return mass
        tick()
        low, high = self._reach(rounds)
        far = mass.between(self._floor - low, self._ceiling - high)
        near = (
            mass.between(-math.inf, self._floor - low),
            mass.between(max(far.end, self._floor - low), math.inf),
        )
        if ghosts := self._ghosts(near, rounds):
            return _joined(
                [self._freely(mass, rounds, end)().between(self._floor, self._ceiling), *ghosts]
            )
        one_by_one = rounds * self._step.seconds(len(mass.chances) + (high - low) // 2)
        if rounds < 2 or one_by_one < fft_seconds(len(mass.chances) + high - low):
            return self._one_by_one(mass, rounds, tick)
        if not len(far.chances):
            return self._closely(mass, rounds, tick, end)
        moved = self._freely(far, rounds, end)
        return _joined([*(self._closely(part, rounds, tick, end) for part in near), moved()])

    def _freely(self, mass: Mass, rounds: int, end: float) -> Callable[[], Mass]:
        """As if there were no walls. A long transform runs beside whatever is done before its result is asked for."""
        low, high = self._reach(rounds)
        size = fft_size(length := max(int(min(mass.end + high, end)) - mass.start - low, 1))
        spectrum = self._spectrum(rounds, size)

        def moved() -> Mass:
            return Mass(
                mass.start + low,
                np.fft.irfft(np.fft.rfft(mass.chances, size) * spectrum, size)[:length],
            )

        return run_in_background(moved, size > _WORTH_A_THREAD)

    def _closely(self, mass: Mass, rounds: int, tick: Callable[[], object], end: float) -> Mass:
        first = (
            1 << (rounds - 1).bit_length() - 1 if self._long else rounds // 2
        )  # powers of two need few walls
        part_way = self._after(mass, first, tick)
        return self._after(
            part_way, rounds - first, tick, min(end, mass.end + self._reach(rounds)[1])
        )

    def _new_wall(self, rounds: int, turned: bool) -> AbsorbingBarrier | None:
        """The floor's; or the ceiling's, as the floor of a walk that is turned round."""
        low, high = self._reach(rounds)
        step, ends = (self._step.mirrored(), (-high, -low)) if turned else (self._step, (low, high))
        if not (
            self._long
            and high - low < self._ceiling - self._floor
            and AbsorbingBarrier.fits(step, rounds, ends)
        ):
            return None
        return AbsorbingBarrier(step, rounds, ends, holds=self._holds)

    def _ghosts(self, near: tuple[Mass, Mass], rounds: int) -> list[Mass]:
        """What each wall in reach takes from a free walk, as negative chances. Nothing, if the rounds are too many."""
        low, high = near
        if any(len(part.chances) and not self._wall(rounds, part is high) for part in near):
            return []
        found = []
        if len(low.chances) and (wall := self._wall(rounds, False)):
            fallen, ghosts = wall.ghosts(low.start - self._floor, low.chances)
            if not self._holds:
                self._stopped(Mass(self._floor - len(fallen), fallen))
            found.append(Mass(self._floor, -ghosts))
        if len(high.chances) and (wall := self._wall(rounds, True)):
            ceiling = int(self._ceiling)
            risen, ghosts = wall.ghosts(ceiling - high.end, high.chances[::-1])
            self._stopped(Mass(ceiling, risen[::-1]))
            found.append(Mass(ceiling - len(ghosts), -ghosts[::-1]))
        return found

    def _stopped(self, mass: Mass) -> Mass:
        """What is still between the walls."""
        fallen, live = (
            mass.between(-math.inf, self._floor),
            mass.between(self._floor, self._ceiling),
        )
        for gone, kept in ((fallen, self.bust), (mass.between(self._ceiling, math.inf), self.won)):
            if len(gone.chances) and not self._holds:
                kept.chances[gone.start - kept.start : gone.end - kept.start] += gone.chances
        if self._holds and len(fallen.chances):
            live = Mass(self._floor, live.chances if len(live.chances) else np.zeros(1))
            live.chances[0] += fallen.chances.sum()
        return live

    def spread(self) -> tuple[Array, Array]:
        """Every position in order, and its chance."""
        parts = (self.bust, self.live, self.won)
        positions = np.concatenate(
            [np.arange(part.start, part.end, dtype=np.int64) for part in parts]
        )
        return positions, np.concatenate([part.chances for part in parts])
