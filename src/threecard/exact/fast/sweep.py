"""For five-card hands: the dealer's hands below a level, for every orbit and exposed card.

The dealer's hands are added in order of level to H(S), the number so far that hold the cards S. At
any moment, those that hold an exposed card x and none of a seat's five number

    the sum, over the subsets T of the seat's cards, of (-1)^|T| H(T + x)

H is the same throughout an orbit, so it is kept by orbit, and with its sign. It is passed down
from five cards to none. A dealer's hand of n cards that holds S holds n - |S| sets with one card
more. So the pairs of a set in S's orbit and a hand that holds it number those of the larger sets
that contain one, over n - |S|. H(S) is that number over the size of the orbit.

With no card exposed and no dealer's hand left out, the sum must be all that 47 cards can make:

>>> from threecard.cards.ranking import FOUR_CARD
>>> set(Sweep(FOUR_CARD, 5, 0).below(2**15, "").ravel().tolist()) == {comb(47, 5)}
True
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np

from threecard.cards.deck import CARD_COUNT, RANK_COUNT, SUIT_COUNT
from threecard.cards.ranking import Ranking
from threecard.core.progress import tracked
from threecard.exact.fast.comparing import by_level
from threecard.lookup.hands import (
    CARD_MASKS,
    Array,
    hand_tables,
    masks_of,
    number_rows,
    rank_sets_of,
    subset_index,
    suit_ranks,
)
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits, relabelled

# This is the level of cards that cannot be dealt together.
_NEVER = np.iinfo(np.uint16).max
_SEATS_AT_ONCE = 256


class Sweep:
    def __init__(self, ranking: Ranking, dealer_cards: int, exposed: int) -> None:
        self._seats = orbits(5).cards
        self._dealer_cards = dealer_cards
        self._exposed = exposed
        self._shape = (len(self._seats), comb(CARD_COUNT, exposed))
        self._level_count = len(levels_of(ranking).scores)
        self._levels = levels_of(ranking).of(self._seats)
        # [orbit of five cards, place]: the level of each dealer's hand that holds them.
        self._completed = self._levels[:, None]
        if dealer_cards == 6:
            self._completed = _with_a_sixth_card(ranking, self._levels)
        # H is listed by size and then by orbit. Its one last entry is always 0.
        self._starts = np.cumsum([0, *(len(orbits(size).masks) for size in range(6))])
        self._holding = np.zeros(self._starts[-1] + 1, np.int32)
        self._smaller = {size: _one_card_fewer(size) for size in range(1, 6)}
        self._parts, self._terms = self._find_terms()

    def _find_terms(self) -> tuple[Array, Array]:
        """Return a row for each [seat, subset T], and by [row, x] the place of T + x in H."""
        parts = []
        terms: list[Array] = []
        for size in range(6 - self._exposed):
            subsets = self._seats[:, np.array(list(combinations(range(5), size)), np.intp)]
            rows, first = number_rows([subset_index(subsets)])
            parts.append(rows.astype(np.int32) + sum(map(len, terms)))
            examples = subsets[np.unravel_index(first, rows.shape)]
            orbit, relabelling = orbits(size).find(masks_of(examples))
            forms = orbits(size).masks[:, None]
            exposed = hand_tables(self._exposed).masks
            larger = size + self._exposed
            places = self._starts[larger] + orbits(larger).find(forms | exposed)[0]
            places[forms & exposed != 0] = len(self._holding) - 1
            terms.append(places[orbit[:, None], relabelled(self._exposed)[relabelling]])
        return np.concatenate(parts, axis=1), np.concatenate(terms)

    def _add(self, fives: Array) -> None:
        """Add dealer's hands to H. Each is given as the orbit of every five cards that it holds."""
        np.add.at(self._holding, fives + self._starts[5], np.int32((-1) ** (5 - self._exposed)))
        held = fives
        pairs = orbits(5).sizes[fives].astype(float)
        for size in reversed(range(5)):
            sizes = orbits(size).sizes
            smaller = self._smaller[size + 1][held].ravel()
            sums = np.bincount(smaller, pairs.repeat(size + 1), len(sizes))
            held = np.flatnonzero(sums > 0)
            pairs = sums[held] / (self._dealer_cards - size)
            sign = (-1) ** (size + self._exposed)
            added = np.rint(sign * pairs / sizes[held]).astype(np.int32)
            self._holding[held + self._starts[size]] += added

    def _blocks(self, seats: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Yield some seats, the terms that they need, and which of those each seat needs."""
        for start in range(0, len(seats), _SEATS_AT_ONCE):
            block = seats[start : start + _SEATS_AT_ONCE]
            rows, wanted = np.unique(self._parts[block].T, return_inverse=True)
            yield block, self._terms[rows], wanted.reshape(-1, len(block))

    def _read(self, blocks: list[tuple[Array, Array, Array]], counts: Array) -> None:
        """Write the sum as it now stands into `counts`, for the seats of some blocks."""
        for seats, terms, wanted in blocks:
            values = self._holding.take(terms)
            counts[seats] = values.take(wanted, axis=0).sum(axis=0, dtype=np.int32)

    def _finish(self, counts: Array, bound: Array | int) -> None:
        """Add the one term that H lacks, and put 0 where the exposed card is the seat's own."""
        if self._exposed:
            if self._dealer_cards == 6:
                counts -= self._completed < bound
            np.put_along_axis(counts, self._seats, 0, axis=1)

    def below(self, level: int, task: str) -> Array:
        """Count the dealer's hands below a level, by [orbit, exposed card]."""
        self._holding[:] = 0
        self._add(np.nonzero(self._completed < level)[0])
        counts = np.zeros(self._shape, np.int32)
        for seats in tracked(task, np.array_split(np.arange(len(counts)), 32)):
            self._read(list(self._blocks(seats)), counts)
        self._finish(counts, level)
        return counts

    def around_each_seat(self, task: str) -> Array:
        """Count the dealer's hands below the seat's own level, and those up to it, as `below`."""
        self._holding[:] = 0
        seats_at = by_level(self._levels, self._level_count)
        dealers_at = by_level(self._completed, self._level_count)
        counts = np.zeros((2, *self._shape), np.int32)
        below, up_to = counts
        for level in tracked(task, range(self._level_count)):
            blocks = list(self._blocks(seats_at[level]))
            self._read(blocks, below)
            if len(dealers_at[level]):
                self._add(dealers_at[level] // self._completed.shape[1])
            self._read(blocks, up_to)
        self._finish(below, self._levels[:, None])
        self._finish(up_to, self._levels[:, None] + 1)
        return counts


def _one_card_fewer(size: int) -> Array:
    """Return, by [orbit of `size` cards, the card left out], the orbit of the rest."""
    whole = orbits(size)
    return orbits(size - 1).find(whole.masks[:, None] ^ CARD_MASKS[whole.cards])[0]


def _with_a_sixth_card(ranking: Ranking, own_levels: Array) -> Array:
    """Return, by [orbit of five cards, card], the level of all six."""
    fives = orbits(5)
    levels = levels_of(ranking)
    by_rank = levels.by_ranks(6)[hand_tables(5).with_one_more_rank][rank_sets_of(fives.cards)]
    off_suit = np.maximum(by_rank, own_levels[:, None])
    flushes = levels.by_suit[np.arange(len(levels.by_suit))[:, None] | CARD_MASKS[:RANK_COUNT]]
    by_suit = [flushes[suit_ranks(fives.masks, suit)] for suit in range(SUIT_COUNT)]
    found = np.hstack([np.maximum(off_suit, flush) for flush in by_suit])
    np.put_along_axis(found, fives.cards, _NEVER, axis=1)
    return found
