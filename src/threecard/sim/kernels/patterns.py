"""The fastest kernel, for tables where a seat's ranks and its flush's suit decide everything.

It looks nothing up. Each round adds one to the counter of its pattern: the seat's ranks and flush
suit, whether the dealer's hand reaches one score, and who is ahead. `vector_dealer` checks against
every hand that this is enough.
"""

from typing import Any

import numpy as np

from threecard.game.outcome import AHEAD, BEHIND, EVEN
from threecard.lookup.hands import Array
from threecard.sim.kernels.compiling import compiled, inlined
from threecard.sim.kernels.drawing import Block, shuffle
from threecard.sim.kernels.lookups import count_cells, keep_rounds
from threecard.sim.kernels.numbering import three_cards
from threecard.sim.kernels.vectors import SPAN, load, resize, store, where
from threecard.sim.streams import BLOCK

SHOWDOWNS = 6  # whether the dealer reaches the score, and the comparison
# A flush's top is its highest card, which cannot be a two or a three. Any other's is its top rank.
_FLUSH_TOPS = 44
_TOPS = _FLUSH_TOPS + 13
_PATTERNS_A_TOP = 13 * 13 * SHOWDOWNS
PATTERNS = _TOPS * _PATTERNS_A_TOP
SPARE_COUNTERS = _PATTERNS_A_TOP  # for the attempts thrown away, as one more top
# The order in which a kernel is given the place of each category, times 16.
CATEGORIES = ("high-card", "pair", "flush", "straight", "three-of-a-kind", "straight-flush")


@inlined
def _judge(cards: Array, row: int, at: int, places: Any) -> tuple[Any, Any, Any]:
    """Return the two bytes of a score that sorts the three cards from `row` on, and their top.

    The bytes are compared as signed, so the second starts at -128.
    """
    high_card, pair, flush, straight, three_of_a_kind, straight_flush = places
    a, b, c = three_cards(cards, row, at)
    suited = (((a ^ b) | (a ^ c)) & 3) == 0
    low = a >> 2
    middle = b >> 2
    high = c >> 2
    low_pair = low == middle
    ace_low = high - middle == 11
    run = ace_low | (high - low == 2)
    place = where(run, where(suited, straight_flush, straight), where(suited, flush, high_card))
    place = where(low_pair | (middle == high), where(low == high, three_of_a_kind, pair), place)
    first = place | where(ace_low | low_pair, middle, high)
    second = middle * 13 + where(low_pair, high, low) - 128
    return first, second, where(suited, c - 8, high + _FLUSH_TOPS)


@inlined
def _first_pattern(top: Any, second: Any) -> Any:
    return resize(top, np.uint16) * _PATTERNS_A_TOP + resize(second + 128, np.uint16) * SHOWDOWNS


@compiled
def judge_hands(cards: Array, places: Any, scores: Array, starts: Array) -> None:
    """Find the score and the first pattern of each of these hands."""
    for at in range(0, len(scores), SPAN):
        first, second, top = _judge(cards, 0, at, places)
        store(scores, at, (resize(first, np.uint16) << 8) | (second + 128))
        store(starts, at, _first_pattern(top, second))


@compiled
def _find_patterns(cards: Array, fair: Array, places: Any, score: int, patterns: Array) -> None:
    needed_first = score >> 8
    needed_second = (score & 255) - 128
    for at in range(0, BLOCK, SPAN):
        first, second, top = _judge(cards, 0, at, places)
        other_first, other_second, _ = _judge(cards, 3, at, places)
        falls_short = other_first + (other_second >= needed_second) <= needed_first
        tied = first == other_first
        ours = where(tied, second, first)
        theirs = where(tied, other_second, other_first)
        comparison = where(ours > theirs, AHEAD, where(ours == theirs, EVEN, BEHIND))
        showdown = comparison + where(falls_short, 0, 3)
        top = where(load(fair, at) == 0, _TOPS, top)
        store(patterns, at, _first_pattern(top, second) + showdown)


@compiled
def deal_patterns(
    places: Any, score: int, block: Block, states: Array, sizes: Array, counts: Array
) -> None:
    """Count as `deal_three` does, but by pattern."""
    for chunk, left in enumerate(sizes):
        while left:
            shuffle(states[chunk], block)
            left -= keep_rounds(block.fair, left)
            _find_patterns(block.cards, block.fair, places, score, block.first)
            count_cells(block.first, counts)
