"""What hands of three cards come to against every dealer's hand of three.

Dealer's hands with the same ranks, level and grades are alike against any seat's hand h, but for two exceptions. So the
number of them in a column is

    (all 22,100, with those alike taken together)
    + the sum, over each set S of 1 to 3 of h's cards, of (-1)^|S| (those that hold S)      they cannot be dealt
    + (those that make a flush with h, in their true column, less the same as if they did not)

`tests/exact/test_counters.py` has the plain count that this must equal.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import comb

import numpy as np

from threecard.cards.ranking import FIVE_CARD
from threecard.lookup.grading import Grading, comparisons
from threecard.lookup.hands import Array, hand_tables, number_rows, subset_index, suit_ranks
from threecard.lookup.levels import levels_of


class _Alike:
    """The dealer's hands, in groups of those alike."""

    def __init__(self, grading: Grading) -> None:
        (_, dealer_step, up_step, *_), threes = grading.strides, hand_tables(3)
        views = threes.parts[grading.spec.exposed]
        up = grading.up[views] if grading.up.any() else np.zeros((1, 1), np.intp)
        cells, levels = (
            grading.dealer * dealer_step + up * up_step,
            levels_of(grading.spec.ranking).by_hand,
        )
        traits = np.broadcast_arrays(cells, levels, threes.rank_set)
        self.group, examples = number_rows(
            traits
        )  # [which cards are exposed, hand]; one row if no condition asks
        self.cells, self.levels, self.rank_sets = (
            trait.ravel()[examples] for trait in traits
        )  # [group]
        self._pairs = np.broadcast_arrays(views, self.group)
        if grading.both.any():
            self.with_seat = (
                levels_of(FIVE_CARD).by_ranks(6).take(threes.after_three_ranks)
            )  # [rank set, rank set]
            self.both_cells = grading.both * grading.strides[3]  # [six-card level]
            lengths = np.bitwise_count(suit_ranks(threes.masks, np.arange(4)[:, None]))
            self.suited = {
                least: np.nonzero(lengths >= least)[1].reshape(4, -1) for least in (2, 3)
            }  # [suit, place]

    @cached_property
    def by_view(self) -> tuple[Array, Array, Array]:
        """Each set of exposed cards and group that go together, and in how many dealer's hands."""
        (views, groups), (numbers, examples) = self._pairs, number_rows(self._pairs)
        return (
            views.ravel()[examples],
            groups.ravel()[examples],
            np.bincount(numbers.ravel()).astype(np.int32),
        )


_alike = lru_cache(maxsize=8)(_Alike)


class Facing:
    """For a few of the seat's hands, as [hand, card], and their grades."""

    def __init__(self, grading: Grading, hands: Array, grades: Array) -> None:
        self._grading, self._alike, self._seats = grading, _alike(grading), subset_index(hands)
        self._width = grading.outcome_at.shape[1]
        ours = levels_of(grading.spec.ranking).by_hand[self._seats, None]
        starts = grades.astype(np.intp)[:, None] * grading.strides[0]
        self._cells = (
            starts + self._alike.cells + comparisons(ours, self._alike.levels)
        )  # [hand, group]
        if self._ranks_both:
            self._unsuited = self._alike.with_seat[
                hand_tables(3).rank_set[self._seats]
            ]  # [hand, rank set]
            both = self._alike.both_cells[self._unsuited].take(self._alike.rank_sets, axis=1)
            self._by_group = grading.column.take(np.add(both, self._cells, out=both))
        else:
            self._by_group = grading.column.take(self._cells)

    @property
    def _ranks_both(self) -> bool:
        return bool(self._grading.column.shape[3] > 1)

    def _flushes(self) -> Iterator[tuple[Array, Array, Array, Array]]:
        """Some hands; the dealer's that make a flush with each; and their columns, by group alone and as they are.

        The axes are [which cards are exposed, hand, place].
        """
        if not self._ranks_both:
            return
        masks = hand_tables(3).masks[self._seats, None]
        lengths = np.bitwise_count(suit_ranks(masks, np.arange(4)))
        for length in (2, 3):  # with fewer of a suit, three more cards make no flush
            hands, suits = np.nonzero(lengths == length)
            dealers = self._alike.suited[5 - length][suits]
            ours, theirs = masks[hands], hand_tables(3).masks.take(dealers)
            flushes = levels_of(FIVE_CARD).by_suit.take(
                suit_ranks(ours | theirs, suits[:, None])
            ) * (ours & theirs == 0)
            groups = self._groups_of(hands[:, None], dealers)
            rank_sets = hands[:, None] * self._unsuited.shape[1] + hand_tables(3).rank_set[dealers]
            unsuited = self._unsuited.take(rank_sets)
            cells = self._cells.take(groups) + self._alike.both_cells.take(
                np.maximum(unsuited, flushes)
            )
            columns = self._grading.column.take(cells)
            yield hands[:, None], dealers, self._by_group.take(groups), columns

    def _groups_of(self, hands: Array, dealers: Array) -> Array:
        """[which cards are exposed, ...]: the places of those deals in any table by [hand, group]."""
        places: Array = self._alike.group.take(dealers, axis=1) + hands * self._by_group.shape[1]
        return places

    def columns(self) -> Array:
        """[hand, ...]: as `columns_faced` gives them."""
        columns: Array = self._by_group.astype(np.intp).take(self._alike.group, axis=1)
        for hands, dealers, _, found in self._flushes():
            columns.swapaxes(0, 1)[:, hands, dealers] = found
        for own, cards in zip(columns, hand_tables(3).cards[self._seats], strict=True):
            own[:, hand_tables(3).holding[1][cards].ravel()] = self._width
        return columns

    def counts(self) -> Array:
        """[hand, exposed cards, column]: the dealer's hands. Each group is counted whole, and then its exceptions."""
        exposed, hands = self._grading.spec.exposed, np.arange(len(self._seats))[:, None]
        counts = np.zeros((len(hands), comb(52, exposed), self._width), np.int32)
        views, groups, weights = self._alike.by_view
        starts, parts = hands * counts[0].size, hand_tables(3).parts[exposed] * self._width

        def add(places: Array, how_many: Array | int) -> None:
            np.add.at(counts.reshape(-1), places.ravel(), np.asarray(how_many, np.int32))

        places = starts + self._by_group
        add(
            places.take(groups, axis=1) + views * self._width if exposed else places,
            np.tile(weights, len(hands)),
        )
        for size in (1, 2, 3):  # take out the hands that share a card, by inclusion-exclusion
            # [which of its cards, hand, place].
            dealers = hand_tables(3).holding[size][hand_tables(3).parts[size][:, self._seats]]
            found = places.take(self._groups_of(hands, dealers))
            add(found + parts.take(dealers, axis=1) if exposed else found, (-1) ** size)
        for suited, dealers, by_group, columns in self._flushes():
            own = starts.take(suited) + parts.take(dealers, axis=1)
            add(own + by_group, -1)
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
    exposed = grading.spec.exposed
    return (hand_tables(3).places_of_parts if grading.up.any() else hand_tables(3).holding)[exposed]
