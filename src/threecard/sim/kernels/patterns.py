"""The fastest dealer, for three cards against three where a seat's ranks and its flush's suit decide everything.

It looks nothing up. Each round adds one to the counter of its pattern: the seat's ranks and flush suit, whether the
dealer's hand reaches one score, and who is ahead. `dealer` checks against every hand that this is enough.
"""

from typing import Any

import numpy as np

from threecard.game.outcome import AHEAD, BEHIND, EVEN
from threecard.lookup.hands import Array
from threecard.sim.kernels.compiling import compiled, inlined
from threecard.sim.kernels.drawing import Block, shuffle
from threecard.sim.kernels.lookups import count_cells, keep_rounds
from threecard.sim.kernels.numbering import sorted_three
from threecard.sim.kernels.vectors import SPAN, load, resize, store, where
from threecard.sim.streams import BLOCK

SHOWDOWNS = 6  # whether the dealer reaches the score, and the comparison
# A hand's top is its highest card if it is a flush, which no two or three can be; else it is its highest rank.
_FLUSH_TOPS, _TOPS = 44, 44 + 13
_PATTERNS_A_TOP = 13 * 13 * SHOWDOWNS
PATTERNS = _TOPS * _PATTERNS_A_TOP
SPARE_COUNTERS = _PATTERNS_A_TOP  # for the attempts thrown away, as one more top
# The order in which a kernel is given the place of each category, times 16.
CATEGORIES = ("high-card", "pair", "flush", "straight", "three-of-a-kind", "straight-flush")


@inlined
def _judge(cards: Array, row: int, at: int, places: Any) -> tuple[Any, Any, Any]:
    """The three cards from `row` on: the two bytes of a score that sorts hands, and its top.

    The bytes are compared as signed, so the second starts at -128.
    """
    a, b, c = sorted_three(
        load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at))
    )
    suited = (((a ^ b) | (a ^ c)) & 3) == 0
    low, middle, high = a >> 2, b >> 2, c >> 2
    low_pair, high_pair, ace_low = low == middle, middle == high, high - middle == 11
    run = ace_low | (high - low == 2)
    place = where(run, where(suited, places[5], places[3]), where(suited, places[2], places[0]))
    place = where(low_pair | high_pair, where(low == high, places[4], places[1]), place)
    first = place | where(ace_low | low_pair, middle, high)
    return (
        first,
        middle * 13 + where(low_pair, high, low) - 128,
        where(suited, c - 8, high + _FLUSH_TOPS),
    )


@inlined
def _first_pattern(top: Any, second: Any) -> Any:
    return resize(top, np.uint16) * _PATTERNS_A_TOP + resize(second + 128, np.uint16) * SHOWDOWNS


@compiled
def judge_hands(cards: Array, places: Any, scores: Array, starts: Array) -> None:
    """What the kernel makes of each of these hands."""
    for at in range(0, len(scores), SPAN):
        first, second, top = _judge(cards, 0, at, places)
        store(scores, at, (resize(first, np.uint16) << 8) | (second + 128))
        store(starts, at, _first_pattern(top, second))


@compiled
def _find_patterns(cards: Array, fair: Array, places: Any, score: int, patterns: Array) -> None:
    needed_first, needed_second = score >> 8, (score & 255) - 128
    for at in range(0, BLOCK, SPAN):
        first, second, top = _judge(cards, 0, at, places)
        other_first, other_second, _ = _judge(cards, 3, at, places)
        falls_short = other_first + (other_second >= needed_second) <= needed_first
        tied = first == other_first
        ours, theirs = where(tied, second, first), where(tied, other_second, other_first)
        showdown = where(ours > theirs, AHEAD, where(ours == theirs, EVEN, BEHIND)) + where(
            falls_short, 0, 3
        )
        store(
            patterns, at, _first_pattern(where(load(fair, at) == 0, _TOPS, top), second) + showdown
        )


@compiled
def deal_patterns(
    places: Any, score: int, block: Block, states: Array, sizes: Array, counts: Array, trail: Array
) -> None:
    """As `deal_three`, but counted by pattern."""
    dealt = 0
    for chunk in range(len(sizes)):
        state, end = states[chunk], dealt + sizes[chunk]
        while dealt < end:
            shuffle(state, block)
            kept = keep_rounds(block.fair, end - dealt)
            _find_patterns(block.cards, block.fair, places, score, block.first)
            count_cells(block.first, block.fair, counts, trail[dealt:])
            dealt += kept
