"""Hand strength by table.

The best hand among up to six cards is the better of two lookups: by its ranks, and by the ranks of each suit.
"""

from functools import cache, cached_property

import numpy as np

from threecard.cards.ranking import Ranking
from threecard.lookup.hands import (
    SUIT_BITS,
    Array,
    hand_tables,
    masks_of,
    rank_sets_of,
    subset_index,
    subsets,
    suit_ranks,
)


class Levels:
    """The tables of one ranking. Get them from `levels_of`."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking, size = ranking, ranking.size
        rank_sets = hand_tables(size).rank_sets.tolist()  # of which a deck has no five of a kind
        unsuited = np.array(
            [ranking.score_ranks(ranks) if ranks.count(ranks[0]) < 5 else -1 for ranks in rank_sets]
        )
        suited = np.array(
            [ranking.score_ranks(ranks, suited=True) for ranks in subsets(13, size).tolist()]
        )
        self.scores: Array = np.sort(np.concatenate([unsuited[unsuited >= 0], suited]))  # [level]
        self._by_ranks = {size: np.searchsorted(self.scores, unsuited).astype(np.uint16)}
        self.by_suit = np.zeros(
            SUIT_BITS + 1, np.uint16
        )  # [the ranks held in one suit]: their best flush, or 0
        self.by_suit[masks_of(subsets(13, size))] = np.searchsorted(self.scores, suited)
        for rank in range(13):  # more cards hold whatever fewer did
            halves = self.by_suit.reshape(-1, 2, 1 << rank)
            np.maximum(halves[:, 0], halves[:, 1], out=halves[:, 1])
        self.strengths = 2 * self.scores  # [level]
        if size == 5:  # one more level, for the six-card royal
            self.by_suit[min(ranking.special_royals)] = len(self.scores)
            self.strengths = np.append(self.strengths, self.strengths[-1] + 1)

    def by_ranks(self, size: int) -> Array:
        """[rank set of `size` cards]: the level of its best hand, flushes aside."""
        if size not in self._by_ranks:
            best = np.zeros(len(hand_tables(size).rank_sets), np.uint16)
            np.maximum.at(
                best,
                hand_tables(size - 1).with_one_more_rank.ravel(),
                self.by_ranks(size - 1).repeat(13),
            )
            self._by_ranks[size] = best
        return self._by_ranks[size]

    def held(self, size: int) -> Array:
        """The levels that a hand of `size` cards can have, in order."""
        if size == 3:
            return np.flatnonzero(np.bincount(self.by_hand))
        ranks = hand_tables(size).rank_sets
        possible = ranks[:, 0] != ranks[:, -1] if size > 4 else slice(None)
        flushes = self.by_suit[masks_of(subsets(13, self._ranking.size))]
        return np.flatnonzero(np.bincount(np.concatenate([self.by_ranks(size)[possible], flushes])))

    def of(self, cards: Array, masks: Array | None = None) -> Array:
        """The level of the cards along the last axis. Their `masks` save time, if they are at hand."""
        return (
            self.by_hand.take(subset_index(cards))
            if self._ranking.wild
            else self._natural(cards, masks)
        )

    def _natural(self, cards: Array, masks: Array | None) -> Array:
        masks = masks_of(cards) if masks is None else masks
        found: Array = self.by_ranks(cards.shape[-1]).take(rank_sets_of(cards))
        for suit in range(4):
            flush = self.by_suit[suit_ranks(masks, suit)]
            if cards.shape[-1] == 3:  # a suited run is no straight, wherever straights rank
                found[flush > 0] = 0
            np.maximum(found, flush, out=found)
        return found

    @cached_property
    def by_hand(self) -> Array:
        """For the hands of three cards."""
        return self._with_wild_cards(self._natural(hand_tables(3).cards, hand_tables(3).masks))

    def _with_wild_cards(self, natural: Array) -> Array:
        """[hand of three]: the most that `natural` gives any hand which holds all its cards that are not wild."""
        if not self._ranking.wild:
            return natural
        threes, found = hand_tables(3), natural.copy()
        for size in range(3):
            best = natural[threes.holding[size]].max(axis=1)
            for kept in threes.parts[size]:
                rest_are_wild = (
                    threes.masks & ~hand_tables(size).masks[kept] & ~self._ranking.wild == 0
                )
                np.maximum(found, best[kept] * rest_are_wild, out=found)
        return found

    def beside(self, hands: Array, size: int) -> Array:
        """[every set of `size` more cards, hand]: the level of all those cards with each of some hands of three.

        It is for five-card hands, and means nothing where the two share a card.
        """
        threes, others = hand_tables(3), hand_tables(size)
        by_ranks = self.by_ranks(3 + size)[
            hand_tables(size).after_three_ranks[threes.rank_set[hands]]
        ].T[others.rank_set]
        suits = (
            threes.cards[hands, 1].astype(np.intp) // 13
        )  # a flush needs two of the three, and so the middle one
        found: Array = np.maximum(
            by_ranks,
            self.by_suit.take(suit_ranks(others.masks[:, None] | threes.masks[hands], suits)),
        )
        return found

    def strengths_of(self, cards: Array, masks: Array) -> Array:
        """As `Ranking.strength`, for a seat's or the dealer's hands."""
        if not self._ranking.wild:
            return self._natural_strengths(cards, masks)
        threes = hand_tables(3)
        return self._with_wild_cards(self._natural_strengths(threes.cards, threes.masks)).take(
            subset_index(cards)
        )

    def _natural_strengths(self, cards: Array, masks: Array) -> Array:
        found: Array = self.strengths[self._natural(cards, masks)] + np.isin(
            masks, list(self._ranking.special_royals)
        )
        return found


levels_of = cache(Levels)
