"""A spot is all that a seat sees before it decides. `Spots` gives the dealer's outcomes behind every one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np

from threecard.core.progress import tracked
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array
from threecard.lookup.labels import Classes

_SPOTS_AT_ONCE = 1 << 16  # few enough to work on within the CPU's cache


@dataclass(frozen=True, eq=False)
class Spots(ABC):
    """It does not depend on any pay or stake."""

    grading: Grading
    classes: Classes  # of the seat's hands: those of one class face the same outcomes
    grade: Array  # [class]
    outcome_at: Array  # [grade, column]

    @property
    def exposed(self) -> int:
        return self.grading.spec.exposed

    def blocks(self, task: str, count: int) -> Iterator[Array]:
        """`range(count)` in parts of a size to ask about at once, with progress reported."""
        step = self._block_size
        return (
            np.arange(start, min(start + step, count))
            for start in tracked(task, range(0, count, step))
        )

    @property
    def _block_size(self) -> int:
        return max(_SPOTS_AT_ONCE // max(comb(52, self.exposed), self.outcome_at.shape[1]), 1)

    def sums(self, values: Array, classes: Array) -> Array:
        """[row, class, view]: each row of `values`, given by outcome, summed over the dealer's hands."""
        return self._sums(values[:, self.outcome_at[self.grade[classes]]], classes)

    @abstractmethod
    def _sums(self, values: Array, classes: Array) -> Array:
        """With `values` as [row, class, column]."""

    @abstractmethod
    def counts_by_choice(self, classes: Array, choices: Array) -> Iterator[tuple[int, Array]]:
        """Each choice made, and [class, column]: the dealer's hands behind the views where `choices` makes it."""


@dataclass(frozen=True, eq=False)
class StoredSpots(Spots):
    counts: Array  # [column, row, view]
    row: Array  # [class]

    def _sums(self, values: Array, classes: Array) -> Array:
        counts = self.counts.take(self.row[classes], axis=1)
        sums = np.zeros((len(values), *counts.shape[1:]), values.dtype)
        for total, by_column in zip(sums, values, strict=True):
            for column in np.flatnonzero(by_column.any(axis=0)):
                total += by_column[:, column, None] * counts[column].astype(
                    values.dtype, copy=False
                )
        return sums

    def counts_by_choice(self, classes: Array, choices: Array) -> Iterator[tuple[int, Array]]:
        counts = self.counts.take(self.row[classes], axis=1)
        for choice in range(int(choices.max()) + 1):
            if (chosen := choices == choice).any():
                yield choice, np.einsum("krv,rv->rk", counts, chosen.astype(np.int32))
