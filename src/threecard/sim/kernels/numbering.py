"""Passes that turn a block's cards into the numbers that the kernels' tables are indexed by."""

from typing import Any

import numpy as np

from threecard.lookup.hands import Array
from threecard.sim.kernels.compiling import compiled, inlined
from threecard.sim.kernels.vectors import SPAN, load, resize, store, where
from threecard.sim.streams import BLOCK

RANK_SETS = 455  # of three cards
_THIRD = 43691  # multiplying by this divides a multiple of three by three, in 16 bits
_FIFTH = 0xCCCCCCCD  # and this a multiple of five by five, in 32


@inlined
def _in_order(a: Any, b: Any) -> tuple[Any, Any]:
    return where(a < b, a, b), where(a < b, b, a)


@inlined
def sorted_three(a: Any, b: Any, c: Any) -> tuple[Any, Any, Any]:
    low, high = _in_order(a, b)
    middle, high = _in_order(high, c)
    low, middle = _in_order(low, middle)
    return low, middle, high


@inlined
def _twos(count: Any) -> Any:
    """The ways to choose two of so many, in lanes of 16 bits."""
    return (count * (count - 1)) >> 1


@inlined
def _threes(count: Any) -> Any:
    return _twos(count) * (count - 2) * _THIRD


@inlined
def _pair_number(low: Any, high: Any) -> Any:
    """`subset_index` of two different numbers in rising order."""
    return _twos(resize(high, np.uint16)) + low


@inlined
def triple_number(low: Any, middle: Any, high: Any) -> Any:
    """`subset_index` of three different numbers in rising order."""
    return _threes(resize(high, np.uint16)) + _pair_number(low, middle)


@compiled
def number_threes(cards: Array, row: int, numbers: Array) -> None:
    """`subset_index` of the three cards from `row` on."""
    for at in range(0, BLOCK, SPAN):
        low, middle, high = sorted_three(
            load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at))
        )
        store(numbers, at, triple_number(low, middle, high))


@compiled
def number_fives(cards: Array, numbers: Array) -> None:
    """`subset_index` of the first five cards."""
    for at in range(0, BLOCK, SPAN):
        a, b, c = sorted_three(load(cards, (0, at)), load(cards, (1, at)), load(cards, (2, at)))
        d, e = _in_order(load(cards, (3, at)), load(cards, (4, at)))
        (a, d), (c, e) = _in_order(a, d), _in_order(c, e)
        b, c, d = sorted_three(b, c, d)
        fourth, fifth = resize(d, np.uint16), resize(e, np.uint16)
        fours = (resize(_threes(fourth), np.uint32) * (fourth - 3)) >> 2
        fives = ((resize(_threes(fifth), np.uint32) * _twos(fifth - 3)) >> 1) * _FIFTH
        store(numbers, at, fours + fives + triple_number(a, b, c))


@compiled
def number_exposed(cards: Array, row: int, count: int, numbers: Array) -> None:
    """`subset_index` of the one to three cards from `row` on."""
    for at in range(0, BLOCK, SPAN):
        first = load(cards, (row, at))
        if count == 1:
            store(numbers, at, first)
        elif count == 2:
            low, high = _in_order(first, load(cards, (row + 1, at)))
            store(numbers, at, _pair_number(low, high))
        else:
            low, middle, high = sorted_three(
                first, load(cards, (row + 1, at)), load(cards, (row + 2, at))
            )
            store(numbers, at, triple_number(low, middle, high))


@inlined
def rank_sets(cards: Array, row: int, count: int, at: int) -> Any:
    """Where the five or six cards from `row` on are in `BestOf.by_ranks`.

    Any three of them would do as the first. With the highest three, only a small part of the table is ever read.
    """
    sixth = load(cards, (row + 5, at)) if count == 6 else resize(-1, np.uint8)
    a, b, c = sorted_three(
        load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at))
    )
    d, e, f = sorted_three(load(cards, (row + 3, at)), load(cards, (row + 4, at)), sixth)
    (a, f), (b, e), (c, d) = _in_order(a, f), _in_order(b, e), _in_order(c, d)
    (a, b, c), (d, e, f) = sorted_three(a, b, c), sorted_three(d, e, f)
    start = resize(triple_number(d >> 2, (e >> 2) + 1, (f >> 2) + 2), np.uint32) * RANK_SETS
    if count == 5:  # `a` is the -1 that stood in for a sixth card
        return start + _pair_number(b >> 2, (c >> 2) + 1)
    return start + triple_number(a >> 2, (b >> 2) + 1, (c >> 2) + 2)


@inlined
def longest_suit(cards: Array, row: int, count: int, at: int) -> Any:
    """Right wherever a suit has four of the cards, since they outvote the rest on each bit."""
    ones, twos = resize(0, np.uint8), resize(0, np.uint8)
    for k in range(count):
        ones, twos = (
            ones + (load(cards, (row + k, at)) & 1),
            twos + (load(cards, (row + k, at)) & 2),
        )
    return where(ones > 3, 1, 0) | where(twos > 6, 2, 0)


@compiled
def best_of_places(cards: Array, row: int, count: int, ranks: Array, suited: Array) -> None:
    """Where the five or six cards from `row` on are in each table of a `BestOf`."""
    for at in range(0, BLOCK, SPAN):
        store(ranks, at, rank_sets(cards, row, count, at))
        suit, low, high = (
            longest_suit(cards, row, count, at),
            resize(0, np.uint8),
            resize(0, np.uint8),
        )
        for k in range(count):
            card = load(cards, (row + k, at))
            bit = where((card & 3) == suit, _rank_bit(card), 0)
            low, high = low | where(card < 32, bit, 0), high | where(card < 32, 0, bit)
        store(suited, at, (resize(high, np.uint16) << 8) | low)


@inlined
def _rank_bit(card: Any) -> Any:
    """The bit of a card's rank, within its byte of a mask."""
    bit = where((card & 4) == 0, 1, 2)
    bit = where((card & 8) == 0, bit, bit << 2)
    return where((card & 16) == 0, bit, bit << 4)
