"""Counting for three cards against three: grade every dealer's hand against one hand of each class."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import comb

import numpy as np

from threecard.core.cards import DECK, Cards
from threecard.core.progress import tracked
from threecard.core.ranking import FIVE_CARD
from threecard.exact.spots import Spots, StoredSpots
from threecard.lookup.grading import Grading, comparisons
from threecard.lookup.hands import (
    Array,
    all_hands,
    hand_index,
    hand_masks,
    hand_parts,
    joined_rank_sets,
    rank_sets_of,
    subset_index,
    suit_ranks,
)
from threecard.lookup.labels import Classes
from threecard.lookup.levels import hand_levels, levels_by_ranks, scores, six_card_levels_by_suit
from threecard.lookup.suits import relabelled

_MOST_STORED = 1 << 24  # counts; beyond this, the deals are walked again for each question
_MOST_GRADES_UNWALKED = 16


def count_spots(grading: Grading, classes: Classes, grade: Array) -> Spots:
    exposed, (_, dealer_grades, _, both_grades, _) = grading.question.exposed, grading.column.shape
    if not exposed and both_grades == 1 and dealer_grades <= _MOST_GRADES_UNWALKED:
        grades = np.arange(len(grading.column))[:, None]
        outcome_at = grading.outcomes_in(grades, np.arange(3 * dealer_grades))
        return StoredSpots(grading, classes, grade, outcome_at, _unwalked(grading, classes), np.arange(len(classes)))
    walked = WalkedSpots(grading, classes, grade, grading.outcome_at)
    too_many = len(classes) * comb(52, exposed) * grading.outcome_at.shape[1] > _MOST_STORED
    return walked if too_many else walked.stored()


def _unwalked(grading: Grading, classes: Classes) -> Array:
    """[dealer's grade and comparison, class, 1]: the hands below a level, less those that share a card."""
    levels = hand_levels(grading.question.ranking, 3).astype(np.intp)
    span, grades = len(scores(grading.question.ranking)) + 1, grading.column.shape[1]
    seats = subset_index(classes.members.cards)
    level = levels[seats]
    bounds = np.array([np.full_like(level, span - 1), level + 1, level, np.zeros_like(level)])
    bounds = bounds + span * np.arange(grades)[:, None, None]
    below = np.zeros(bounds.shape, np.int32)
    for shared in range(4):  # by inclusion-exclusion
        parts = hand_parts(3, shared) * (span * grades)
        held = np.sort((parts + grading.dealer * span + levels).ravel())  # the hands that hold each set of cards
        for start in parts[:, seats]:
            below += (-1) ** shared * np.searchsorted(held, start + bounds).astype(np.int32)
    counts: Array = below[:, :-1] - below[:, 1:]
    return counts.reshape(3 * grades, -1, 1)


@cache
def _dealer_tables() -> tuple[Array, Array, list[Array]]:
    masks = hand_masks(3)
    by_suit = np.array([suit_ranks(masks, suit) for suit in range(4)], np.intp)
    holding = [np.flatnonzero((masks >> card) & 1) for card in DECK]
    return rank_sets_of(all_hands(3)).astype(np.intp), by_suit, holding


@cache
def _holding_of_suit(suit: int, least: int) -> Array:
    return np.flatnonzero((all_hands(3) // 13 == suit).sum(axis=1) >= least)


@lru_cache(maxsize=8)
def _dealer_cells(grading: Grading) -> tuple[Array, Array]:
    """What the dealer's hand adds to a cell, for each choice of exposed cards that matters; and what both hands add."""
    _, dealer_step, up_step, both_step = grading.strides
    up = (
        grading.up[hand_parts(3, grading.question.exposed)] * up_step if grading.up.any() else np.zeros((1, 1), np.intp)
    )
    return grading.dealer * dealer_step + up, grading.both * both_step


def faced(grading: Grading, hand: Cards, grade: int) -> Array:
    """[which cards are exposed, dealer's hand]: the column against `hand`; one past the last where they share a card.

    There is just one row if no condition asks which cards are exposed.
    """
    levels, seat = hand_levels(grading.question.ranking, 3), hand_index(hand)
    rank_set, by_suit, holding = _dealer_tables()
    dealer_cells, both_cells = _dealer_cells(grading)
    cells = dealer_cells + comparisons(levels[seat], levels)
    if grading.column.shape[3] > 1:
        by_ranks = levels_by_ranks(FIVE_CARD, 6)[joined_rank_sets(3, 3)[rank_set[seat]]]
        cells += both_cells.take(by_ranks).take(rank_set)
        for suit, held in enumerate(by_suit[:, seat].tolist()):
            if held.bit_count() >= 2:  # with fewer, three more cards make no flush
                few = _holding_of_suit(suit, 5 - held.bit_count())
                plain = by_ranks[rank_set[few]]
                best = np.maximum(plain, six_card_levels_by_suit()[by_suit[suit, few] | held])
                cells[:, few] += both_cells[best] - both_cells[plain]
    columns: Array = grading.column[grade].take(cells)
    for card in hand:
        columns[:, holding[card]] = grading.outcome_at.shape[1]
    return columns


@dataclass(frozen=True, eq=False)
class WalkedSpots(Spots):
    """For when the counts would be too many to keep."""

    @property
    def _block_size(self) -> int:
        return 16

    @cached_property
    def _entries_by_view(self) -> Array:
        """[view, place]: the entries of `faced` in which those cards are the exposed ones."""
        entries = np.argsort(hand_parts(3, self.exposed).ravel(), kind="stable").reshape(comb(52, self.exposed), -1)
        return entries if self.grading.up.any() else entries % len(all_hands(3))

    def _faced(self, at: int) -> tuple[Array, Array]:
        """`faced` for a class, and the view that each set of exposed cards is to its example."""
        members = self.classes.members
        columns = faced(self.grading, tuple(members.cards[at].tolist()), int(self.grade[at]))
        return columns, relabelled(self.exposed)[members.relabelling[at]]

    def _sums(self, values: Array, classes: Array) -> Array:
        sums = np.zeros((len(values), len(classes), comb(52, self.exposed)), values.dtype)
        padded = np.concatenate([values, np.zeros_like(values[:, :, :1])], axis=2)
        for place, at in enumerate(classes.tolist()):
            columns, views = self._faced(at)
            by_view = columns.take(self._entries_by_view).astype(np.intp)
            for total, by_column in zip(sums[:, place], padded[:, place], strict=True):
                if by_column.any():
                    total[views] = by_column.take(by_view).sum(axis=1)
        return sums

    def counts_by_choice(self, classes: Array, choices: Array) -> Iterator[tuple[int, Array]]:
        span, parts = self.outcome_at.shape[1] + 1, hand_parts(3, self.exposed)
        counts = np.zeros((len(classes), int(choices.max()) + 1, span), np.int64)
        for place, at in enumerate(classes.tolist()):
            columns, views = self._faced(at)
            cells = (choices[place, views].astype(np.intp) * span).take(parts) + columns
            counts[place] = np.bincount(cells.ravel(), minlength=counts[place].size).reshape(-1, span)
        return enumerate(counts[:, :, :-1].swapaxes(0, 1))

    def stored(self) -> StoredSpots:
        span, view_count = self.outcome_at.shape[1] + 1, comb(52, self.exposed)
        starts = hand_parts(3, self.exposed) * span
        counts = np.empty((span - 1, len(self.classes), view_count), np.uint16)
        for at in tracked("Counting the deals", range(len(self.classes))):
            columns, views = self._faced(at)
            found = np.bincount((starts + columns if self.exposed else columns).ravel(), minlength=view_count * span)
            counts[:, at, views] = found.reshape(view_count, span)[:, :-1].T
        return StoredSpots(
            self.grading, self.classes, self.grade, self.outcome_at, counts, np.arange(len(self.classes))
        )


def count_one_spot(grading: Grading, hand: Cards, views: Array, seen_mask: int) -> Array:
    """[outcome]: the dealer's hands that hold the cards seen, with one of `views` as the exposed ones."""
    grade, width = int(grading.seat.of(np.array(hand))), grading.outcome_at.shape[1]
    fits = np.isin(hand_parts(3, grading.question.exposed), views) & (hand_masks(3) & seen_mask == seen_mask)
    columns = np.broadcast_to(faced(grading, hand, grade), fits.shape)[fits]
    counts = np.zeros(len(grading.outcomes), np.int64)
    np.add.at(counts, grading.outcome_at[grade], np.bincount(columns, minlength=width + 1)[:width])
    return counts
