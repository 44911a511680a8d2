"""Hands that differ only in the names of their suits form an orbit, and need counting once."""

from functools import cache, cached_property
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from threecard.lookup.hands import (
    Array,
    cards_of,
    hand_tables,
    masks_of,
    subset_index,
    subsets,
    suit_ranks,
)

RELABELLINGS = np.array(
    list(permutations(range(4))), np.uint8
)  # [relabelling, old suit]: new suit. The first is none
UNDOING = np.array(
    [RELABELLINGS.tolist().index(order) for order in np.argsort(RELABELLINGS).tolist()]
)  # [relabelling]
_NUMBERS = np.zeros(256, np.uint8)  # [the old suit of each new one, two bits each]: the relabelling
_NUMBERS[(np.argsort(RELABELLINGS) << np.arange(0, 8, 2)).sum(axis=1)] = np.arange(
    len(RELABELLINGS)
)
_SORTING_NETWORK = ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2))
_ORBIT_SIZES = np.array(
    [24, 12, 12, 4, 12, 6, 4, 1]
)  # [which neighbouring suits hold the same ranks, a bit each]


class StandIns(NamedTuple):
    """Hands that stand for all the hands of their size: either every one, or the canonical form of each orbit."""

    cards: Array
    masks: Array
    weight: Array  # how many hands each stands for
    orbit: Array
    relabelling: Array


def canonical_forms(masks: Array) -> tuple[Array, Array]:
    """Each hand with its suits in rising order of the ranks that they hold; and the relabelling that gives that.

    >>> from threecard.cards.deck import cards_in, write_cards
    >>> ace_and_two_of_clubs_and_king_of_hearts = np.array([1 << 12 | 1 << 0 | 1 << 37])
    >>> write_cards(cards_in(canonical_forms(ace_and_two_of_clubs_and_king_of_hearts)[0][0]))
    'Kh 2s As'
    """
    keys = [suit_ranks(masks, suit).astype(np.uint16) * 4 + suit for suit in range(4)]
    for a, b in _SORTING_NETWORK:
        keys[a], keys[b] = np.minimum(keys[a], keys[b]), np.maximum(keys[a], keys[b])
    forms, old_suits = np.zeros(masks.shape, np.int64), np.zeros(masks.shape, np.uint16)
    for suit, key in enumerate(keys):
        forms |= (key >> 2).astype(np.int64) << 13 * suit
        old_suits |= (key & 3) << 2 * suit
    return forms, _NUMBERS.take(old_suits)


class Orbits:
    """Those of one size of hand. Get them from `orbits`."""

    def __init__(self, size: int) -> None:
        self.size, found = size, []
        for lengths in product(range(size + 1), repeat=4):
            if sum(lengths) == size and list(lengths) == sorted(lengths):
                masks = np.zeros(1, np.int64)
                for suit, length in enumerate(lengths):
                    masks = np.add.outer(masks, masks_of(subsets(13, length)) << 13 * suit).ravel()
                found.append(canonical_forms(masks)[0])
        masks = np.sort(np.concatenate(found))
        masks = masks[np.append(True, masks[1:] != masks[:-1])]
        alike = sum(
            (suit_ranks(masks, suit) == suit_ranks(masks, suit + 1)) << suit for suit in range(3)
        )
        numbers, unchanged = np.arange(len(masks)), np.zeros(len(masks), np.uint8)
        self.canonical = StandIns(
            cards_of(masks, size), masks, _ORBIT_SIZES[alike], numbers, unchanged
        )

    def find(self, masks: Array) -> tuple[Array, Array]:
        """The orbit of each hand, and its relabelling."""
        forms, relabelling = canonical_forms(masks)
        return np.searchsorted(self.canonical.masks, forms), relabelling

    @cached_property
    def every(self) -> StandIns:
        cards, masks = hand_tables(self.size).cards, hand_tables(self.size).masks
        return StandIns(cards, masks, np.ones(len(masks), np.uint8), *self.find(masks))

    @cached_property
    def relabelled(self) -> Array:
        """[relabelling, hand]: the hand that it becomes."""
        cards = hand_tables(self.size).cards
        return subset_index(RELABELLINGS[:, cards // 13] * 13 + cards % 13).astype(np.uint16)


orbits = cache(Orbits)


def as_dealt(by_view: Array, relabelling: Array, exposed: int) -> Array:
    """[..., hand, exposed cards]: from the suits of each hand's canonical form to its own."""
    if not relabelling.any():
        return by_view
    turned: Array = by_view[
        ..., np.arange(len(relabelling))[:, None], orbits(exposed).relabelled[relabelling]
    ]
    return turned


def as_canonical(by_cards: Array, relabelling: Array, exposed: int) -> Array:
    """The reverse of `as_dealt`."""
    return as_dealt(by_cards, UNDOING[relabelling], exposed)
