"""Every set of cards of one size, numbered in colexicographic order."""

from collections.abc import Iterable
from functools import cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

BINOMIALS = np.array([[comb(n, k) for n in range(53)] for k in range(7)], np.int32)  # [k, n]
SUIT_BITS = (1 << 13) - 1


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
    ordered = np.sort(members, axis=-1)
    index = np.zeros(members.shape[:-1], np.int32)
    for place in range(members.shape[-1]):
        index += BINOMIALS[place + 1][ordered[..., place]]
    return index


def hand_index(cards: Iterable[int]) -> int:
    """`subset_index` of one hand."""
    return sum(comb(card, place) for place, card in enumerate(sorted(cards), 1))


def all_hands(size: int) -> Array:
    return subsets(52, size)


@cache
def hand_masks(size: int) -> Array:
    """[hand]: a bit for each card."""
    masks = np.zeros(comb(52, size), np.int64)
    for cards in all_hands(size).T:
        masks |= np.int64(1) << cards
    return masks


def suit_ranks(masks: Array, suit: int) -> Array:
    """A bit for each rank held in `suit`."""
    held: Array = masks >> 13 * suit & SUIT_BITS
    return held


@cache
def rank_sets(size: int) -> Array:
    """[rank set, size]: each way to have `size` ranks, with repeats. Row i has `rank_set_index` i."""
    rows: Array = subsets(12 + size, size) - np.arange(size, dtype=np.uint8)
    return rows


def rank_set_index(ranks: Array) -> Array:
    return subset_index(np.sort(ranks, axis=-1) + np.arange(ranks.shape[-1], dtype=np.uint8))


@cache
def hand_rank_sets(size: int) -> Array:
    """[hand]: the number of its rank set."""
    return rank_set_index(all_hands(size) % 13)


@cache
def joined_rank_sets(first: int, second: int) -> Array:
    """[rank set of `first` cards, rank set of `second` cards]: the rank set of both together."""
    if second == 1:
        ranks = rank_sets(first)
        joined = np.empty((len(ranks), 13, first + 1), np.uint8)
        joined[:, :, :-1], joined[:, :, -1] = ranks[:, None], np.arange(13)
        return rank_set_index(joined)
    index = np.arange(len(rank_sets(first)))[:, None]
    for place, ranks in enumerate(rank_sets(second).T):
        index = joined_rank_sets(first + place, 1)[index, ranks]
    return index
