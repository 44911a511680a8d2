"""Counting the hands of six cards by their best five, for a bet that asks nothing else.

Every `odds` of the standard table asks for this. It saves 0.1 s, and 0.6 s once cards are seen,
which is about four times as long on a phone.
"""

import numpy as np

from threecard.cards.deck import RANK_COUNT, SUIT_COUNT, Deck
from threecard.cards.ranking import FIVE_CARD
from threecard.lookup.hands import (
    Array,
    copies_left,
    hand_tables,
    masks_of,
    multiset_index,
    subsets,
    ways,
)
from threecard.lookup.levels import levels_of


def six_card_hands(deck: Deck) -> Array:
    """Count the hands at each level. The deck has one copy of a card at most.

    Every hand is first counted by its ranks. Those with five or six cards of a suit are then moved
    to the level of their flush, where that is higher.

    >>> six_card_royals = six_card_hands(Deck.of())[-1]
    >>> int(six_card_royals)
    4
    """
    levels = levels_of(FIVE_CARD)
    by_suit = copies_left(deck).reshape(SUIT_COUNT, RANK_COUNT)
    by_rank = by_suit.sum(axis=0)
    counts = np.zeros(len(levels.strengths), np.int64)
    np.add.at(counts, levels.by_ranks(6), ways(by_rank, hand_tables(6).rank_sets))

    def move(suited: Array, ranks: Array, hands: Array | int) -> None:
        unsuited = levels.by_ranks(6)[multiset_index(ranks)]
        np.subtract.at(counts, unsuited, hands)
        np.add.at(counts, np.maximum(unsuited, levels.by_suit[masks_of(suited)]), hands)

    sixes = subsets(RANK_COUNT, 6)
    move(sixes, sixes, sum(ways(suit, sixes) for suit in by_suit))
    fives = subsets(RANK_COUNT, 5).repeat(RANK_COUNT, axis=0)
    sixth = np.resize(np.arange(RANK_COUNT, dtype=np.uint8), len(fives))
    hands = sum(ways(suit, fives) * (by_rank - suit)[sixth] for suit in by_suit)
    move(fives, np.column_stack([fives, sixth]), hands)
    return counts
