"""Every set of cards of one size, numbered in colexicographic order."""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

BINOMIALS = np.array([[comb(n, k) for n in range(53)] for k in range(7)], np.int32)  # [k, n]
SUIT_BITS = (1 << 13) - 1
_BITS = np.int64(1) << np.arange(52, dtype=np.int64)


def subsets(items: int, size: int) -> Array:
    """[subset, size]: each subset of `range(items)` in rising order. Row i has `subset_index` i."""
    if size == 0:
        return np.zeros((1, 0), np.uint8)
    smaller = subsets(items, size - 1)
    rows = np.empty((comb(items, size), size), np.uint8)
    for top in range(size - 1, items):
        block = rows[comb(top, size) : comb(top + 1, size)]
        block[:, :-1], block[:, -1] = smaller[: len(block)], top
    return rows


class HandTables:
    """The tables for one size of hand, each made when it is first asked for. Get them from `hand_tables`."""

    def __init__(self, size: int) -> None:
        self.size = size

    @cached_property
    def cards(self) -> Array:
        return subsets(52, self.size)

    @cached_property
    def masks(self) -> Array:
        return masks_of(self.cards)

    @cached_property
    def parts(self) -> list[Array]:
        """[how many of its cards][which, hand]: those cards, as a hand."""
        choices = (combinations(range(self.size), count) for count in range(self.size + 1))
        return [
            np.array([subset_index(self.cards[:, which]) for which in some], np.intp)
            for some in choices
        ]

    @cached_property
    def places_of_parts(self) -> list[Array]:
        """[how many cards][those cards, place]: where they are in `parts`, flattened."""
        orders = (
            np.argsort(parts.ravel().astype(np.uint16), kind="stable") for parts in self.parts
        )
        return [order.reshape(comb(52, count), -1) for count, order in enumerate(orders)]

    @cached_property
    def holding(self) -> list[Array]:
        """[how many cards][those cards, place]: the hands that hold them."""
        return [places % len(self.masks) for places in self.places_of_parts]

    @cached_property
    def rank_set(self) -> Array:
        return rank_sets_of(self.cards).astype(np.intp)

    @cached_property
    def rank_sets(self) -> Array:
        """[rank set, size]: each way to have so many ranks, with repeats. Row i has `rank_set_index` i."""
        rows: Array = subsets(12 + self.size, self.size) - np.arange(self.size, dtype=np.uint8)
        return rows

    @cached_property
    def with_one_more_rank(self) -> Array:
        """[rank set, rank]: the rank set of them all."""
        joined = np.empty((len(self.rank_sets), 13, self.size + 1), np.uint8)
        joined[:, :, :-1], joined[:, :, -1] = self.rank_sets[:, None], np.arange(13)
        return rank_set_index(joined)

    @cached_property
    def after_three_ranks(self) -> Array:
        """[rank set of three cards, rank set]: the rank set of them all."""
        index = np.arange(len(hand_tables(3).rank_sets))[:, None]
        for place, ranks in enumerate(self.rank_sets.T):
            index = hand_tables(3 + place).with_one_more_rank[index, ranks]
        return index


hand_tables = cache(HandTables)


def subset_index(members: Array) -> Array:
    """The number of each subset, given along the last axis in any order."""
    ordered: list[
        Array
    ] = []  # an insertion sort of whole columns, which is far quicker than sorting each short row
    for place in range(members.shape[-1]):
        rising = members[..., place]
        for at, earlier in enumerate(ordered):
            ordered[at], rising = np.minimum(earlier, rising), np.maximum(earlier, rising)
        ordered.append(rising)
    index = np.zeros(members.shape[:-1], np.int32)
    for place, column in enumerate(ordered):
        index += BINOMIALS[place + 1].take(column)
    return index


def hand_index(cards: Iterable[int]) -> int:
    """`subset_index` of one hand."""
    return sum(comb(card, place) for place, card in enumerate(sorted(cards), 1))


def masks_of(cards: Array) -> Array:
    """A bit for each card, given along the last axis."""
    masks = np.zeros(cards.shape[:-1], np.int64)
    for place in range(cards.shape[-1]):
        masks |= _BITS.take(cards[..., place])
    return masks


def cards_of(masks: Array, size: int) -> Array:
    """[mask, size]: its cards in rising order."""
    cards, left = np.empty((len(masks), size), np.uint8), masks
    for place in range(size):
        lowest = left & -left
        cards[:, place], left = np.bitwise_count(lowest - 1), left ^ lowest
    return cards


def suit_ranks(masks: Array, suit: Array | int) -> Array:
    """A bit for each rank held in `suit`."""
    held: Array = (masks >> 13 * suit) & SUIT_BITS
    return held


def rank_set_index(ranks: Array) -> Array:
    return subset_index(np.sort(ranks, axis=-1) + np.arange(ranks.shape[-1], dtype=np.uint8))


def rank_sets_of(cards: Array) -> Array:
    """The number of the rank set of the cards along the last axis."""
    index = np.zeros(cards.shape[:-1], np.int32)
    for place in range(cards.shape[-1]):
        index = hand_tables(place).with_one_more_rank.take(index * 13 + cards[..., place] % 13)
    return index


def number_rows(columns: Iterable[Array]) -> tuple[Array, Array]:
    """Number the distinct rows of columns that broadcast together. Gives each row's number, and one row for each."""
    key, span = np.zeros((), np.int64), 1
    for column in columns:
        low, high = int(column.min()), int(column.max())
        if high - low >= 1 << 24:
            column, low, high = (
                np.unique(column, return_inverse=True)[1].reshape(column.shape),
                0,
                column.size,
            )
        if span * (high - low + 1) >= 1 << 62:
            key, span = _compact(key, span)
        key, span = (
            key * np.int64(high - low + 1) + (column.astype(np.int64) - low),
            span * (high - low + 1),
        )
    numbers, count = _compact(key, span)
    examples = np.empty(count, np.intp)
    examples[numbers.ravel()[::-1]] = np.arange(numbers.size)[::-1]
    return numbers, examples


def number_alike(rows: Array) -> tuple[Array, Array]:
    """As `number_rows`, for a table with long rows."""
    numbers: dict[bytes, int] = {}
    found = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])
    return found, np.unique(found, return_index=True)[1]


def _compact(key: Array, span: int) -> tuple[Array, int]:
    if span > max(8 * key.size, 1 << 12):
        distinct, numbers = np.unique(key, return_inverse=True)
        return numbers.reshape(key.shape), len(distinct)
    used = np.zeros(span, bool)
    used[key] = True
    ranks = np.cumsum(used, dtype=np.intp) - 1
    return np.asarray(ranks[key]), int(ranks[-1]) + 1
