"""What an absorbing barrier takes from some rounds of a walk, found without walking them.

Let falls[t, d] be the chance that the walk first passes the barrier in round t, landing d below it,
and let free[k] be the distribution of k rounds with no barrier. After n rounds

    stopped walk = free walk - sum over t and d of falls[t, d] * (free[n - t], started from -d).

The last term is the paths that fell, carried on as if they had not. `falls` depends only on the few
positions near the barrier, however far a win can carry a path afterwards.

It saves 10 s or more on a trip of 2,000 hours, and 4 s more where the goal is a second barrier.
"""

import numpy as np

from threecard.analysis.trip.lattice import Step
from threecard.lookup.hands import Array

# The most entries in each of a barrier's two tables.
_MOST_FALLS = 1_500_000
_MOST_RISES = 4_000_000


class AbsorbingBarrier:
    """A barrier just below position 0, for rounds whose sum stays between `low` and `high`.

    A coin is tossed three times from position 0. It falls to -1 with a chance of 1/2 + 1/8, and
    would have been back at 1 after falling first and then winning twice:

    >>> barrier = AbsorbingBarrier(Step(np.array([-1, 1]), np.ones(2)), 3, -3, 3)
    >>> fallen, returned = barrier.absorb(0, np.ones(1))
    >>> fallen.tolist(), returned.tolist()
    ([0.625], [0.0, 0.125, 0.0, 0.0])
    """

    def __init__(self, step: Step, rounds: int, low: int, high: int) -> None:
        near = -low
        depth = -step.low
        # [from, to + depth]: one round, among the positions from which the barrier is in reach.
        transition = np.zeros((near, depth + near))
        for move, chance in zip(step.moves.tolist(), step.chances, strict=True):
            starts = np.arange(min(near, near - move))
            transition[starts, starts + move + depth] = chance
        stays = transition[:, depth:].copy()
        falls = [transition[:, :depth]]
        # The free walk's distribution, over the positions from `low` to `high`.
        free = np.zeros(near + high + 1)
        free[near] = 1
        rises = [free[near:]]
        for _ in range(rounds - 1):
            falls.append(stays @ falls[-1])
            free = np.pad(step.spread(free), (0, depth))[depth : depth + len(free)]
            rises.append(free[near:])
        # [from, round, to + depth]
        self._falls = np.stack(falls, axis=1)
        # [round, rise]: the free walk over the rounds after that one.
        self._rises = np.array(rises[::-1])

    @staticmethod
    def fits(step: Step, rounds: int, low: int, high: int) -> bool:
        """Say whether the tables of such a barrier are small enough to be worth making."""
        falls = -low * max(rounds * -step.low, -low)
        return 0 < falls <= _MOST_FALLS and rounds * high <= _MOST_RISES

    def absorb(self, start: int, chances: Array) -> tuple[Array, Array]:
        """Follow the `chances` of the positions from `start` up, which must be near the barrier.

        Return what falls, by position up to -1, and where those paths would end, from 0 up.
        """
        falls = np.tensordot(chances, self._falls[start : start + len(chances)], 1)
        returned = np.zeros(self._rises.shape[1])
        for below, rises in enumerate((falls.T @ self._rises)[::-1], 1):
            above = rises[below:]
            returned[: len(above)] += above
        return falls.sum(axis=0), returned
