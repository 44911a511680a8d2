"""What a floor changes in some rounds of a walk, found without walking them.

A walk that the floor stops is a free walk less its ghosts: the paths that fell through, carried on as if they had not.
When and where they fall depends only on the few positions near the floor, however far a win can carry them afterwards.
"""

import numpy as np

from threecard.analysis.trip.lattice import Step
from threecard.lookup.hands import Array

_MOST_FALLS, _MOST_SUMS = 1_500_000, 4_000_000  # entries in each table


class AbsorbingBarrier:
    """The floor is at 0. `reach` is how far so many rounds can go. A floor that `holds` keeps what would fall."""

    def __init__(self, step: Step, rounds: int, reach: tuple[int, int], *, holds: bool) -> None:
        near, depth, self._holds = -reach[0], -step.low, holds
        one = np.zeros((near, depth + near))  # [from, to + depth]
        for move, chance in zip(step.moves.tolist(), step.chances.tolist(), strict=True):
            staying = np.arange(min(near, near - move))
            one[staying, staying + move + depth] += chance
        falls, stays = [one[:, :depth]], one[:, depth:].copy()
        stays[:, 0] += holds * falls[0].sum(axis=1)
        sums, total = [], np.eye(1, near + reach[1] + 1, near)[0]
        for _ in range(rounds):
            falls.append(stays @ falls[-1])
            sums.append(total[near:])
            total = step.spread(total)
            total = np.pad(total, (0, max(-step.high, 0)))[depth : depth + near + reach[1] + 1]
        self._falls = np.stack(falls[:-1], axis=1)  # [from, round, to + depth]
        self._sums = np.array(sums[::-1])  # [round, rise]: over the rounds after it

    @staticmethod
    def fits(step: Step, rounds: int, reach: tuple[int, int]) -> bool:
        falls, sums = -reach[0] * max(rounds * -step.low, -reach[0]), rounds * reach[1]
        return 0 < falls <= _MOST_FALLS and sums <= _MOST_SUMS

    def ghosts(self, start: int, chances: Array) -> tuple[Array, Array]:
        """From those positions: what falls, by place just below the floor; and its ghosts, from the floor up."""
        own = self._falls[start : start + len(chances)]
        falls = np.tensordot(chances[: len(own)], own, 1)
        risen, ghosts = falls.T @ self._sums, np.zeros(self._sums.shape[1])
        for below, row in enumerate(risen[::-1], 1):
            ghosts[: max(len(row) - below, 0)] += row[below:]
        return falls.sum(axis=0), ghosts - risen.sum(axis=0) if self._holds else ghosts
