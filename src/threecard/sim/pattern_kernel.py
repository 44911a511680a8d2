"""The fastest dealer, for three cards against three where a seat's ranks and its flush's suit decide everything.

It looks nothing up. Each round adds one to the counter of its pattern: the seat's ranks and flush suit, whether the
dealer's hand reaches one score, and who is ahead. `kernel_dealer` checks against every hand that this is enough.
"""

from typing import Any

import numpy as np

from threecard.lookup.hands import Array
from threecard.rules.outcome import AHEAD, BEHIND, EVEN
from threecard.sim.compiling import compiled, inlined
from threecard.sim.drawing import Block, draw_cards, generate
from threecard.sim.kernels import count_cells, keep_rounds
from threecard.sim.numbering import RANK_SETS, sorted_three, triple_number
from threecard.sim.streams import BLOCK
from threecard.sim.vectors import SPAN, load, resize, store, where

SHOWDOWNS = 6  # whether the dealer reaches the score, and the comparison
PATTERNS = 5 * RANK_SETS * SHOWDOWNS  # no flush, or one in each suit
# The order in which a kernel is given the place of each category.
CATEGORIES = ("high-card", "pair", "flush", "straight", "three-of-a-kind", "straight-flush")


@inlined
def _judge(cards: Array, row: int, at: int, places: Any) -> tuple[Any, Any, Any]:
    """The three cards from `row` on: the two bytes of a score that sorts hands, and a number for ranks and flush."""
    a, b, c = load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at))
    suited = (((a ^ b) | (a ^ c)) & 3) == 0
    low, middle, high = sorted_three(a >> 2, b >> 2, c >> 2)
    wheel, paired = (high == 12) & (middle == 1) & (low == 0), (low == middle) | (middle == high)
    run = wheel | (high - low == 2)
    place = where(run, where(suited, places[5], places[3]), where(suited, places[2], places[0]))
    place = where(paired, where(low == high, places[4], places[1]), place)
    high_last = wheel | (low == middle)
    first = (place << 4) | where(high_last, middle, high)
    second = where(high_last, (low << 4) | high, (middle << 4) | low)
    flush = resize(where(suited, (a & 3) + 1, 0), np.uint16)
    return first, second, triple_number(low, middle + 1, high + 2) + flush * RANK_SETS


@compiled
def judge_hands(cards: Array, places: Any, scores: Array, numbers: Array) -> None:
    """What the kernel makes of each of these hands."""
    for at in range(0, len(scores), SPAN):
        first, second, number = _judge(cards, 0, at, places)
        store(scores, at, (resize(first, np.uint16) << 8) | second)
        store(numbers, at, number)


@compiled
def _find_patterns(cards: Array, fair: Array, places: Any, score: int, patterns: Array) -> None:
    needed_first, needed_second = score >> 8, score & 255
    for at in range(0, BLOCK, SPAN):
        first, second, number = _judge(cards, 0, at, places)
        other_first, other_second, _ = _judge(cards, 3, at, places)
        reaches = (other_first > needed_first) | ((other_first == needed_first) & (other_second >= needed_second))
        ours, theirs = (
            where(first == other_first, second, first),
            where(first == other_first, other_second, other_first),
        )
        showdown = where(ours > theirs, AHEAD, where(ours == theirs, EVEN, BEHIND)) + where(reaches, 3, 0)
        store(patterns, at, where(load(fair, at) == 0, PATTERNS, number * SHOWDOWNS + showdown))


@compiled
def deal_patterns(
    places: Any, score: int, block: Block, states: Array, sizes: Array, counts: Array, trail: Array
) -> None:
    """As `deal_three`, but counted by pattern."""
    dealt = 0
    for chunk in range(len(sizes)):
        state, end = states[chunk], dealt + sizes[chunk]
        while dealt < end:
            generate(state, block.words)
            draw_cards(block.draws, block.places, block.cards, block.fair)
            kept = keep_rounds(block.fair, end - dealt)
            _find_patterns(block.cards, block.fair, places, score, block.first)
            count_cells(block.first, counts, trail[dealt:])
            dealt += kept
