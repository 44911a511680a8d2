"""A spot is all that a seat sees before it decides. `Spots` gives the deals behind every one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from threecard.core.progress import tracked
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array, hand_tables, hand_ways
from threecard.lookup.labels import Classes
from threecard.lookup.levels import levels_of
from threecard.lookup.views import Views

# This many spots can be worked on within the CPU's cache.
_SPOTS_AT_ONCE = 1 << 16
_MOST_STORED_BYTES = 1 << 28


@dataclass(frozen=True, eq=False)
class Spots(ABC):
    """Spots depend on no pay and no stake. Their counts are for one copy of the seat's hand."""

    grading: Grading
    views: Views
    # The seat's hands of one class face the same outcomes.
    classes: Classes
    # [class]: the seat's grade.
    grade: Array
    # [grade, column]: the outcome.
    outcome_at: Array

    @cached_property
    def levels(self) -> Array:
        """[class]: the level of its hands."""
        return levels_of(self.grading.spec.ranking).of(self.classes.cards)

    @property
    def width(self) -> int:
        """How many columns there are."""
        return int(self.outcome_at.shape[1])

    def blocks(self, task: str, count: int, row_size: int = 0) -> Iterator[Array]:
        """Yield `range(count)` in parts of a size to work on at once, and report progress."""
        step = max(_SPOTS_AT_ONCE // (row_size or self._row_size), 1)
        for start in tracked(task, range(0, count, step)):
            yield np.arange(start, min(start + step, count))

    @property
    def _row_size(self) -> int:
        return max(self.views.count, self.width)

    def sums(self, values: Array, classes: Array) -> Array:
        """Sum each row of `values`, given by outcome, over the deals behind each spot.

        The result is [row, class, view], in the type of `values`.
        """
        sums = np.zeros((len(values), len(classes), self.views.count), values.dtype)
        self._add_up(values[:, self.outcome_at[self.grade[classes]]], classes, sums)
        return sums

    @abstractmethod
    def _add_up(self, values: Array, classes: Array, sums: Array) -> None:
        """Add to `sums`, given `values` by [row, class, column]."""

    @abstractmethod
    def counts_by_choice(self, classes: Array, choices: Array) -> Iterator[tuple[int, Array]]:
        """Yield each choice, and by [class, column] the deals in which it is made.

        `choices` is [class, view].
        """

    def empty_counts(self, choices: Array | None = None) -> Array | None:
        """Return zeros by [column, class, view] for three cards, or None if they would not fit.

        Given `choices`, the last axis is the choice.
        """
        spec = self.grading.spec
        views = self.views.table[0, hand_tables(3).parts[spec.exposed]]
        by_view = np.bincount(views.ravel(), np.tile(hand_ways(spec.deck, 3), len(views)))
        most = by_view.max() if choices is None else by_view.sum()
        groups = self.views.count if choices is None else int(choices.max()) + 1
        dtype = np.min_scalar_type(int(most) * spec.boards)
        shape = (self.width, len(self.classes), groups)
        if np.prod(shape, dtype=float) * dtype.itemsize > _MOST_STORED_BYTES:
            return None
        return np.zeros(shape, dtype)

    def with_counts(self, counts: Array) -> "StoredSpots":
        rows = np.arange(len(self.classes))
        return StoredSpots(
            self.grading, self.views, self.classes, self.grade, self.outcome_at, counts, rows
        )


@dataclass(frozen=True, eq=False)
class StoredSpots(Spots):
    """These spots have been counted once and for all."""

    # [column, row, view]: the deals.
    counts: Array
    # [class]: its row.
    row: Array

    def _add_up(self, values: Array, classes: Array, sums: Array) -> None:
        counts = self.counts.take(self.row[classes], axis=1).astype(sums.dtype, copy=False)
        for total, by_column in zip(sums, values, strict=True):
            for column in np.flatnonzero(by_column.any(axis=0)):
                total += by_column[:, column, None] * counts[column]

    def counts_by_choice(self, classes: Array, choices: Array) -> Iterator[tuple[int, Array]]:
        # One hand faces fewer than 2**31 deals, even from eight decks.
        counts = self.counts.take(self.row[classes], axis=1).astype(np.int32, copy=False)
        for choice in range(int(choices.max()) + 1):
            chosen = choices == choice
            if chosen.any():
                yield choice, np.einsum("krv,rv->rk", counts, chosen.astype(np.int32))
