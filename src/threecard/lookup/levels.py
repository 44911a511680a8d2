"""A scorer as tables, so that many hands can be scored at once. The scorer itself fills them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from threecard.cards.deck import RANK_COUNT, SPADES, SUIT_COUNT, WHOLE_SUIT
from threecard.cards.ranking import Ranking, Scorer
from threecard.lookup.hands import (
    Array,
    hand_numbers,
    hand_tables,
    masks_of,
    number_rows,
    rank_sets_of,
    subsets,
    suit_ranks,
)
from threecard.lookup.orbits import orbits_by_hand


class Levels:
    """A scorer of three cards has a table of every hand.

    The best four or five of more cards is the better of two lookups: one by the ranks alone, and
    one by the ranks in each suit.
    """

    def __init__(self, scorer: Scorer) -> None:
        self._size = scorer.size
        if isinstance(scorer, Ranking) and scorer.size > 3:
            self._tabulate_best_of(scorer)
        else:
            self._strength_by_hand = _strengths_of_three(scorer)
            # [level]: its score; and [hand]: its level.
            self.scores, self.by_hand = np.unique(self._strength_by_hand // 2, return_inverse=True)

    def _tabulate_best_of(self, ranking: Ranking) -> None:
        # One deck has no five of a kind, and so that is left as the lowest hand.
        unsuited = [
            ranking.score_ranks(ranks) if ranks.count(ranks[0]) <= SUIT_COUNT else 0
            for ranks in hand_tables(ranking.size).rank_sets.tolist()
        ]
        flushes = subsets(RANK_COUNT, ranking.size)
        suited = [ranking.score_ranks(ranks, suited=True) for ranks in flushes.tolist()]
        self.scores = np.array(sorted({*unsuited, *suited} - {0}))
        self._by_ranks = {ranking.size: np.searchsorted(self.scores, unsuited).astype(np.uint16)}
        # [the ranks held in one suit]: the level of their best flush, or 0.
        self.by_suit = np.zeros(WHOLE_SUIT + 1, np.uint16)
        self.by_suit[masks_of(flushes)] = np.searchsorted(self.scores, suited)
        for rank in range(RANK_COUNT):
            # With this rank a suit holds any flush that it held without.
            halves = self.by_suit.reshape(-1, 2, 1 << rank)
            np.maximum(halves[:, 0], halves[:, 1], out=halves[:, 1])
        # [level]: its strength. The six-card royal has a level of its own, above the others.
        self.strengths: Array = 2 * self.scores
        if ranking.special_royals:
            self.by_suit[min(ranking.special_royals)] = len(self.scores)
            self.strengths = np.append(self.strengths, self.strengths[-1] + 1)

    def by_ranks(self, size: int) -> Array:
        """Return the level of the best hand in each rank set of `size` cards, flushes aside."""
        if size not in self._by_ranks:
            best = np.zeros(len(hand_tables(size).rank_sets), np.uint16)
            larger = hand_tables(size - 1).with_one_more_rank.ravel()
            np.maximum.at(best, larger, self.by_ranks(size - 1).repeat(RANK_COUNT))
            self._by_ranks[size] = best
        return self._by_ranks[size]

    def of(self, cards: Array) -> Array:
        """Return the level of the cards along the last axis."""
        if self._size == 3:
            return self.by_hand.take(hand_numbers(cards))
        found = self.by_ranks(cards.shape[-1]).take(rank_sets_of(cards))
        masks = masks_of(cards)
        for suit in range(SUIT_COUNT):
            found = np.maximum(found, self.by_suit[suit_ranks(masks, suit)])
        return found

    def strengths_of(self, cards: Array) -> Array:
        """Return `Scorer.strength` of the cards along the last axis."""
        if self._size == 3:
            return self._strength_by_hand.take(hand_numbers(cards))
        return np.take(self.strengths, self.of(cards))

    def beside(self, hands: Array, size: int) -> Array:
        """Return, by [hand, other hand], the level of three cards with every `size` more.

        `hands` are numbers of hands. The level means nothing where a card is there twice.
        """
        threes = hand_tables(3)
        others = hand_tables(size)
        by_ranks = self.by_ranks(3 + size)[others.after_three_ranks[threes.rank_set[hands]]]
        # A flush needs two of the three cards, and so it is in the suit of the middle one.
        suits = threes.cards[hands, 1, None].astype(np.int64) // RANK_COUNT
        flushes = self.by_suit.take(suit_ranks(others.masks | threes.masks[hands, None], suits))
        return np.maximum(by_ranks.take(others.rank_set, axis=1), flushes)


levels_of = lru_cache(maxsize=16)(Levels)


def _strengths_of_three(scorer: Scorer) -> Array:
    """Return the strength of every hand of three cards."""
    threes = hand_tables(3)
    if isinstance(scorer, Ranking) and scorer.wild:
        return _with_wild_cards(_strengths_of_three(replace(scorer, wild=0)), scorer.wild)
    # One hand is scored for all that are alike. Poker asks only the ranks, whether they are suited,
    # and whether in spades. Other scorers may ask which cards share a suit.
    suits = threes.cards // RANK_COUNT
    traits = [threes.rank_set, suits[:, 0] == suits[:, 2], suits[:, 0] == SPADES]
    alike, examples = number_rows(traits if isinstance(scorer, Ranking) else orbits_by_hand(3)[:1])
    strengths = [scorer.strength(tuple(cards)) for cards in threes.cards[examples].tolist()]
    return np.array(strengths)[alike]


def _with_wild_cards(natural: Array, wild: int) -> Array:
    """Give each hand the most strength of any hand that holds all its cards that are not wild."""
    threes = hand_tables(3)
    found = natural.copy()
    for size in range(3):
        best = natural[threes.holding[size]].max(axis=1)
        for kept in threes.parts[size][:, : threes.distinct]:
            others = threes.masks[: threes.distinct] ^ hand_tables(size).masks[kept]
            hands = np.flatnonzero(others & ~wild == 0)
            found[hands] = np.maximum(found[hands], best[kept[hands]])
    return found
