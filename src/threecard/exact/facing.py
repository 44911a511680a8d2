"""What hands of three cards come to against every dealer's hand of three."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from threecard.core.ranking import FIVE_CARD
from threecard.lookup.grading import Grading, comparisons
from threecard.lookup.hands import (
    Array,
    all_hands,
    hand_masks,
    hand_parts,
    joined_rank_sets,
    number_rows,
    rank_sets_of,
    subset_index,
    suit_ranks,
)
from threecard.lookup.levels import hand_levels, levels_by_ranks, six_card_levels_by_suit


class _Kinds(NamedTuple):
    """Dealer's hands that are alike against any seat's, unless they share a card with it or make a flush with it."""

    of: Array  # [which cards are exposed, dealer's hand]; just one row if no condition asks
    cells: Array  # [kind]: what it adds to a cell
    levels: Array
    rank_sets: Array


@cache
def _rank_sets() -> Array:
    return rank_sets_of(all_hands(3)).astype(np.intp)


@cache
def _places_of_parts(size: int) -> Array:
    """[set of `size` cards, place]: where it is in `hand_parts`, flattened."""
    return np.argsort(hand_parts(3, size).ravel().astype(np.uint16), kind="stable").reshape(comb(52, size), -1)


@cache
def _holding(size: int) -> Array:
    """[set of `size` cards, place]: the hands that hold it."""
    return _places_of_parts(size) % comb(52, 3)


@cache
def _holding_of_suit(least: int) -> Array:
    """[suit, place]: the hands with at least so many of its cards."""
    lengths = np.bitwise_count(suit_ranks(hand_masks(3), np.arange(4)[:, None]))
    return np.nonzero(lengths >= least)[1].reshape(4, -1)


@lru_cache(maxsize=8)
def _kinds(grading: Grading) -> _Kinds:
    _, dealer_step, up_step, _ = grading.strides
    up = grading.up[hand_parts(3, grading.question.exposed)] if grading.up.any() else np.zeros((1, 1), np.intp)
    cells, levels = grading.dealer * dealer_step + up * up_step, hand_levels(grading.question.ranking, 3)
    traits = np.broadcast_arrays(cells, levels, _rank_sets())
    kinds, examples = number_rows(traits)
    return _Kinds(kinds, *(trait.ravel()[examples] for trait in traits))


@lru_cache(maxsize=8)
def _kinds_by_view(grading: Grading) -> tuple[Array, Array, Array]:
    """Each set of exposed cards and kind that go together, and in how many dealer's hands."""
    views, kinds = np.broadcast_arrays(hand_parts(3, grading.question.exposed), _kinds(grading).of)
    numbers, examples = number_rows([views, kinds])
    return views.ravel()[examples], kinds.ravel()[examples], np.bincount(numbers.ravel()).astype(np.int32)


class Facing:
    """For a few of the seat's hands, as [hand, card], and their grades."""

    def __init__(self, grading: Grading, hands: Array, grades: Array) -> None:
        self._grading, self._kinds, self._seats = grading, _kinds(grading), subset_index(hands)
        self._width = grading.outcome_at.shape[1]
        ours = hand_levels(grading.question.ranking, 3)[self._seats, None]
        starts = grades.astype(np.intp)[:, None] * grading.strides[0]
        self._cells = starts + self._kinds.cells + comparisons(ours, self._kinds.levels)  # [hand, kind]
        if self._ranks_both:
            by_ranks = levels_by_ranks(FIVE_CARD, 6).take(joined_rank_sets(3, 3)[_rank_sets()[self._seats]])
            self._unsuited = by_ranks.take(self._kinds.rank_sets, axis=1)
            self._by_kind = self._columns(self._cells, self._unsuited)
        else:
            self._by_kind = grading.column.take(self._cells)

    @property
    def _ranks_both(self) -> bool:
        return bool(self._grading.column.shape[3] > 1)

    def _columns(self, cells: Array, six_card_levels: Array) -> Array:
        grading = self._grading
        columns: Array = grading.column.take(cells + (grading.both * grading.strides[3]).take(six_card_levels))
        return columns

    def _flushes(self) -> Iterator[tuple[Array, Array, Array, Array]]:
        """Some hands; the dealer's that make a flush with each; and their columns, by kind alone and as they are.

        The axes are [which cards are exposed, hand, place].
        """
        if not self._ranks_both:
            return
        masks = hand_masks(3)[self._seats, None]
        lengths = np.bitwise_count(suit_ranks(masks, np.arange(4)))
        for length in (2, 3):  # with fewer of a suit, three more cards make no flush
            hands, suits = np.nonzero(lengths == length)
            dealers = _holding_of_suit(5 - length)[suits]
            ours, theirs = masks[hands], hand_masks(3).take(dealers)
            flushes = six_card_levels_by_suit().take(suit_ranks(ours | theirs, suits[:, None])) * (ours & theirs == 0)
            kinds = self._kinds_of(hands[:, None], dealers)
            columns = self._columns(self._cells.take(kinds), np.maximum(self._unsuited.take(kinds), flushes))
            yield hands[:, None], dealers, self._by_kind.take(kinds), columns

    def _kinds_of(self, hands: Array, dealers: Array) -> Array:
        """[which cards are exposed, ...]: the places of those deals in any table by [hand, kind]."""
        places: Array = self._kinds.of.take(dealers, axis=1) + hands * self._by_kind.shape[1]
        return places

    def columns(self) -> Array:
        """[hand, ...]: as `columns_faced` gives them."""
        columns: Array = self._by_kind.astype(np.intp).take(self._kinds.of, axis=1)
        for hands, dealers, _, found in self._flushes():
            columns.swapaxes(0, 1)[:, hands, dealers] = found
        for own, cards in zip(columns, all_hands(3)[self._seats], strict=True):
            own[:, _holding(1)[cards].ravel()] = self._width
        return columns

    def counts(self) -> Array:
        """[hand, exposed cards, column]: the dealer's hands. Each kind is counted whole, and then its exceptions."""
        exposed, hands = self._grading.question.exposed, np.arange(len(self._seats))[:, None]
        counts = np.zeros((len(hands), comb(52, exposed), self._width), np.int32)
        views, kinds, weights = _kinds_by_view(self._grading)
        starts, parts = hands * counts[0].size, hand_parts(3, exposed) * self._width

        def add(places: Array, how_many: Array | int) -> None:
            np.add.at(counts.reshape(-1), places.ravel(), np.asarray(how_many, np.int32))

        add(starts + views * self._width + self._by_kind.take(kinds, axis=1), np.tile(weights, len(hands)))
        places = (starts + self._by_kind).ravel()
        for size in (1, 2, 3):  # take out the hands that share a card, by inclusion-exclusion
            dealers = _holding(size)[hand_parts(3, size)[:, self._seats]]  # [which of its cards, hand, place]
            found = places.take(self._kinds_of(hands, dealers))
            add(found + parts.take(dealers, axis=1) if exposed else found, (-1) ** size)
        for suited, dealers, by_kind, columns in self._flushes():
            own = starts.take(suited) + parts.take(dealers, axis=1)
            add(own + by_kind, -1)
            add(own + columns, 1)
        return counts


def columns_faced(grading: Grading, hand: Array, grade: int) -> Array:
    """[which cards are exposed, dealer's hand]: the column against `hand`; one past the last where they share a card.

    There is just one row if no condition asks which cards are exposed.
    """
    columns: Array = Facing(grading, hand[None], np.array([grade])).columns()[0]
    return columns


def entries_by_view(grading: Grading) -> Array:
    """[view, place]: the entries of `columns_faced` in which those cards are the exposed ones."""
    exposed = grading.question.exposed
    return _places_of_parts(exposed) if grading.up.any() else _holding(exposed)
