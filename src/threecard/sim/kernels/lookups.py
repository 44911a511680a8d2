"""The vector kernels that look hands up. Rules and strategies come in only as tables.

The work on a block goes in separate passes. One that only computes takes a vector of rounds at a
time, and one that only looks up keeps many loads in flight.

A hand's entry is 32 bits. The dealer's has its low part negated, so that one subtraction gives the
cell and who is ahead.

                     13 bits       19 bits (LOW_BITS)
    seat           [ its level   | choice x choice_step + its grade's part of the cell ]
    dealer         [ its level   | minus its grade's part of the cell                  ]
    seat - dealer  [ <0, 0 or >0 | the cell, but for the comparison                    ]

With cards exposed the choice is not known from the hand. `seat` then holds
[ kind | relabelling (TURN_BITS) ], and `kinds` has the entry.
"""

from typing import Any, NamedTuple

import numpy as np

from threecard.game.outcome import AHEAD, BEHIND, EVEN
from threecard.lookup.hands import Array
from threecard.sim.kernels.compiling import compiled
from threecard.sim.kernels.drawing import Block, shuffle
from threecard.sim.kernels.numbering import (
    best_of_places,
    longest_suit,
    number_exposed,
    number_fives,
    number_threes,
    rank_sets,
)
from threecard.sim.kernels.vectors import (
    SPAN,
    lane_bits,
    load,
    lowest_lane,
    prefetch,
    resize,
    store,
    where,
)
from threecard.sim.streams import BLOCK

LOW_BITS = 19
TURN_BITS = 5
_LOW_MASK = (1 << LOW_BITS) - 1
U32: Any = np.uint32


class BestOf(NamedTuple):
    """The best hand among five or six cards is the greater of these two."""

    by_ranks: Array  # [rank set of three of the cards * RANK_SETS + that of the rest]
    by_suit: Array  # [ranks of one suit]; 0 for too few


class Board(NamedTuple):
    """Says what the board adds to the cell. Every table is empty if no line looks at it."""

    by_cards: Array  # [its first card * 52 + its last]
    seat_ranks: Array  # [the seat's hand]: where its rank set starts in `by_ranks`
    by_ranks: Array  # [that + first rank * 13 + last rank]: the grade of all five, flushes aside
    by_suit: Array  # [ranks of one suit]: the grade of their flush
    step: int  # what one step of that grade adds
    last: int  # the row of its last card


class Tables(NamedTuple):
    seat_cards: int
    dealer_cards: int
    exposed: int
    seat: Array  # [hand]: its entry; or with cards exposed, its kind and relabelling
    dealer: Array  # [hand of three cards; else level]: its entry
    best_of: BestOf  # of both hands with three cards each; else of the dealer's
    both: Array  # [what `best_of` gives]: what it adds to the cell. It is empty if no line asks
    kinds: Array  # [kind]: its entry, and where it starts in `choices`
    views: Array  # [relabelling, exposed cards]: the view
    choices: Array  # [row, view]
    choice_step: int  # what one step of the choice adds to the cell
    up: Array  # [exposed cards]: what they add to the cell
    board: Board


@compiled
def _add_board(board: Board, block: Block) -> None:
    """Add to each cell what the board does. `block.first` must hold the seat's hand's number."""
    by_cards, seat_ranks, by_ranks, by_suit, step, last_row = board
    cards = block.cards
    for i in range(BLOCK):
        first = U32(cards[6, i])
        last = U32(cards[last_row, i])
        own = cards[0, i]
        grade = by_ranks[
            seat_ranks[block.first[i]] + (first >> U32(2)) * U32(13) + (last >> U32(2))
        ]
        if not ((own ^ cards[1, i]) | (own ^ cards[2, i]) | (own ^ first) | (own ^ last)) & 3:
            mask = 0
            for row in (0, 1, 2, 6, last_row):
                mask |= 1 << (cards[row, i] >> 2)
            grade = by_suit[mask]
        block.cells[i] += by_cards[first * U32(52) + last] + grade * U32(step)


@compiled
def add_both(tables: Tables, block: Block) -> None:
    """Add to each cell what the best five of six cards do. Flushes are rare, so they go singly."""
    cards = block.cards
    cells = block.cells
    ranks = block.wide
    by_ranks, by_suit = tables.best_of
    both = tables.both
    for at in range(0, BLOCK, SPAN):
        store(ranks, at, rank_sets(cards, 0, 6, at))
        suit = longest_suit(cards, 0, 6, at)
        held = resize(0, np.uint8)
        for k in range(6):
            held = held + ((load(cards, (k, at)) & 3) == suit)
        store(block.suits, at, suit)
        block.flushes[at // SPAN] = lane_bits(held > 4)
    for i in range(BLOCK):
        cells[i] += both[by_ranks[ranks[i]]]
    for at in range(0, BLOCK, SPAN):
        lanes = block.flushes[at // SPAN]
        while lanes:
            i = at + lowest_lane(lanes)
            lanes &= lanes - np.uint64(1)
            mask = 0
            for k in range(6):
                mask |= (cards[k, i] & 3 == block.suits[i]) << (cards[k, i] >> 2)
            unsuited = by_ranks[ranks[i]]
            cells[i] += both[max(unsuited, by_suit[mask])] - both[unsuited]


@compiled
def _choose(tables: Tables, block: Block) -> None:
    """Replace each seat's kind by its entry, plus what the exposed cards and the choice add."""
    cells = block.cells
    seen = block.wide
    view_count = U32(len(tables.up))
    number_exposed(block.cards, tables.seat_cards, tables.exposed, seen)
    for i in range(BLOCK):
        kind = cells[i] >> U32(TURN_BITS)
        relabelling = cells[i] & U32((1 << TURN_BITS) - 1)
        cells[i] = tables.kinds[kind, 0] + tables.up[seen[i]]
        seen[i] = tables.kinds[kind, 1] + tables.views[U32(relabelling * view_count + seen[i])]
    # This is a pass of its own, so that one miss of the cache need not wait for another.
    for i in range(BLOCK):
        cells[i] += tables.choices[seen[i]] * U32(tables.choice_step)


@compiled
def keep_rounds(fair: Array, most: int) -> int:
    """Throw away any of the block's rounds after the first `most`, and return how many are left."""
    kept = np.uint16(0)
    for i in range(BLOCK):
        kept = np.uint16(kept + fair[i])
    end = BLOCK
    while kept > most:
        end -= 1
        kept = np.uint16(kept - fair[end])
        fair[end] = 0
    return int(kept)


@compiled
def count_cells(cells: Array, counts: Array) -> None:
    """Count a block's cells. Spare counters at the end take the attempts thrown away."""
    for i in range(BLOCK):
        counts[cells[i]] += U32(1)


@compiled
def _count_block(block: Block, most: int, counts: Array) -> int:
    """Count up to `most` rounds from the differences of their entries, and return how many."""
    kept = keep_rounds(block.fair, most)
    for at in range(0, BLOCK, SPAN):
        gap = load(block.cells, at)
        comparison = where(gap > 0x7FFFFFFF, BEHIND, where(gap > _LOW_MASK, AHEAD, EVEN))
        thrown_away = load(block.fair, at) == 0
        store(block.cells, at, where(thrown_away, len(counts) - 1, (gap & _LOW_MASK) + comparison))
    count_cells(block.cells, counts)
    return kept


@compiled
def deal_three(tables: Tables, block: Block, states: Array, sizes: Array, counts: Array) -> None:
    """Count `sizes[i]` rounds of three cards against three from each state, using it up."""
    cells = block.cells
    ours = block.first
    theirs = block.second
    for chunk, left in enumerate(sizes):
        while left:
            shuffle(states[chunk], block)
            number_threes(block.cards, 0, ours)
            number_threes(block.cards, 3, theirs)
            if tables.exposed:
                for i in range(BLOCK):
                    cells[i] = tables.seat[ours[i]]
                _choose(tables, block)
                for i in range(BLOCK):
                    cells[i] -= tables.dealer[theirs[i]]
            else:
                for i in range(BLOCK):
                    cells[i] = tables.seat[ours[i]] - tables.dealer[theirs[i]]
            if len(tables.both):
                add_both(tables, block)
            if len(tables.board.by_cards):
                _add_board(tables.board, block)
            left -= _count_block(block, left, counts)


@compiled
def deal_five(tables: Tables, block: Block, states: Array, sizes: Array, counts: Array) -> None:
    """Count as `deal_three` does, for five cards against five or six."""
    cells = block.cells
    theirs = block.dealer_entries
    ranks = block.wide
    suited = block.first
    by_ranks, by_suit = tables.best_of
    for chunk, left in enumerate(sizes):
        while left:
            shuffle(states[chunk], block)
            number_fives(block.cards, cells)
            best_of_places(block.cards, 5, tables.dealer_cards, ranks, suited)
            for i in range(BLOCK):
                # This is the largest table, and its misses hide behind this pass.
                prefetch(tables.seat, cells[i])
                theirs[i] = tables.dealer[max(by_ranks[ranks[i]], by_suit[suited[i]])]
            for i in range(BLOCK):
                cells[i] = tables.seat[cells[i]]
            if tables.exposed:
                _choose(tables, block)
            for at in range(0, BLOCK, SPAN):
                store(cells, at, load(cells, at) - load(theirs, at))
            left -= _count_block(block, left, counts)
