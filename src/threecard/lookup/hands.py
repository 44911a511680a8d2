"""Every hand of one size as a numbered row of cards, and the ways in which a deck can deal it.

The numbers are the same for every deck. Hands of different cards come first, in colexicographic
order. Up to three cards, the hands that repeat a card follow them. A deck only gives each a weight.
"""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import combinations, permutations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from threecard.cards.deck import CARD_COUNT, RANK_COUNT, WHOLE_SUIT, Deck

Array = NDArray[Any]

# [k, n]: the number of ways to choose k of n.
_BINOMIALS = np.array([[comb(n, k) for n in range(CARD_COUNT + 1)] for k in range(7)], np.int32)
CARD_MASKS = np.int64(1) << np.arange(CARD_COUNT, dtype=np.int64)


def subsets(items: int, size: int) -> Array:
    """Return each subset of `range(items)` as a rising row. Row i has `subset_index` i.

    >>> subsets(4, 2).tolist()
    [[0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3]]
    """
    if size == 0:
        return np.zeros((1, 0), np.uint8)
    smaller = subsets(items, size - 1)
    rows = np.empty((comb(items, size), size), np.uint8)
    for top in range(size - 1, items):
        block = rows[comb(top, size) : comb(top + 1, size)]
        block[:, :-1] = smaller[: len(block)]
        block[:, -1] = top
    return rows


def multisets(items: int, size: int) -> Array:
    """Return each choice from `range(items)`, with repeats. Row i has `multiset_index` i."""
    return subsets(items + size - 1, size) - np.arange(size, dtype=np.uint8)


def subset_index(members: Array) -> Array:
    """Return the number of each subset, which is given along the last axis in any order.

    The number of a < b < c is C(a, 1) + C(b, 2) + C(c, 3).

    >>> int(subset_index(np.array([3, 1])))
    4
    """
    places = np.arange(1, members.shape[-1] + 1)
    return np.asarray(_BINOMIALS[places, np.sort(members)].sum(axis=-1))


def multiset_index(members: Array) -> Array:
    return subset_index(np.sort(members) + np.arange(members.shape[-1], dtype=np.uint8))


class HandTables:
    """These are the tables for one size of hand. Each is made when it is first asked for."""

    def __init__(self, size: int) -> None:
        self.size = size
        # This many hands, the first ones, repeat no card.
        self.distinct = comb(CARD_COUNT, size)

    @cached_property
    def cards(self) -> Array:
        """[hand, place]: its cards, in rising order."""
        distinct = subsets(CARD_COUNT, self.size)
        if self.size > 3:
            return distinct
        every = multisets(CARD_COUNT, self.size)
        return np.concatenate([distinct, every[(np.diff(every) == 0).any(axis=1)]])

    @cached_property
    def numbers(self) -> Array:
        """[cards in any order, as digits in base 52]: their hand."""
        numbers = np.zeros(CARD_COUNT**self.size, np.intp)
        for order in permutations(range(self.size)):
            numbers[_as_digits(self.cards[:, order])] = np.arange(len(self.cards))
        return numbers

    @cached_property
    def masks(self) -> Array:
        """[hand]: a bit for each card that it holds."""
        return masks_of(self.cards)

    @cached_property
    def parts(self) -> list[Array]:
        """[how many of its cards][which of them, hand]: those cards, as a hand."""
        choices = (combinations(range(self.size), count) for count in range(self.size + 1))
        return [
            np.array([hand_numbers(self.cards[:, which]) for which in some]) for some in choices
        ]

    @cached_property
    def holding(self) -> list[Array]:
        """[how many cards][those cards, place]: the hands that hold them. None repeats a card."""
        tables = []
        for count, parts in enumerate(self.parts):
            order = np.argsort(parts[:, : self.distinct].astype(np.uint16), None, kind="stable")
            tables.append(order.reshape(comb(CARD_COUNT, count), -1) % self.distinct)
        return tables

    @cached_property
    def rank_set(self) -> Array:
        """[hand]: the number of its ranks in `rank_sets`."""
        return rank_sets_of(self.cards).astype(np.intp)

    @cached_property
    def rank_sets(self) -> Array:
        """[rank set, place]: each way to hold this many ranks."""
        return multisets(RANK_COUNT, self.size)

    @cached_property
    def with_one_more_rank(self) -> Array:
        """[rank set, rank]: the rank set of them all."""
        joined = np.empty((len(self.rank_sets), RANK_COUNT, self.size + 1), np.uint8)
        joined[:, :, :-1] = self.rank_sets[:, None]
        joined[:, :, -1] = np.arange(RANK_COUNT)
        return multiset_index(joined)

    @cached_property
    def after_three_ranks(self) -> Array:
        """[rank set of three cards, rank set]: the rank set of them all."""
        index = np.arange(len(hand_tables(3).rank_sets))[:, None]
        for place, ranks in enumerate(self.rank_sets.T):
            index = hand_tables(3 + place).with_one_more_rank[index, ranks]
        return index


hand_tables = cache(HandTables)


def _as_digits(cards: Array) -> Array:
    number = np.zeros(cards.shape[:-1], np.int32)
    for place in range(cards.shape[-1]):
        number = number * CARD_COUNT + cards[..., place]
    return number


def hand_numbers(cards: Array) -> Array:
    """Return the number of each hand, which is given along the last axis in any order."""
    size = cards.shape[-1]
    if size > 3:
        return subset_index(cards)
    return hand_tables(size).numbers.take(_as_digits(cards))


def hand_index(cards: Iterable[int]) -> int:
    return int(hand_numbers(np.array(list(cards), np.uint8)))


def copies_left(deck: Deck, cards: Iterable[int] = ()) -> Array:
    """Return the copies of each card that the deck has once `cards` are dealt."""
    return np.array(deck.without(tuple(cards)).copies, np.int64)


def ways(copies: Array, hands: Array) -> Array:
    """Return the ways to deal each hand, which is a row of cards in rising order.

    That is the product, over its different cards, of C(copies, held).

    >>> ways(np.array([6, 1]), np.array([[0, 0, 0], [0, 0, 1], [0, 1, 1]])).tolist()
    [20, 15, 0]
    """
    total = np.ones(len(hands), np.int64)
    repeats = np.zeros(len(hands), np.int64)
    for place, cards in enumerate(hands.T):
        if place:
            repeats = np.where(cards == hands[:, place - 1], repeats + 1, 0)
        total = total * (copies[cards] - repeats) // (repeats + 1)
    return total


@lru_cache(maxsize=8)
def hand_ways(deck: Deck, size: int) -> Array:
    """Return the ways in which the whole deck can deal every hand of a size."""
    return ways(copies_left(deck), hand_tables(size).cards)


def ways_beside(deck: Deck, dealt: Array, size: int) -> Array:
    """Return the ways to deal every hand of a size once the cards `dealt` are gone."""
    tables = hand_tables(size)
    found = hand_ways(deck, size).copy()
    sharing = np.flatnonzero(tables.masks & masks_of(dealt) != 0)
    found[sharing] = ways(copies_left(deck, dealt), tables.cards[sharing]) if deck.repeats else 0
    return found


def masks_of(cards: Array) -> Array:
    """Return a bit for each of the cards along the last axis."""
    masks = np.zeros(cards.shape[:-1], np.int64)
    for place in range(cards.shape[-1]):
        masks |= CARD_MASKS.take(cards[..., place])
    return masks


def suit_ranks(masks: Array, suit: Array | int) -> Array:
    """Return a bit for each rank that is held in the suit."""
    return (masks >> RANK_COUNT * suit) & WHOLE_SUIT


def rank_sets_of(cards: Array) -> Array:
    """Return the number of the rank set of the cards along the last axis."""
    index = np.zeros(cards.shape[:-1], np.int32)
    for place, ranks in enumerate(np.moveaxis(cards % RANK_COUNT, -1, 0)):
        index = hand_tables(place).with_one_more_rank.take(index * RANK_COUNT + ranks)
    return index


def number_rows(columns: Iterable[Array]) -> tuple[Array, Array]:
    """Number the distinct rows of integer columns that broadcast together.

    Returns each row's number, and the first row that has each number.

    >>> [found.tolist() for found in number_rows([np.array([7, 5, 7]), np.array([1, 1, 1])])]
    [[1, 0, 1], [1, 0]]
    """
    # The columns are the digits of one key, which is below `span`.
    key = np.zeros((), np.int64)
    span = 1
    for column in columns:
        digits = column.astype(np.int64) - np.int64(column.min())
        base = int(digits.max()) + 1
        if base > 1 << 24:
            digits, base = _compact(digits, base)
        if span * base >= 1 << 62:
            key, span = _compact(key, span)
        key = key * np.int64(base) + digits
        span *= base
    numbers, count = _compact(key, span)
    examples = np.empty(count, np.intp)
    examples[numbers.ravel()[::-1]] = np.arange(numbers.size)[::-1]
    return numbers, examples


def number_alike(rows: Array) -> tuple[Array, Array]:
    """Number the distinct rows of a table whose rows are long, as `number_rows` does."""
    numbers: dict[bytes, int] = {}
    found = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])
    return found, np.unique(found, return_index=True)[1]


def _compact(key: Array, span: int) -> tuple[Array, int]:
    """Renumber keys that are below `span` from 0 with no gaps, and say how many differ."""
    if span > max(8 * key.size, 1 << 12):
        distinct, numbers = np.unique(key, return_inverse=True)
        return numbers.reshape(key.shape), len(distinct)
    used = np.zeros(span, bool)
    used[key] = True
    ranks = np.cumsum(used, dtype=np.intp) - 1
    return np.asarray(ranks[key]), int(ranks[-1]) + 1
