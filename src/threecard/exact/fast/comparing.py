"""Counting three cards against three by inclusion-exclusion, where there is no board.

The dealer's hands are sorted into kinds that fare alike. Let H(S) be the number of one kind that
hold the cards S. Then those that share no card with a seat's hand h number

    the sum, over the subsets S of h, of (-1)^|S| H(S)

Against the plain count this saves 3 s when cards have been seen, 5 s with the Six Card Bonus, and
10 s or more when some are exposed as well.
"""

from functools import lru_cache
from itertools import product

import numpy as np

from threecard.cards.deck import SUIT_COUNT, Deck
from threecard.cards.ranking import FIVE_CARD
from threecard.exact.spots import Spots, StoredSpots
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
_MOST_KINDS = 24_000


class Holding:
    """This is H, for the dealer's hands that have been added so far.

    It leaves out the last term, for S = h. Just one of the dealer's hands holds all of h.

    >>> from threecard.lookup.hands import hand_index
    >>> every = np.arange(len(hand_tables(3).cards))
    >>> holding = Holding(Deck.of(decks=2), np.zeros((1, len(every)), int))
    >>> holding.add(every)
    >>> int(holding.sum_for(np.array([hand_index([0, 0, 1])]))[0, 0]) - 1 == 101 * 100 * 99 // 6
    True
    """

    def __init__(self, deck: Deck, kinds: Array) -> None:
        """`kinds` is listed by [which cards are exposed, dealer's hand]."""
        self._subsets, terms = _subsets_and_terms(deck)
        self._sixths = np.zeros((self._subsets.max() + 1, kinds.max() + 1), np.int32)
        self._places = np.hstack(
            [self._subsets * (kinds.max() + 1) + own[:, None] for own in kinds]
        )
        self._terms = np.tile(terms, len(kinds))

    def add(self, dealers: Array) -> None:
        places = self._places.take(dealers, axis=0).ravel()
        np.add.at(self._sixths.ravel(), places, self._terms.take(dealers, axis=0).ravel())

    def sum_for(self, seats: Array) -> Array:
        """Return the sum by [seat's hand, kind]."""
        terms = self._sixths.take(self._subsets.take(seats, axis=0).T, axis=0)
        return np.asarray(np.add.reduce(terms, dtype=np.int32) // 6)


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


def count_spots(spots: Spots) -> Spots | None:
    """Return the spots counted once and for all, or None if this method does not suit them."""
    grading = spots.grading
    traits = [
        spots.views.table[0, hand_tables(3).parts[grading.spec.exposed]],
        grading.dealer_cells,
    ]
    if grading.sizes.both > 1:
        traits += _rank_traits(grading)
    kinds, examples = number_rows(traits)
    store = spots.empty_store()
    if store is None or grading.board_size or len(examples) > _MOST_KINDS:
        return None
    if grading.sizes.both > 1:
        _count_by_ranks(store, kinds, examples)
        _move_flushes(store)
    else:
        _count_by_level(store, kinds, examples)
    return store


def _deciding_levels(grading: Grading) -> Array:
    """Return each hand's level, or one level for all if no condition asks who is ahead."""
    levels = levels_of(grading.spec.ranking).by_hand
    return np.zeros_like(levels) if (grading.column == grading.column[..., :1]).all() else levels


def _less_own_hand(sums: Array, own_kinds: Array) -> Array:
    """Take the last term off sums by [seat, kind], given the kinds of the seats' own hands."""
    for kinds in own_kinds:
        sums[np.arange(len(sums)), kinds] -= 1
    return sums


def _count_by_level(store: StoredSpots, kinds: Array, examples: Array) -> None:
    """Add the dealer's hands in order of level, and read H before and after each seat's own."""
    holding = Holding(store.grading.spec.deck, kinds)
    seats = hand_numbers(store.classes.cards)
    levels = _deciding_levels(store.grading)
    dealers_at = by_level(levels, levels.max() + 1)
    seats_at = by_level(levels[seats], levels.max() + 1)
    below, up_to = np.zeros((2, len(seats), len(examples)), store.counts.dtype)
    for dealers, here in zip(dealers_at, seats_at, strict=True):
        below[here] = holding.sum_for(seats[here])
        holding.add(dealers)
        up_to[here] = holding.sum_for(seats[here])
    for block in store.blocks("Counting the deals", len(seats), len(examples)):
        behind = holding.sum_for(seats[block]) - up_to[block]
        even = _less_own_hand(up_to[block] - below[block], kinds[:, seats[block]])
        for comparison, deals in enumerate([behind, even, below[block]]):
            _add(store, block, examples, comparison, deals)


def _count_by_ranks(store: StoredSpots, kinds: Array, examples: Array) -> None:
    """Count as if no six cards made a flush. The dealer's hands of a kind have the same ranks."""
    holding = Holding(store.grading.spec.deck, kinds)
    holding.add(np.arange(kinds.shape[1]))
    dealers = examples % kinds.shape[1]
    alike, first = number_rows(trait[dealers] for trait in _rank_traits(store.grading))
    for block in store.blocks("Counting the deals", len(store.classes), len(examples)):
        seats = hand_numbers(store.classes.cards[block])
        deals = _less_own_hand(holding.sum_for(seats), kinds[:, seats])
        shared = _shared_cells(store, seats, dealers[first]).take(alike, axis=1)
        _add(store, block, examples, shared, deals)


def _rank_traits(grading: Grading) -> list[Array]:
    return [_deciding_levels(grading), hand_tables(3).rank_set]


def _move_flushes(store: StoredSpots) -> None:
    """Move the deals whose six cards make a flush from where their ranks alone put them."""
    threes = hand_tables(3)
    spec = store.grading.spec
    seats = hand_numbers(store.classes.cards)
    for suit, length in product(range(SUIT_COUNT), (2, 3)):
        in_suit = suit_ranks(threes.masks, suit)
        lengths = np.bitwise_count(in_suit)
        classes = np.flatnonzero(lengths[seats] == length)
        dealers = np.flatnonzero((lengths >= 5 - length) & (hand_ways(spec.deck, 3) > 0))
        for block in store.blocks("Counting the flushes", len(classes), len(dealers)):
            own = seats[classes[block]]
            deals = (threes.masks[own, None] & threes.masks[dealers] == 0).astype(np.int32)
            flushes = levels_of(FIVE_CARD).by_suit.take(in_suit[own, None] | in_suit[dealers])
            unsuited = _shared_cells(store, own, dealers)
            suited = _shared_cells(store, own, dealers, flushes)
            for start in range(0, store.grading.dealer_cells.size, len(in_suit)):
                _add(store, classes[block], start + dealers, unsuited, -deals)
                _add(store, classes[block], start + dealers, suited, deals)


def _shared_cells(
    store: StoredSpots, seats: Array, dealers: Array, flush: Array | int = 0
) -> Array:
    """Return, by [seat, dealer], what the comparison and all six cards add to a cell."""
    grading = store.grading
    threes = hand_tables(3)
    levels = levels_of(grading.spec.ranking).by_hand
    by_ranks = levels_of(FIVE_CARD).by_ranks(6)[threes.after_three_ranks[threes.rank_set[seats]]]
    both = np.maximum(by_ranks.take(threes.rank_set[dealers], axis=1), flush)
    compared = comparisons(levels[seats, None], levels[dealers])
    return np.asarray(grading.both.take(both) * grading.strides.both + compared)


def _add(
    store: StoredSpots, classes: Array, dealers: Array, shared: Array | int, deals: Array
) -> None:
    """Add deals by [class, dealer]. A dealer is a place in `dealer_cells`, once flattened."""
    grading = store.grading
    exposed = hand_tables(3).parts[grading.spec.exposed].take(dealers)
    views = store.views.table[store.classes.relabelling[classes]].take(exposed, axis=1)
    cells = grading.dealer_cells.take(dealers) + shared
    columns = grading.columns_in(store.grade[classes, None], cells)
    places = np.multiply(columns, store.counts[0].size, dtype=np.intp)
    places += classes[:, None] * store.views.count
    places += views
    np.add.at(store.counts.ravel(), places.ravel(), deals.astype(store.counts.dtype).ravel())


def by_level(levels: Array, level_count: int) -> list[Array]:
    """Return, for each level, the places in `levels` that hold it, once that is flattened."""
    flat = levels.astype(np.uint16, copy=False).ravel()
    order = np.argsort(flat, kind="stable")
    ends = np.searchsorted(flat, np.arange(level_count, dtype=np.uint16), "right", order)
    return np.split(order, ends)[:level_count]
