"""The compiled dealers. They hold no rule, payout or strategy: what decides any of those comes in as tables.

The work on a block goes in separate passes. One that only computes takes a vector of rounds at a time, and one that
only looks up keeps many loads in flight.

A hand's entry is 32 bits. The dealer's hold the low part negated, so one subtraction gives the cell and who is ahead.

                     13 bits       19 bits (LOW_BITS)
    seat           [ its level   | choice x choice_step + its grade's part of the cell ]
    dealer         [ its level   | minus its grade's part of the cell                  ]
    seat - dealer  [ <0, 0 or >0 | the cell, but for the comparison                    ]

With cards exposed the choice is not known from the hand, so `seat` holds [ kind | relabelling (TURN_BITS) ] instead,
and `kinds` has the entry.
"""

from typing import Any, NamedTuple

import numpy as np

from threecard.game.outcome import AHEAD, BEHIND, EVEN
from threecard.lookup.hands import Array
from threecard.sim.kernels.compiling import compiled, inlined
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
    """What the board adds to the cell. All are empty if no line looks at it."""

    by_cards: Array  # [its first card * 52 + its last]
    seat_ranks: Array  # [the seat's hand]: where its rank set starts in `by_ranks`
    by_ranks: Array  # [that + the first card's rank * 13 + the last's]: the grade of all five, flushes aside
    by_suit: Array  # [ranks of one suit]: the grade of their flush
    step: int  # what one step of that grade adds
    last: int  # the row of its last card


class Tables(NamedTuple):
    seat_cards: int
    dealer_cards: int
    exposed: int
    seat: Array  # [hand]: its entry. With cards exposed, its kind above TURN_BITS and its relabelling below
    dealer: Array  # [hand of three cards; else level]: its entry
    best_of: BestOf  # of both hands with three cards each; else of the dealer's
    both: (
        Array  # [what `best_of` gives]: what it adds to the cell. Empty if no line ranks both hands
    )
    kinds: Array  # [kind]: its entry, and where it starts in `choices`
    turned: Array  # [relabelling, exposed cards]: the view
    choices: Array  # [row, view]
    choice_step: int  # what one step of the choice adds to the cell
    up: Array  # [exposed cards]: what they add to the cell
    board: Board


@compiled
def _add_board(board: Board, block: Block) -> None:
    """`block.first` holds the numbers of the seat's hands."""
    cards, cells, ours, step = block.cards, block.cells, block.first, U32(board.step)
    by_cards, seat_ranks, by_ranks, by_suit, _, last = board
    for i in range(BLOCK):
        a, b, own = U32(cards[6, i]), U32(cards[last, i]), cards[0, i]
        grade = by_ranks[seat_ranks[ours[i]] + (a >> U32(2)) * U32(13) + (b >> U32(2))]
        if not ((own ^ cards[1, i]) | (own ^ cards[2, i]) | (own ^ a) | (own ^ b)) & 3:
            mask = 0
            for row in (0, 1, 2, 6, last):
                mask |= 1 << (cards[row, i] >> 2)
            grade = by_suit[mask]
        cells[i] += by_cards[a * U32(52) + b] + grade * step


@compiled
def add_both(tables: Tables, block: Block) -> None:
    """Add to each cell what the best five of all six cards do. Flushes are rare, so they are looked at singly."""
    cards, cells, ranks, suits, flushes = (
        block.cards,
        block.cells,
        block.wide,
        block.suits,
        block.flushes,
    )
    (by_ranks, by_suit), both = tables.best_of, tables.both
    for at in range(0, BLOCK, SPAN):
        store(ranks, at, rank_sets(cards, 0, 6, at))
        suit, held = longest_suit(cards, 0, 6, at), resize(0, np.uint8)
        for k in range(6):
            held = held + ((load(cards, (k, at)) & 3) == suit)
        store(suits, at, suit)
        flushes[at // SPAN] = lane_bits(held > 4)
    for i in range(BLOCK):
        cells[i] += both[by_ranks[ranks[i]]]
    for at in range(0, BLOCK, SPAN):
        lanes = flushes[at // SPAN]
        while lanes:
            i, mask = at + lowest_lane(lanes), 0
            lanes &= lanes - np.uint64(1)
            for k in range(6):
                mask |= (cards[k, i] & 3 == suits[i]) << (cards[k, i] >> 2)
            cells[i] += both[max(by_ranks[ranks[i]], by_suit[mask])] - both[by_ranks[ranks[i]]]


@compiled
def _choose(tables: Tables, block: Block) -> None:
    """Replace each seat's kind by its entry, with what the exposed cards and the choice add to the cell."""
    cells, seen, kinds, turned, choices = (
        block.cells,
        block.wide,
        tables.kinds,
        tables.turned,
        tables.choices,
    )
    up, step, views = tables.up, U32(tables.choice_step), U32(len(tables.up))
    number_exposed(block.cards, tables.seat_cards, tables.exposed, seen)
    for i in range(BLOCK):
        kind, turn = cells[i] >> U32(TURN_BITS), cells[i] & U32((1 << TURN_BITS) - 1)
        cells[i] = kinds[kind, 0] + up[seen[i]]
        seen[i] = kinds[kind, 1] + turned[U32(turn * views + seen[i])]
    for i in range(BLOCK):  # apart, so that one miss of the cache need not wait for another
        cells[i] += choices[seen[i]] * step


@compiled
def keep_rounds(fair: Array, most: int) -> int:
    """Throw away any of the block's rounds after the first `most`, and say how many are left."""
    kept, end = np.uint16(0), BLOCK
    for i in range(BLOCK):
        kept = np.uint16(kept + fair[i])
    while kept > most:
        end -= 1
        kept, fair[end] = np.uint16(kept - fair[end]), 0
    return int(kept)


@compiled
def count_cells(cells: Array, fair: Array, counts: Array, trail: Array) -> None:
    """Spare counters at the end take the attempts thrown away. A `trail` with room gets the cell of each round."""
    for i in range(BLOCK):
        counts[cells[i]] += U32(1)
    kept = 0
    for i in range(BLOCK if len(trail) else 0):
        if fair[i]:
            trail[kept] = cells[i]
            kept += 1


@inlined
def _cell(gap: Any) -> Any:
    """From the seat's entry less the dealer's."""
    return (gap & _LOW_MASK) + where(gap > 0x7FFFFFFF, BEHIND, where(gap > _LOW_MASK, AHEAD, EVEN))


@compiled
def _book(block: Block, left: int, counts: Array, trail: Array) -> int:
    """Count the block's rounds, up to `left` of them, and say how many."""
    fair, cells, thrown_away = block.fair, block.cells, len(counts) - 1
    kept = keep_rounds(fair, left)
    for at in range(0, BLOCK, SPAN):
        store(cells, at, where(load(fair, at) == 0, thrown_away, _cell(load(cells, at))))
    count_cells(cells, fair, counts, trail)
    return kept


@compiled
def _compare_threes(tables: Tables, block: Block) -> None:
    """From `block.cards`, make each of `block.cells` the seat's entry less the dealer's."""
    cards, cells, ours, theirs = block.cards, block.cells, block.first, block.second
    seat, dealer = tables.seat, tables.dealer
    number_threes(cards, 0, ours)
    number_threes(cards, 3, theirs)
    if tables.exposed:
        for i in range(BLOCK):
            cells[i] = seat[ours[i]]
        _choose(tables, block)
        for i in range(BLOCK):
            cells[i] -= dealer[theirs[i]]
    else:
        for i in range(BLOCK):
            cells[i] = seat[ours[i]] - dealer[theirs[i]]
    if len(tables.both):
        add_both(tables, block)
    if len(tables.board.by_cards):
        _add_board(tables.board, block)


@compiled
def _compare_fives(tables: Tables, block: Block) -> None:
    """As `_compare_threes`, for five cards against five or six."""
    cells, theirs, seat, dealer = block.cells, block.dealer_entries, tables.seat, tables.dealer
    by_ranks, by_suit = tables.best_of
    number_fives(block.cards, cells)
    ranks, suited = block.wide, block.first
    best_of_places(block.cards, 5, tables.dealer_cards, ranks, suited)
    for i in range(BLOCK):
        prefetch(seat, cells[i])  # the largest table, whose misses hide behind this pass
        theirs[i] = dealer[max(by_ranks[ranks[i]], by_suit[suited[i]])]
    for i in range(BLOCK):
        cells[i] = seat[cells[i]]
    if tables.exposed:
        _choose(tables, block)
    for at in range(0, BLOCK, SPAN):
        store(cells, at, load(cells, at) - load(theirs, at))


@compiled
def deal_three(
    tables: Tables, block: Block, states: Array, sizes: Array, counts: Array, trail: Array
) -> None:
    """Deal `sizes[i]` rounds of three cards against three from each state, using it up."""
    dealt = 0
    for chunk in range(len(sizes)):
        end = dealt + sizes[chunk]
        while dealt < end:
            shuffle(states[chunk], block)
            _compare_threes(tables, block)
            dealt += _book(block, end - dealt, counts, trail[dealt:])


@compiled
def deal_five(
    tables: Tables, block: Block, states: Array, sizes: Array, counts: Array, trail: Array
) -> None:
    """As `deal_three`. They are apart so that a game compiles only its own."""
    dealt = 0
    for chunk in range(len(sizes)):
        end = dealt + sizes[chunk]
        while dealt < end:
            shuffle(states[chunk], block)
            _compare_fives(tables, block)
            dealt += _book(block, end - dealt, counts, trail[dealt:])


@compiled
def deal_table(
    tables: Tables, deck: Block, block: Block, state: Array, rows: Array, cell_of: Array, out: Array
) -> None:
    """Fill `out`, as [seat, round], from one state. `rows` is [seat, card of its deal]: that card's row in `deck`."""
    dealt, kept_at, cells = 0, deck.first, block.cells
    while dealt < out.shape[1]:
        shuffle(state, deck)
        kept, place = keep_rounds(deck.fair, out.shape[1] - dealt), 0
        for i in range(BLOCK):
            kept_at[place] = i
            place += deck.fair[i]
        for seat in range(len(rows)):
            for card in range(rows.shape[1]):
                for at in range(0, BLOCK, SPAN):
                    store(block.cards, (card, at), load(deck.cards, (rows[seat, card], at)))
            if tables.seat_cards == 3:
                _compare_threes(tables, block)
            else:
                _compare_fives(tables, block)
            for at in range(0, BLOCK, SPAN):
                store(cells, at, _cell(load(cells, at)))
            own = out[seat, dealt:]
            for i in range(kept):
                own[i] = cell_of[cells[kept_at[i]]]
        dealt += kept
