"""Every set of cards of one size, numbered in colexicographic order."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

BINOMIALS = np.array([[comb(n, k) for n in range(53)] for k in range(7)], np.int32)  # [k, n]
SUIT_BITS = (1 << 13) - 1
_BITS = np.int64(1) << np.arange(52, dtype=np.int64)


@cache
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


def subset_index(members: Array) -> Array:
    """The number of each subset, given along the last axis in any order."""
    ordered: list[Array] = []  # an insertion sort of whole columns, which is far quicker than sorting each short row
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


def all_hands(size: int) -> Array:
    return subsets(52, size)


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


@cache
def hand_masks(size: int) -> Array:
    return masks_of(all_hands(size))


@cache
def hand_parts(size: int, part: int) -> Array:
    """[which cards, hand]: the number of each set of `part` of its cards."""
    return np.array([subset_index(all_hands(size)[:, places]) for places in combinations(range(size), part)], np.intp)


def suit_ranks(masks: Array, suit: Array | int) -> Array:
    """A bit for each rank held in `suit`."""
    held: Array = (masks >> 13 * suit) & SUIT_BITS
    return held


@cache
def rank_sets(size: int) -> Array:
    """[rank set, size]: each way to have `size` ranks, with repeats. Row i has `rank_set_index` i."""
    rows: Array = subsets(12 + size, size) - np.arange(size, dtype=np.uint8)
    return rows


def rank_set_index(ranks: Array) -> Array:
    return subset_index(np.sort(ranks, axis=-1) + np.arange(ranks.shape[-1], dtype=np.uint8))


@cache
def with_one_more_rank(size: int) -> Array:
    """[rank set of `size` cards, rank]: the rank set of them all."""
    ranks = rank_sets(size)
    joined = np.empty((len(ranks), 13, size + 1), np.uint8)
    joined[:, :, :-1], joined[:, :, -1] = ranks[:, None], np.arange(13)
    return rank_set_index(joined)


def rank_sets_of(cards: Array) -> Array:
    """The number of the rank set of the cards along the last axis."""
    index = np.zeros(cards.shape[:-1], np.int32)
    for place in range(cards.shape[-1]):
        index = with_one_more_rank(place).take(index * 13 + cards[..., place] % 13)
    return index


@cache
def joined_rank_sets(first: int, second: int) -> Array:
    """[rank set of `first` cards, rank set of `second` cards]: the rank set of both together."""
    index = np.arange(len(rank_sets(first)))[:, None]
    for place, ranks in enumerate(rank_sets(second).T):
        index = with_one_more_rank(first + place)[index, ranks]
    return index


def number_rows(columns: Iterable[Array]) -> tuple[Array, Array]:
    """Number the distinct rows of columns that broadcast together. Gives each row's number, and one row for each."""
    key, span = np.zeros((), np.int64), 1
    for column in columns:
        low, high = int(column.min()), int(column.max())
        if high - low >= 1 << 24:
            column, low, high = np.unique(column, return_inverse=True)[1].reshape(column.shape), 0, column.size
        if span * (high - low + 1) >= 1 << 62:
            key, span = _compact(key, span)
        key, span = key * np.int64(high - low + 1) + (column.astype(np.int64) - low), span * (high - low + 1)
    numbers, count = _compact(key, span)
    examples = np.empty(count, np.intp)
    examples[numbers.ravel()[::-1]] = np.arange(numbers.size)[::-1]
    return numbers, examples


def _compact(key: Array, span: int) -> tuple[Array, int]:
    if span > max(8 * key.size, 1 << 12):
        distinct, numbers = np.unique(key, return_inverse=True)
        return numbers.reshape(key.shape), len(distinct)
    used = np.zeros(span, bool)
    used[key] = True
    ranks = np.cumsum(used, dtype=np.intp) - 1
    return np.asarray(ranks[key]), int(ranks[-1]) + 1
