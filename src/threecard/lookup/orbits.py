"""Hands that differ only in the names of their suits form an orbit, and need counting once."""

from functools import cache
from itertools import combinations_with_replacement, permutations

import numpy as np

from threecard.cards.deck import CARD_COUNT, RANK_COUNT, SUIT_COUNT
from threecard.lookup.hands import (
    Array,
    hand_numbers,
    hand_tables,
    masks_of,
    subsets,
    suit_ranks,
)

# [relabelling, old suit]: the new suit. The first relabelling changes nothing.
RELABELLINGS = np.array(list(permutations(range(SUIT_COUNT))), np.uint8)
# [the old suit of each new one, as digits in base 4]: the relabelling.
_BY_OLD_SUITS = np.zeros(SUIT_COUNT**SUIT_COUNT, np.uint8)
_DIGITS = SUIT_COUNT ** np.arange(SUIT_COUNT)
_BY_OLD_SUITS[np.argsort(RELABELLINGS) @ _DIGITS] = np.arange(len(RELABELLINGS))
# [relabelling]: the one that undoes it.
UNDOING = _BY_OLD_SUITS[RELABELLINGS @ _DIGITS]
_SORTING_NETWORK = ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2))
# [a bit for each pair of neighbouring suits that hold the same ranks]: the hands in the orbit.
_ORBIT_SIZES = np.array([24, 12, 12, 4, 12, 6, 4, 1], np.int64)


@cache
def relabelled(size: int) -> Array:
    """Return, by [relabelling, hand], what each hand of up to three cards becomes."""
    suits, ranks = np.divmod(np.arange(CARD_COUNT, dtype=np.uint8), RANK_COUNT)
    new_cards = RELABELLINGS[:, suits] * RANK_COUNT + ranks
    return hand_numbers(new_cards.take(hand_tables(size).cards, axis=1)).astype(np.uint16)


@cache
def orbits_by_hand(size: int) -> tuple[Array, Array]:
    """Return every hand's orbit, and the relabelling that gives its canonical form."""
    if size > 3:
        return orbits(size).find(hand_tables(size).masks)
    # The canonical form of a short hand is the one with the lowest number.
    return relabelled(size).min(axis=0), relabelled(size).argmin(axis=0).astype(np.uint8)


def relabellings_of(hands: Array) -> Array:
    """Return the relabelling to the canonical form of each hand along the last axis."""
    size = hands.shape[-1]
    if size > 3:
        return _canonical_forms(masks_of(hands))[1]
    return orbits_by_hand(size)[1].take(hand_numbers(hands))


def _canonical_forms(masks: Array) -> tuple[Array, Array]:
    """Put each hand's suits in rising order of the ranks that they hold, and say how.

    >>> from threecard.cards.deck import cards_in, write_cards
    >>> two_and_ace_of_clubs_and_king_of_hearts = masks_of(np.array([[0, 12, 37]]))
    >>> write_cards(cards_in(_canonical_forms(two_and_ace_of_clubs_and_king_of_hearts)[0][0]))
    'Kh 2s As'
    """
    # A key is a suit's ranks, and then two bits that say which suit it was.
    keys = [suit_ranks(masks, suit).astype(np.uint16) << 2 | suit for suit in range(SUIT_COUNT)]
    for low, high in _SORTING_NETWORK:
        lesser = np.minimum(keys[low], keys[high])
        keys[high] = np.maximum(keys[low], keys[high])
        keys[low] = lesser
    forms = np.zeros(masks.shape, np.int64)
    old_suits = np.zeros(masks.shape, np.uint16)
    for suit, key in enumerate(keys):
        forms |= (key >> 2).astype(np.int64) << RANK_COUNT * suit
        old_suits |= (key & 3) << 2 * suit
    return forms, _BY_OLD_SUITS.take(old_suits)


class Orbits:
    """These are the orbits of one whole deck's hands, found without listing every hand.

    Five-card games need that: their 2,598,960 hands form 134,459 orbits.
    """

    def __init__(self, size: int) -> None:
        found = []
        for lengths in combinations_with_replacement(range(size + 1), SUIT_COUNT):
            if sum(lengths) == size:
                masks = np.zeros(1, np.int64)
                for suit, length in enumerate(lengths):
                    in_suit = masks_of(subsets(RANK_COUNT, length)) << RANK_COUNT * suit
                    masks = np.add.outer(masks, in_suit).ravel()
                found.append(_canonical_forms(masks)[0])
        masks = np.sort(np.concatenate(found))
        # [orbit]: its canonical form, as a mask and as cards, and how many hands it has.
        self.masks = masks[np.append(True, masks[1:] != masks[:-1])]
        self.cards = np.empty((len(self.masks), size), np.uint8)
        left = self.masks
        for column in self.cards.T:
            lowest = left & -left
            column[:] = np.bitwise_count(lowest - 1)
            left = left ^ lowest
        ranks = suit_ranks(self.masks, np.arange(SUIT_COUNT)[:, None])
        self.sizes = _ORBIT_SIZES[np.array([1, 2, 4]) @ (ranks[:-1] == ranks[1:])]

    def find(self, masks: Array) -> tuple[Array, Array]:
        """Return the orbit of each hand, and the relabelling that gives its canonical form."""
        forms, relabelling = _canonical_forms(masks)
        return np.searchsorted(self.masks, forms), relabelling


orbits = cache(Orbits)
