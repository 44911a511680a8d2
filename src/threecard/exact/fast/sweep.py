"""For five-card hands: how many of the dealer's hands are below a level, for every orbit and exposed card.

The dealer's hands are added in order of strength to H(S), the number so far that hold the set of cards S. At any
moment, those that hold an exposed card x and none of a seat's five are, by inclusion-exclusion,

    the sum, over the subsets T of the seat's cards, of (-1)^|T| H(T + x)

H is the same throughout an orbit, so it is kept by orbit, and with its sign. It is passed down from five cards to none:
a dealer's hand of n cards that holds S holds n - |S| sets with one card more. So the pairs of a set in S's orbit and a
hand that holds it are those of the larger sets that contain one, over n - |S|; and H(S) is that over the orbit's size.

With no card exposed and no dealer's hand left out, that must give all those that the other 47 cards can make:

>>> from threecard.cards.ranking import FOUR_CARD
>>> set(Sweep(FOUR_CARD, 5, 0).below(2**15, "").ravel().tolist()) == {comb(47, 5)}
True
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np

from threecard.cards.ranking import Ranking
from threecard.core.progress import tracked
from threecard.lookup.hands import (
    Array,
    hand_tables,
    masks_of,
    number_rows,
    rank_sets_of,
    subset_index,
    suit_ranks,
)
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import as_dealt, orbits

_CARD_MASKS = masks_of(np.arange(52)[:, None])
_NEVER = np.iinfo(np.uint16).max  # the level of cards that cannot be dealt together
_SEATS_AT_ONCE = 256


class Sweep:
    def __init__(self, ranking: Ranking, dealer_cards: int, exposed: int) -> None:
        self._seats, self._dealer_cards, self._exposed = orbits(5).canonical, dealer_cards, exposed
        self._level_count = len(levels_of(ranking).scores)
        self._levels = levels_of(ranking).of(self._seats.cards, self._seats.masks)
        # [class of five cards, place]: the level of each dealer's hand that holds them
        self._completed = (
            _with_a_sixth_card(ranking) if dealer_cards == 6 else self._levels[:, None]
        )
        self._starts = np.cumsum([0, *(len(orbits(size).canonical.masks) for size in range(6))])
        self._holding = np.zeros(
            self._starts[-1] + 1, np.int32
        )  # [set of cards], signed; the last is always 0
        self._smaller = {size: _one_card_fewer(size) for size in range(1, 6)}
        self._parts, self._terms = self._find_terms()

    def _find_terms(self) -> tuple[Array, Array]:
        """[class, subset of its cards]: a row of the other; and [row, view]: their place in `_holding`."""
        parts, terms, rows = [], [], 0
        views = _CARD_MASKS if self._exposed else np.zeros(1, np.int64)
        for size in range(6 - self._exposed):
            subsets = self._seats.cards[:, np.array(list(combinations(range(5), size)), np.intp)]
            found, firsts = number_rows([subset_index(subsets)])
            classes, relabelling = orbits(size).find(
                masks_of(subsets[np.unravel_index(firsts, found.shape)])
            )
            examples = orbits(size).canonical.masks[:, None]
            places = (
                orbits(size + self._exposed).find(examples | views)[0]
                + self._starts[size + self._exposed]
            )
            places = np.where(examples & views, len(self._holding) - 1, places)
            terms.append(as_dealt(places[classes], relabelling, self._exposed))
            parts.append(found.astype(np.int32) + rows)
            rows += len(firsts)
        return np.concatenate(parts, axis=1), np.concatenate(terms)

    def _add(self, fives: Array) -> None:
        """Count dealer's hands, each given as the class of every five cards that it holds."""
        np.add.at(self._holding, fives + self._starts[5], np.int32((-1) ** (5 - self._exposed)))
        classes, pairs = (
            fives,
            self._seats.weight[fives].astype(float),
        )  # of a set of cards and a hand that holds it
        for size in range(4, -1, -1):
            weights = orbits(size).canonical.weight
            sums = np.bincount(
                self._smaller[size + 1][classes].ravel(), pairs.repeat(size + 1), len(weights)
            )
            classes = np.flatnonzero(sums > 0)
            pairs = sums[classes] / (self._dealer_cards - size)
            added = np.rint(pairs / weights[classes]).astype(np.int32)
            self._holding[classes + self._starts[size]] += (
                added if (size - self._exposed) % 2 == 0 else -added
            )

    def _blocks(self, seats: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Some seats, the terms that they need, and which of those each one does."""
        for start in range(0, len(seats), _SEATS_AT_ONCE):
            block = seats[start : start + _SEATS_AT_ONCE]
            rows, found = np.unique(self._parts[block].T, return_inverse=True)
            yield block, self._terms[rows], found.reshape(-1, len(block))

    def _sum(self, terms: Array, wanted: Array) -> Array:
        found: Array = self._holding.take(terms).take(wanted, axis=0).sum(axis=0, dtype=np.int32)
        return found

    def _finished(self, counts: Array, bound: Array | int) -> Array:
        """With the one term that `_holding` lacks, and with 0 where the exposed card is one of the seat's."""
        if self._exposed:
            if self._dealer_cards == 6:
                counts -= self._completed < bound
            counts[np.arange(len(counts))[:, None], self._seats.cards] = 0
        return counts

    def _empty(self) -> Array:
        return np.zeros((len(self._levels), comb(52, self._exposed)), np.int32)

    def below(self, level: int, task: str) -> Array:
        """[class, view]: the dealer's hands below `level`."""
        self._holding[:] = 0
        self._add(np.nonzero(self._completed < level)[0])
        counts, every = self._empty(), np.arange(len(self._levels))
        for start in tracked(task, range(0, len(every), 16 * _SEATS_AT_ONCE)):
            for seats, terms, wanted in self._blocks(every[start : start + 16 * _SEATS_AT_ONCE]):
                counts[seats] = self._sum(terms, wanted)
        return self._finished(counts, level)

    def around_each_seat(self, task: str) -> list[Array]:
        """[class, view]: the dealer's hands below the seat's own level, and those at or below it."""
        self._holding[:] = 0
        seats_at, dealers_at = (
            _by_level(levels, self._level_count) for levels in (self._levels, self._completed)
        )
        below, up_to = self._empty(), self._empty()
        for level in tracked(task, range(self._level_count)):
            blocks = list(self._blocks(seats_at[level]))
            for seats, terms, wanted in blocks:
                below[seats] = self._sum(terms, wanted)
            if len(dealers_at[level]):
                self._add(dealers_at[level] // self._completed.shape[1])
            for seats, terms, wanted in blocks:
                up_to[seats] = self._sum(terms, wanted)
        own = self._levels[:, None]
        return [self._finished(below, own), self._finished(up_to, own + 1)]


def _by_level(levels: Array, level_count: int) -> list[Array]:
    """[level]: the places in `levels`, flattened, that hold it."""
    order = np.argsort(levels.ravel(), kind="stable")
    return np.split(
        order,
        np.searchsorted(levels.ravel(), np.arange(level_count, dtype=levels.dtype), "right", order),
    )


def _one_card_fewer(size: int) -> Array:
    """[class of `size` cards, the card left out]: the class of the rest."""
    examples = orbits(size).canonical
    return orbits(size - 1).find(examples.masks[:, None] ^ _CARD_MASKS[examples.cards])[0]


def _with_a_sixth_card(ranking: Ranking) -> Array:
    """[class of five cards, card]: the level of all six."""
    fives, by_suit = orbits(5).canonical, levels_of(ranking).by_suit
    by_ranks = levels_of(ranking).by_ranks(6)[hand_tables(5).with_one_more_rank][
        rank_sets_of(fives.cards)
    ]
    np.maximum(by_ranks, levels_of(ranking).of(fives.cards, fives.masks)[:, None], out=by_ranks)
    one_more = by_suit[np.arange(len(by_suit))[:, None] | 1 << np.arange(13)]
    levels = np.hstack(
        [np.maximum(by_ranks, one_more[suit_ranks(fives.masks, suit)]) for suit in range(4)]
    )
    levels[np.arange(len(levels))[:, None], fives.cards] = _NEVER
    return levels
