"""Turns a block's cards into the numbers that the vector kernels' tables are indexed by.

Different cards c1 < c2 < c3 < ... have the number C(c1, 1) + C(c2, 2) + C(c3, 3) + ...
"""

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
def three_cards(cards: Array, row: int, at: int) -> tuple[Any, Any, Any]:
    """Return the three cards from `row` on, in rising order."""
    return sorted_three(
        load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at))
    )


@inlined
def _choose_two(count: Any) -> Any:
    count = resize(count, np.uint16)
    return (count * (count - 1)) >> 1


@inlined
def _choose_three(count: Any) -> Any:
    return _choose_two(count) * (count - 2) * _THIRD


@inlined
def _triple_number(low: Any, middle: Any, high: Any) -> Any:
    return _choose_three(resize(high, np.uint16)) + _choose_two(middle) + low


@compiled
def number_threes(cards: Array, row: int, numbers: Array) -> None:
    """Number the three cards from `row` on."""
    for at in range(0, BLOCK, SPAN):
        low, middle, high = three_cards(cards, row, at)
        store(numbers, at, _triple_number(low, middle, high))


@compiled
def number_fives(cards: Array, numbers: Array) -> None:
    """Number the first five cards."""
    for at in range(0, BLOCK, SPAN):
        a, b, c = three_cards(cards, 0, at)
        d, e = _in_order(load(cards, (3, at)), load(cards, (4, at)))
        a, d = _in_order(a, d)
        c, e = _in_order(c, e)
        b, c, d = sorted_three(b, c, d)
        fourth = resize(d, np.uint16)
        fifth = resize(e, np.uint16)
        fours = (resize(_choose_three(fourth), np.uint32) * (fourth - 3)) >> 2
        fives = ((resize(_choose_three(fifth), np.uint32) * _choose_two(fifth - 3)) >> 1) * _FIFTH
        store(numbers, at, fours + fives + _triple_number(a, b, c))


@compiled
def number_exposed(cards: Array, row: int, count: int, numbers: Array) -> None:
    """Number the one to three cards from `row` on."""
    for at in range(0, BLOCK, SPAN):
        first = load(cards, (row, at))
        if count == 1:
            store(numbers, at, first)
        elif count == 2:
            low, high = _in_order(first, load(cards, (row + 1, at)))
            store(numbers, at, _choose_two(high) + low)
        else:
            low, middle, high = three_cards(cards, row, at)
            store(numbers, at, _triple_number(low, middle, high))


@inlined
def rank_sets(cards: Array, row: int, count: int, at: int) -> Any:
    """Return where the five or six cards from `row` on are in `BestOf.by_ranks`.

    Any three of them would do as the first. With the highest three, only a small part of the table
    is ever read.
    """
    sixth = load(cards, (row + 5, at)) if count == 6 else resize(-1, np.uint8)
    a, b, c = three_cards(cards, row, at)
    d, e, f = sorted_three(load(cards, (row + 3, at)), load(cards, (row + 4, at)), sixth)
    a, f = _in_order(a, f)
    b, e = _in_order(b, e)
    c, d = _in_order(c, d)
    a, b, c = sorted_three(a, b, c)
    d, e, f = sorted_three(d, e, f)
    start = resize(_triple_number(d >> 2, (e >> 2) + 1, (f >> 2) + 2), np.uint32) * RANK_SETS
    if count == 5:  # `a` is the -1 that stood in for a sixth card
        return start + (_choose_two((c >> 2) + 1) + (b >> 2))
    return start + _triple_number(a >> 2, (b >> 2) + 1, (c >> 2) + 2)


@inlined
def longest_suit(cards: Array, row: int, count: int, at: int) -> Any:
    """Return the suit that has four or more of the cards, which outvote the rest on each bit.

    If no suit has four, the answer means nothing.
    """
    ones = resize(0, np.uint8)
    twos = resize(0, np.uint8)
    for k in range(count):
        card = load(cards, (row + k, at))
        ones = ones + (card & 1)
        twos = twos + (card & 2)
    return where(ones > 3, 1, 0) | where(twos > 6, 2, 0)


@compiled
def best_of_places(cards: Array, row: int, count: int, ranks: Array, suited: Array) -> None:
    """Find where the five or six cards from `row` on are in each table of a `BestOf`."""
    for at in range(0, BLOCK, SPAN):
        store(ranks, at, rank_sets(cards, row, count, at))
        suit = longest_suit(cards, row, count, at)
        low_byte = resize(0, np.uint8)
        high_byte = resize(0, np.uint8)
        for k in range(count):
            card = load(cards, (row + k, at))
            bit = where((card & 3) == suit, _rank_bit(card), 0)
            low_byte = low_byte | where(card < 32, bit, 0)
            high_byte = high_byte | where(card < 32, 0, bit)
        store(suited, at, (resize(high_byte, np.uint16) << 8) | low_byte)


@inlined
def _rank_bit(card: Any) -> Any:
    """Return the bit of a card's rank, within its byte of a mask."""
    bit = where((card & 4) == 0, 1, 2)
    bit = where((card & 8) == 0, bit, bit << 2)
    return where((card & 16) == 0, bit, bit << 4)
