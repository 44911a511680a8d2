"""Counting by inclusion-exclusion, where the two hands meet only in being compared.

The dealer's hands are sorted into kinds by view and grade, and are added in order of level to
H(S), the number so far of each kind that hold the cards S. At any moment, those that share no card
with a seat's hand h number

    the sum, over the subsets S of h, of (-1)^|S| H(S)

Reading that just before and just after h's own level gives the hands that it beats and ties.

This saves about 3 s when cards have been seen, and up to 20 s when some are exposed as well.

>>> from threecard.cards.deck import Deck
>>> from threecard.lookup.hands import hand_index
>>> hand = np.array([hand_index([0, 0, 1])])
>>> one_kind = np.zeros((1, len(hand_tables(3).cards)), int)
>>> below, up_to, total = count_by_level(Deck.of(decks=2), one_kind[0], one_kind, hand)
>>> int(total[0, 0]) == 101 * 100 * 99 // 6
True
"""

import numpy as np

from threecard.cards.deck import Deck
from threecard.core.progress import tracked
from threecard.exact.spots import Spots
from threecard.game.outcome import AHEAD, BEHIND, EVEN
from threecard.lookup.hands import Array, hand_numbers, hand_tables, hand_ways, number_rows
from threecard.lookup.levels import levels_of

# With more kinds of dealer's hand than this, the plain count is as quick.
_MOST_KINDS = 4000
# H is kept in sixths, since a dealer's hand that repeats a card adds to H(S) in two or three parts.
_SIXTHS = 6


def count_spots(spots: Spots) -> Spots | None:
    """Return the spots counted once and for all, or None if this method does not suit them."""
    grading = spots.grading
    spec = grading.spec
    if grading.sizes.both > 1 or grading.board_size:
        return None
    exposed = hand_tables(3).parts[spec.exposed]
    kinds, examples = number_rows([spots.views.table[0, exposed], grading.dealer_cells])
    store = spots.empty_store()
    if store is None or len(examples) > _MOST_KINDS:
        return None
    levels = levels_of(spec.ranking).by_hand
    below, up_to, total = count_by_level(
        spec.deck, levels, kinds, hand_numbers(spots.classes.cards)
    )
    cells = grading.dealer_cells.flat[examples]
    views = spots.views.table[:, exposed.flat[examples]]
    for block in store.blocks("Counting the deals", len(spots.classes)):
        places = block[:, None] * spots.views.count + views[spots.classes.relabelling[block]]
        by_comparison = {
            BEHIND: total[block] - up_to[block],
            EVEN: up_to[block] - below[block],
            AHEAD: below[block],
        }
        for comparison, found in by_comparison.items():
            columns = grading.columns_in(spots.grade[block, None], cells + comparison)
            targets = columns.astype(np.intp) * store.counts[0].size + places
            counts = found.astype(store.counts.dtype)
            np.add.at(store.counts.reshape(-1), targets.ravel(), counts.ravel())
    return store


def count_by_level(deck: Deck, levels: Array, kinds: Array, seats: Array) -> Array:
    """Count the dealer's hands below each seat's level, those up to it, and all of them.

    `levels` is by hand, and `kinds` by [which cards are exposed, hand]. `seats` are numbers of
    hands. The result is [which count, seat, kind].
    """
    kind_count = int(kinds.max()) + 1
    subsets, terms = _subsets_and_terms(deck)
    holding = np.zeros((subsets.max() + 1, kind_count), np.int32)
    # [hand, subset, which cards are exposed]: the place in `holding` that it adds to, and how much.
    places = subsets[:, :, None] * kind_count + kinds.T[:, None]
    added = np.broadcast_to(terms[:, :, None], places.shape)
    most = np.bincount(kinds.ravel(), np.tile(hand_ways(deck, 3), len(kinds))).max()
    counts = np.zeros((3, len(seats), kind_count), np.min_scalar_type(int(most)))

    def read(some: Array) -> Array:
        return np.asarray(holding[subsets[seats[some]]].sum(axis=1, dtype=np.int32) // _SIXTHS)

    level_count = int(levels.max()) + 1
    dealers_at = by_level(levels, level_count)
    seats_at = by_level(levels[seats], level_count)
    for level in tracked("Counting the deals", range(level_count)):
        dealers = dealers_at[level]
        here = seats_at[level]
        counts[0, here] = read(here)
        np.add.at(holding.reshape(-1), places[dealers].ravel(), added[dealers].ravel())
        counts[1, here] = read(here)
    for here in seats_at:
        counts[2, here] = read(here)
    # The last term is for S = h. Just one dealer's hand holds all of h, and it ties with h.
    for own_kinds in kinds[:, seats]:
        counts[1:, np.arange(len(seats)), own_kinds] -= 1
    return counts


def _subsets_and_terms(deck: Deck) -> tuple[Array, Array]:
    """Return, by [hand, subset of up to two of its cards], a number for S and what H(S) gains.

    A deck holds `ways(S)` copies of S. The copies of a hand are shared evenly among them.
    """
    subsets = []
    terms = []
    start = 0
    for size, parts in enumerate(hand_tables(3).parts[:3]):
        copies = np.maximum(hand_ways(deck, size)[parts], 1)
        subsets.append(start + parts)
        terms.append((-1) ** size * _SIXTHS * hand_ways(deck, 3) // copies)
        start += len(hand_tables(size).cards)
    return np.concatenate(subsets).T, np.concatenate(terms).T.astype(np.int32)


def by_level(levels: Array, level_count: int) -> list[Array]:
    """Return, for each level, the places in `levels` that hold it, once that is flattened."""
    order = np.argsort(levels.astype(np.uint16), axis=None, kind="stable")
    ends = np.searchsorted(
        levels.ravel(), np.arange(level_count, dtype=levels.dtype), "right", order
    )
    return np.split(order, ends)
