"""Passes that turn a block's cards into the numbers that the kernels' tables are indexed by."""

from typing import Any

import numpy as np

from threecard.lookup.hands import Array
from threecard.sim.compiling import compiled, inlined
from threecard.sim.drawing import Block
from threecard.sim.streams import BLOCK
from threecard.sim.vectors import SPAN, load, resize, store, where

RANK_SETS = 455  # of three cards
_THIRD = 43691  # multiplying by this divides a multiple of three by three, in 16 bits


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
def triple_number(low: Any, middle: Any, high: Any) -> Any:
    """`subset_index` of three different numbers in rising order."""
    wide_middle, wide_high = resize(middle, np.uint16), resize(high, np.uint16)
    threes = ((wide_high * (wide_high - 1)) >> 1) * (wide_high - 2) * _THIRD
    return threes + ((wide_middle * (wide_middle - 1)) >> 1) + low


@compiled
def number_threes(cards: Array, row: int, numbers: Array) -> None:
    """`subset_index` of the three cards from `row` on."""
    for at in range(0, BLOCK, SPAN):
        low, middle, high = sorted_three(load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at)))
        store(numbers, at, triple_number(low, middle, high))


@compiled
def number_fives(binomials: Array, block: Block) -> None:
    """`subset_index` of the first five cards, into `block.cells`."""
    cards, numbers, fourths, fifths = block.cards, block.cells, block.ordered[0], block.ordered[1]
    for at in range(0, BLOCK, SPAN):
        a, b, c = sorted_three(load(cards, (0, at)), load(cards, (1, at)), load(cards, (2, at)))
        d, e = _in_order(load(cards, (3, at)), load(cards, (4, at)))
        (a, d), (c, e) = _in_order(a, d), _in_order(c, e)
        b, c, d = sorted_three(b, c, d)
        store(numbers, at, triple_number(a, b, c))
        store(fourths, at, d)
        store(fifths, at, e)
    fours, fives = binomials[4], binomials[5]
    for i in range(BLOCK):
        numbers[i] += fours[fourths[i]] + fives[fifths[i]]


@compiled
def number_exposed(cards: Array, row: int, count: int, numbers: Array) -> None:
    """`subset_index` of the one to three cards from `row` on."""
    for at in range(0, BLOCK, SPAN):
        first = load(cards, (row, at))
        if count == 1:
            store(numbers, at, first)
        elif count == 2:
            low, high = _in_order(first, load(cards, (row + 1, at)))
            store(numbers, at, ((resize(high, np.uint16) * (high - 1)) >> 1) + low)
        else:
            low, middle, high = sorted_three(first, load(cards, (row + 1, at)), load(cards, (row + 2, at)))
            store(numbers, at, triple_number(low, middle, high))


@inlined
def rank_set(cards: Array, row: int, at: int) -> Any:
    """`rank_set_index` of the three cards from `row` on."""
    low, middle, high = sorted_three(load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at)))
    return triple_number(low >> 2, (middle >> 2) + 1, (high >> 2) + 2)


@inlined
def _rank_pair(cards: Array, row: int, at: int) -> Any:
    """`rank_set_index` of the two cards from `row` on."""
    low, high = _in_order(load(cards, (row, at)) >> 2, load(cards, (row + 1, at)) >> 2)
    return resize(((high * (high + 1)) >> 1) + low, np.uint16)


@inlined
def longest_suit(cards: Array, row: int, count: int, at: int) -> Any:
    """Right wherever a suit has four of the cards, since they outvote the rest on each bit."""
    ones, twos = resize(0, np.uint8), resize(0, np.uint8)
    for k in range(count):
        ones, twos = ones + (load(cards, (row + k, at)) & 1), twos + (load(cards, (row + k, at)) & 2)
    return where(ones > 3, 1, 0) | where(twos > 6, 2, 0)


@compiled
def best_of_places(block: Block, row: int, count: int) -> tuple[Array, Array]:
    """Where the five or six cards from `row` on are in each table of a `BestOf`."""
    cards, ranks, suited = block.cards, block.wide, block.first
    for at in range(0, BLOCK, SPAN):
        rest = rank_set(cards, row + 3, at) if count == 6 else _rank_pair(cards, row + 3, at)
        store(ranks, at, resize(rank_set(cards, row, at), np.uint32) * RANK_SETS + rest)
        suit = longest_suit(cards, row, count, at)
        low, high = resize(0, np.uint8), resize(0, np.uint8)
        for k in range(count):
            card = load(cards, (row + k, at))
            bit = where((card & 3) == suit, _rank_bit(card), 0)
            low, high = low | where(card < 32, bit, 0), high | where(card < 32, 0, bit)
        store(suited, at, (resize(high, np.uint16) << 8) | low)
    return ranks, suited


@inlined
def _rank_bit(card: Any) -> Any:
    """The bit of a card's rank, within its byte of a mask."""
    bit = where((card & 4) == 0, 1, 2)
    bit = where((card & 8) == 0, bit, bit << 2)
    return where((card & 16) == 0, bit, bit << 4)
