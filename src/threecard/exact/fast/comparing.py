"""Counting three cards against three by inclusion-exclusion, where there is no board.

The dealer's hands are sorted into kinds that fare alike. Let H(S) be the number of one kind that
hold the cards S. Then those that share no card with a seat's hand h number

    the sum, over the subsets S of h, of (-1)^|S| H(S)

Against the plain count this saves 3 s when cards have been seen, 5 s with the Six Card Bonus, and
10 s or more when some are exposed as well.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import SUIT_COUNT, Deck
from threecard.cards.ranking import FIVE_CARD
from threecard.exact.spots import Spots
from threecard.lookup.grading import Grading, comparisons
from threecard.lookup.hands import (
    Array,
    hand_numbers,
    hand_tables,
    hand_ways,
    number_rows,
    suit_ranks,
)
from threecard.lookup.levels import levels_of

# With more kinds of dealer's hand than this, the plain count is about as quick.
_MOST_KINDS = 32_000
_MOST_KEPT = 1 << 27


class Batch(NamedTuple):
    """A batch is the deals between some classes of the seat's hands and some dealer's hands."""

    classes: Array
    # Each is a place in `Grading.dealer_cells`, once that is flattened.
    dealers: Array
    # [class, dealer]: what the two together add to the cell, and how many deals there are.
    shared: Array
    deals: Array


class Holding:
    """This is H, for the dealer's hands that have been added so far.

    It leaves out the last term, for S = h. Just one of the dealer's hands holds all of h.

    >>> from threecard.lookup.hands import hand_index
    >>> every = np.arange(len(hand_tables(3).cards))
    >>> holding = Holding(Deck.of(decks=2), np.zeros((1, len(every)), int), 1)
    >>> holding.add(every)
    >>> int(holding.sum_for(np.array([hand_index([0, 0, 1])]))[0, 0]) - 1 == 101 * 100 * 99 // 6
    True
    """

    def __init__(self, deck: Deck, kinds: Array, kind_count: int) -> None:
        """`kinds` is listed by [which cards are exposed, dealer's hand]."""
        self._subsets, terms = _subsets_and_terms(deck)
        most = np.bincount(kinds.ravel(), np.tile(hand_ways(deck, 3), len(kinds))).max()
        self.narrowest_type = np.min_scalar_type(int(most))
        # H is kept in units of one over `_scale`.
        self._scale = 6
        self._held: Array = np.zeros((self._subsets.max() + 1, kind_count), np.int32)
        self._places = np.hstack([self._subsets * kind_count + own[:, None] for own in kinds])
        self._terms = np.tile(terms, len(kinds))

    def add(self, dealers: Array) -> None:
        places = self._places.take(dealers, axis=0).ravel()
        np.add.at(self._held.ravel(), places, self._terms.take(dealers, axis=0).ravel())

    def finish(self) -> None:
        """Make H quicker to read, once no more will be added.

        Its negative terms wrap around in the narrow type, and so their sums still come out right.
        """
        self._held //= self._scale
        self._held = self._held.astype(self.narrowest_type)
        self._scale = 1

    def sum_for(self, seats: Array) -> Array:
        """Return the sum by [seat's hand, kind]."""
        terms = self._held.take(self._subsets.take(seats, axis=0).T, axis=0)
        return np.asarray(np.add.reduce(terms, dtype=terms.dtype) // self._scale)


@lru_cache(maxsize=2)
def _subsets_and_terms(deck: Deck) -> tuple[Array, Array]:
    """Return, by [hand, subset S of up to two of its cards], S's number and what H(S) gains.

    The copies of a hand are shared evenly among the deck's copies of S. A hand that repeats a card
    holds S in two or three places, so the gain is given in sixths, and with its sign.
    """
    subsets: list[Array] = []
    terms: list[Array] = []
    start = 0
    for size, parts in enumerate(hand_tables(3).parts[:3]):
        copies = np.maximum(hand_ways(deck, size)[parts], 1)
        terms.extend((-1) ** size * 6 * hand_ways(deck, 3) // copies)
        subsets.extend(start + parts)
        start += len(hand_tables(size).cards)
    return np.column_stack(subsets), np.column_stack(terms).astype(np.int32)


def batches_of(spots: Spots) -> Iterator[Batch] | None:
    """Return every deal in batches, or None if there are too many kinds of dealer's hand."""
    grading = spots.grading
    traits = dealer_traits(spots)
    if grading.sizes.both > 1:
        traits += _rank_traits(grading)
    # The hands that the deck cannot deal all make one kind.
    dealt = hand_ways(grading.spec.deck, 3) > 0
    kinds, examples = number_rows(np.where(dealt, trait.astype(np.intp), -1) for trait in traits)
    if len(examples) > _MOST_KINDS:
        return None
    if grading.sizes.both > 1:
        return chain(_by_ranks(spots, kinds, examples), _flushes_moved(spots))
    return _by_levels(spots, kinds, examples) if has_room(spots, len(examples)) else None


def dealer_traits(spots: Spots) -> list[Array]:
    """Return the view and the part of the cell, by [which cards are exposed, dealer's hand]."""
    exposed = hand_tables(3).parts[spots.grading.spec.exposed]
    return [spots.views.table[0, exposed], spots.grading.dealer_cells]


def add_up(spots: Spots, batches: Iterator[Batch], counts: Array, choices: Array | None) -> None:
    """Add deals to counts by [column, class, view], or by choice if `choices` are given."""
    grading = spots.grading
    views, dealer_cells = dealer_traits(spots)
    # [relabelling, view under no relabelling]: the view.
    turned = spots.views.table[:, spots.views.examples[0]]
    for classes, dealers, shared, deals in batches:
        cells = dealer_cells.take(dealers) + shared
        cells += spots.grade[classes, None] * grading.strides.player
        places = np.multiply(grading.column.take(cells), counts[0].size, dtype=np.intp)
        places += classes[:, None] * counts.shape[2]
        if grading.spec.exposed or choices is not None:
            groups = turned[spots.classes.relabelling[classes]]
            if choices is not None:
                groups = choices.take(classes[:, None] * choices.shape[1] + groups)
            places += groups.take(views.take(dealers), axis=1)
        np.add.at(counts.ravel(), places.ravel(), deals.astype(counts.dtype, copy=False).ravel())


def _deciding_levels(grading: Grading) -> Array:
    """Return each hand's level, or one level for all if no condition asks who is ahead."""
    levels = levels_of(grading.spec.ranking).by_hand
    return np.zeros_like(levels) if (grading.column == grading.column[..., :1]).all() else levels


def _less_own_hand(sums: Array, own_kinds: Array) -> Array:
    """Take the last term off sums by [seat, kind], given the kinds of the seats' own hands."""
    for kinds in own_kinds:
        sums[np.arange(len(sums)), kinds] -= 1
    return sums


def has_room(spots: Spots, kind_count: int) -> bool:
    """Return whether `by_comparison` can keep its counts for so many kinds."""
    return kind_count <= _MOST_KINDS and len(spots.classes) * kind_count <= _MOST_KEPT


def by_comparison(spots: Spots, kinds: Array, kind_count: int) -> Iterator[tuple[Array, Array]]:
    """Yield some classes, and the dealer's hands that they face by [comparison, class, kind].

    The dealer's hands are added in order of level, and H is read before and after each seat's own.
    """
    holding = Holding(spots.grading.spec.deck, kinds, kind_count)
    seats = hand_numbers(spots.classes.cards)
    levels = _deciding_levels(spots.grading)
    dealers_at = by_level(levels, levels.max() + 1)
    seats_at = by_level(levels[seats], levels.max() + 1)
    below, up_to = np.zeros((2, len(seats), kind_count), holding.narrowest_type)
    for dealers, here in zip(dealers_at, seats_at, strict=True):
        below[here] = holding.sum_for(seats[here])
        holding.add(dealers)
        up_to[here] = holding.sum_for(seats[here])
    holding.finish()
    for block in spots.blocks("Counting the deals", len(seats), kind_count):
        behind = holding.sum_for(seats[block]) - up_to[block]
        even = _less_own_hand(up_to[block] - below[block], kinds[:, seats[block]])
        yield block, np.stack([behind, even, below[block]])


def _by_levels(spots: Spots, kinds: Array, examples: Array) -> Iterator[Batch]:
    for block, found in by_comparison(spots, kinds, len(examples)):
        for comparison, deals in enumerate(found):
            yield Batch(block, examples, np.full((len(block), 1), comparison), deals)


def _by_ranks(spots: Spots, kinds: Array, examples: Array) -> Iterator[Batch]:
    """Count as if no six cards made a flush. The dealer's hands of a kind have the same ranks."""
    holding = Holding(spots.grading.spec.deck, kinds, len(examples))
    holding.add(np.arange(kinds.shape[1]))
    holding.finish()
    dealers = examples % kinds.shape[1]
    alike, first = number_rows(trait[dealers] for trait in _rank_traits(spots.grading))
    for block in spots.blocks("Counting the deals", len(spots.classes), len(examples) // 2):
        seats = hand_numbers(spots.classes.cards[block])
        deals = _less_own_hand(holding.sum_for(seats), kinds[:, seats])
        shared = _shared_cells(spots.grading, seats, dealers[first]).take(alike, axis=1)
        yield Batch(block, examples, shared, deals)


def _rank_traits(grading: Grading) -> list[Array]:
    return [_deciding_levels(grading), hand_tables(3).rank_set]


def _flushes_moved(spots: Spots) -> Iterator[Batch]:
    """Move the deals whose six cards make a flush from where their ranks alone put them."""
    threes = hand_tables(3)
    spec = spots.grading.spec
    seats = hand_numbers(spots.classes.cards)
    for suit, length in product(range(SUIT_COUNT), (2, 3)):
        in_suit = suit_ranks(threes.masks, suit)
        lengths = np.bitwise_count(in_suit)
        classes = np.flatnonzero(lengths[seats] == length)
        dealers = np.flatnonzero((lengths >= 5 - length) & (hand_ways(spec.deck, 3) > 0))
        for block in spots.blocks("Counting the flushes", len(classes), len(dealers)):
            own = seats[classes[block]]
            deals = (threes.masks[own, None] & threes.masks[dealers] == 0).astype(np.int32)
            flushes = levels_of(FIVE_CARD).by_suit.take(in_suit[own, None] | in_suit[dealers])
            unsuited = _shared_cells(spots.grading, own, dealers)
            suited = _shared_cells(spots.grading, own, dealers, flushes)
            for start in range(0, spots.grading.dealer_cells.size, len(in_suit)):
                yield Batch(classes[block], start + dealers, unsuited, -deals)
                yield Batch(classes[block], start + dealers, suited, deals)


def _shared_cells(grading: Grading, seats: Array, dealers: Array, flush: Array | int = 0) -> Array:
    """Return, by [seat, dealer], what the comparison and all six cards add to a cell."""
    threes = hand_tables(3)
    levels = levels_of(grading.spec.ranking).by_hand
    by_ranks = levels_of(FIVE_CARD).by_ranks(6)[threes.after_three_ranks[threes.rank_set[seats]]]
    both = np.maximum(by_ranks.take(threes.rank_set[dealers], axis=1), flush)
    compared = comparisons(levels[seats, None], levels[dealers])
    return np.asarray(grading.both.take(both) * grading.strides.both + compared)


def by_level(levels: Array, level_count: int) -> list[Array]:
    """Return, for each level, the places in `levels` that hold it, once that is flattened."""
    flat = levels.astype(np.uint16, copy=False).ravel()
    order = np.argsort(flat, kind="stable")
    ends = np.searchsorted(flat, np.arange(level_count, dtype=np.uint16), "right", order)
    return np.split(order, ends)[:level_count]
