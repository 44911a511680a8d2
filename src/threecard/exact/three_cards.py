"""Counting for three cards against three: grade every dealer's hand against one hand of each class."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np

from threecard.cards.deck import Cards
from threecard.exact import boards
from threecard.exact.fast.facing import Facing, columns_faced, entries_by_view
from threecard.exact.spots import Spots, StoredSpots
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array, hand_tables, number_rows, subset_index
from threecard.lookup.labels import Classes
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits

_MOST_STORED = 1 << 24  # counts; beyond this, the deals are walked again for each question
_MOST_GRADES_UNWALKED = 16


def count_spots(grading: Grading, classes: Classes, grade: Array) -> Spots:
    exposed, (_, dealer_grades, _, both_grades, *_) = grading.spec.exposed, grading.column.shape
    if not exposed and both_grades == 1 and dealer_grades <= _MOST_GRADES_UNWALKED:
        grades = np.arange(len(grading.column))[:, None]
        outcome_at = grading.outcomes_in(grades, np.arange(3 * dealer_grades))
        return StoredSpots(
            grading,
            classes,
            grade,
            outcome_at,
            _unwalked(grading, classes),
            np.arange(len(classes)),
        )
    walked = WalkedSpots(grading, classes, grade, grading.outcome_at)
    too_many = len(classes) * comb(52, exposed) * grading.outcome_at.shape[1] > _MOST_STORED
    return walked if too_many else walked.stored()


def _unwalked(grading: Grading, classes: Classes) -> Array:
    """[dealer's grade and comparison, class, 1]: the hands below a level, less those that share a card."""
    levels = levels_of(grading.spec.ranking).by_hand.astype(np.intp)
    span, grades = len(levels_of(grading.spec.ranking).scores) + 1, grading.column.shape[1]
    seats = subset_index(classes.members.cards)
    level = levels[seats]
    bounds = np.array([np.full_like(level, span - 1), level + 1, level, np.zeros_like(level)])
    bounds = bounds + span * np.arange(grades)[:, None, None]
    below = np.zeros(bounds.shape, np.int32)
    for shared in range(4):  # by inclusion-exclusion
        parts = hand_tables(3).parts[shared] * (span * grades)
        # The hands that hold each set of cards. They sort twice as fast in 32 bits.
        held = np.sort((parts + grading.dealer * span + levels).ravel().astype(np.int32))
        for start in parts[:, seats]:
            below += (-1) ** shared * np.searchsorted(
                held, (start + bounds).astype(np.int32)
            ).astype(np.int32)
    counts: Array = below[:, :-1] - below[:, 1:]
    return counts.reshape(3 * grades, -1, 1)


@dataclass(frozen=True, eq=False)
class WalkedSpots(Spots):
    """For when the counts would be too many to keep."""

    @property
    def _block_size(self) -> int:
        return 12 // comb(
            3, self.exposed
        )  # larger blocks are slower: their scratch memory is mapped anew each time

    def _faced(self, at: int) -> tuple[Array, Array]:
        """`columns_faced` for a class, and the view that each set of exposed cards is to its example."""
        members = self.classes.members
        columns = columns_faced(self.grading, members.cards[at], self.grade[at])
        return columns, orbits(self.exposed).relabelled[members.relabelling[at]]

    def _sums(self, values: Array, classes: Array) -> Array:
        sums = np.zeros((len(values), len(classes), comb(52, self.exposed)), values.dtype)
        padded = np.concatenate([values, np.zeros_like(values[:, :, :1])], axis=2)
        for place, at in enumerate(classes.tolist()):
            columns, views = self._faced(at)
            by_view = columns.take(entries_by_view(self.grading))
            for total, by_column in zip(sums[:, place], padded[:, place], strict=True):
                if by_column.any():
                    total[views] = by_column.take(by_view).sum(axis=1)
        return sums

    def counts_by_choice(self, classes: Array, choices: Array) -> Iterator[tuple[int, Array]]:
        span, parts = self.outcome_at.shape[1] + 1, hand_tables(3).parts[self.exposed]
        counts = np.zeros((len(classes), int(choices.max()) + 1, span), np.int64)
        for place, at in enumerate(classes.tolist()):
            columns, views = self._faced(at)
            cells = (choices[place, views].astype(np.intp) * span).take(parts) + columns
            counts[place] = np.bincount(cells.ravel(), minlength=counts[place].size).reshape(
                -1, span
            )
        return enumerate(counts[:, :, :-1].swapaxes(0, 1))

    def stored(self) -> StoredSpots:
        """Classes that differ only in how they read the exposed card share one row of counts."""
        members = self.classes.members
        row, counted = number_rows([members.orbit, self.classes.shared[0]])
        counts = np.empty(
            (len(counted), comb(52, self.exposed), self.outcome_at.shape[1]), np.uint16
        )
        for block in self.blocks("Counting the deals", len(counted)):
            own = counted[block]
            found = Facing(self.grading, members.cards[own], self.grade[own]).counts()
            counts[block[:, None], orbits(self.exposed).relabelled[members.relabelling[own]]] = (
                found
            )
        counts = np.ascontiguousarray(counts.transpose(2, 0, 1))
        return StoredSpots(
            self.grading, self.classes, self.grade[counted][row], self.outcome_at, counts, row
        )


def count_one_spot(grading: Grading, hand: Cards, views: Array, seen_mask: int) -> Array:
    """[outcome]: the dealer's hands that hold the cards seen, with one of `views` as the exposed ones."""
    grade, width = int(grading.seat.of(np.array(hand))), grading.outcome_at.shape[1]
    fits = np.isin(hand_tables(3).parts[grading.spec.exposed], views) & (
        hand_tables(3).masks & seen_mask == seen_mask
    )
    if grading.spec.boards > 1:
        by_column = boards.count_one_spot(grading, hand, fits)
    else:
        columns = np.broadcast_to(columns_faced(grading, np.array(hand), grade), fits.shape)[fits]
        by_column = np.bincount(columns, minlength=width + 1)[:width]
    counts = np.zeros(len(grading.outcomes), np.int64)
    np.add.at(counts, grading.outcome_at[grade], by_column)
    return counts
