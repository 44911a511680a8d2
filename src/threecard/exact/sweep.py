"""For five-card hands: how many of the dealer's hands are below a level, for every suit class and exposed card.

The dealer's hands are added in order of strength to a count for each set of up to five cards that they hold. At any
moment, those that hold an exposed card and none of a seat's are a signed sum of such counts, over the subsets of the
seat's cards. Every count is kept by suit class.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np

from threecard.core.progress import tracked
from threecard.core.ranking import Ranking
from threecard.lookup.hands import (
    Array,
    masks_of,
    number_rows,
    rank_sets_of,
    subset_index,
    suit_ranks,
    with_one_more_rank,
)
from threecard.lookup.levels import levels_by_ranks, levels_by_suit, levels_of, scores
from threecard.lookup.suits import as_dealt, class_examples, classify

_CARD_MASKS = masks_of(np.arange(52)[:, None])
_NEVER = np.iinfo(np.uint16).max  # the level of cards that cannot be dealt together
_SEATS_AT_ONCE = 256


class Sweep:
    def __init__(self, ranking: Ranking, dealer_cards: int, exposed: int) -> None:
        self._seats, self._dealer_cards, self._exposed = class_examples(5), dealer_cards, exposed
        self._level_count = len(scores(ranking))
        self._levels = levels_of(ranking, self._seats.cards, self._seats.masks)
        # [class of five cards, place]: the level of each dealer's hand that holds them
        self._completed = _with_a_sixth_card(ranking) if dealer_cards == 6 else self._levels[:, None]
        self._starts = np.cumsum([0, *(len(class_examples(size).masks) for size in range(6))])
        self._holding = np.zeros(self._starts[-1] + 1, np.int32)  # [set of cards], signed; the last is always 0
        self._smaller = {size: _one_card_fewer(size) for size in range(1, 6)}
        self._parts, self._terms = self._find_terms()

    def _find_terms(self) -> tuple[Array, Array]:
        """[class, subset of its cards]: a row of the other; and [row, view]: their place in `_holding`."""
        parts, terms, rows = [], [], 0
        views = _CARD_MASKS if self._exposed else np.zeros(1, np.int64)
        for size in range(6 - self._exposed):
            subsets = self._seats.cards[:, np.array(list(combinations(range(5), size)), np.intp)]
            found, firsts = number_rows([subset_index(subsets)])
            classes, relabelling = classify(masks_of(subsets[np.unravel_index(firsts, found.shape)]), size)
            examples = class_examples(size).masks[:, None]
            places = classify(examples | views, size + self._exposed)[0] + self._starts[size + self._exposed]
            places = np.where(examples & views, len(self._holding) - 1, places)
            terms.append(as_dealt(places[classes], relabelling, self._exposed))
            parts.append(found.astype(np.int32) + rows)
            rows += len(firsts)
        return np.concatenate(parts, axis=1), np.concatenate(terms)

    def _add(self, fives: Array) -> None:
        """Count dealer's hands, each given as the class of every five cards that it holds."""
        np.add.at(self._holding, fives + self._starts[5], np.int32((-1) ** (5 - self._exposed)))
        classes, pairs = fives, self._seats.weight[fives].astype(float)  # of a set of cards and a hand that holds it
        for size in range(4, -1, -1):
            weights = class_examples(size).weight
            sums = np.bincount(self._smaller[size + 1][classes].ravel(), pairs.repeat(size + 1), len(weights))
            classes = np.flatnonzero(sums > 0)
            pairs = sums[classes] / (self._dealer_cards - size)
            added = np.rint(pairs / weights[classes]).astype(np.int32)
            self._holding[classes + self._starts[size]] += added if (size - self._exposed) % 2 == 0 else -added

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
        seats_at, dealers_at = (_by_level(levels, self._level_count) for levels in (self._levels, self._completed))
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
    return np.split(order, np.searchsorted(levels.ravel(), np.arange(level_count, dtype=levels.dtype), "right", order))


def _one_card_fewer(size: int) -> Array:
    """[class of `size` cards, the card left out]: the class of the rest."""
    examples = class_examples(size)
    return classify(examples.masks[:, None] ^ _CARD_MASKS[examples.cards], size - 1)[0]


def _with_a_sixth_card(ranking: Ranking) -> Array:
    """[class of five cards, card]: the level of all six."""
    fives, by_suit = class_examples(5), levels_by_suit(ranking)
    by_ranks = levels_by_ranks(ranking, 6)[with_one_more_rank(5)][rank_sets_of(fives.cards)]
    np.maximum(by_ranks, levels_of(ranking, fives.cards, fives.masks)[:, None], out=by_ranks)
    one_more = by_suit[np.arange(len(by_suit))[:, None] | 1 << np.arange(13)]
    levels = np.hstack([np.maximum(by_ranks, one_more[suit_ranks(fives.masks, suit)]) for suit in range(4)])
    levels[np.arange(len(levels))[:, None], fives.cards] = _NEVER
    return levels
