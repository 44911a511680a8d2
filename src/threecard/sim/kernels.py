"""The compiled dealers. They hold no rule, payout or strategy: what decides any of those comes in as tables.

The work on a block goes in separate passes. One that only computes takes a vector of rounds at a time, and one that
only looks up keeps many loads in flight.

A hand's entry holds its level above LOW_BITS, and below them what it adds to the round's cell. The dealer's entries
hold that part negated, so the seat's entry less the dealer's gives both the cell and who is ahead.
"""

from typing import Any, NamedTuple

import numpy as np

from threecard.lookup.hands import Array
from threecard.rules.outcome import AHEAD, BEHIND, EVEN
from threecard.sim.compiling import compiled
from threecard.sim.drawing import Block, draw_cards, generate
from threecard.sim.numbering import (
    RANK_SETS,
    best_of_places,
    longest_suit,
    number_exposed,
    number_fives,
    number_threes,
    rank_set,
)
from threecard.sim.streams import BLOCK
from threecard.sim.vectors import SPAN, lane_bits, load, lowest_lane, prefetch, resize, store, where

LOW_BITS = 19
TURN_BITS = 5
_LOW_MASK = (1 << LOW_BITS) - 1
U32: Any = np.uint32


class BestOf(NamedTuple):
    """The best hand among five or six cards is the greater of these two."""

    by_ranks: Array  # [rank set of the first three cards * RANK_SETS + that of the rest]
    by_suit: Array  # [ranks of one suit]; 0 for too few


class Tables(NamedTuple):
    seat_cards: int
    dealer_cards: int
    exposed: int
    binomials: Array
    seat: Array  # [hand]: its entry. With cards exposed, its kind above TURN_BITS and its relabelling below
    dealer: Array  # [hand of three cards; else level]: its entry
    kinds: Array  # [kind]: its entry, and where it starts in `choices`
    turned: Array  # [relabelling, exposed cards]: the view
    choices: Array  # [row, view]
    choice_step: int  # what one step of the choice adds to the cell
    up: Array  # [exposed cards]: what they add to the cell
    best_of: BestOf  # of both hands with three cards each; else of the dealer's
    both: Array  # [what `best_of` gives]: what it adds to the cell. Empty if no line ranks both hands


@compiled
def add_both(tables: Tables, block: Block) -> None:
    """Add to each cell what the best five of all six cards do. Flushes are rare, so they are looked at singly."""
    cards, cells, ranks, suits, flushes = block.cards, block.cells, block.wide, block.ordered[0], block.flushes
    (by_ranks, by_suit), both = tables.best_of, tables.both
    for at in range(0, BLOCK, SPAN):
        store(ranks, at, resize(rank_set(cards, 0, at), np.uint32) * RANK_SETS + rank_set(cards, 3, at))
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
    cells, seen, kinds, turned, choices = block.cells, block.wide, tables.kinds, tables.turned, tables.choices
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
def count_cells(cells: Array, counts: Array, trail: Array) -> None:
    """The last counter takes the attempts thrown away. A `trail` with room gets the cell of each round."""
    for i in range(BLOCK):
        counts[cells[i]] += U32(1)
    kept = 0
    for i in range(BLOCK if len(trail) else 0):
        if cells[i] != len(counts) - 1:
            trail[kept] = cells[i]
            kept += 1


@compiled
def _book(block: Block, left: int, counts: Array, trail: Array) -> int:
    """Count the block's rounds, up to `left` of them, and say how many."""
    fair, cells, thrown_away = block.fair, block.cells, len(counts) - 1
    kept = keep_rounds(fair, left)
    for at in range(0, BLOCK, SPAN):
        gap = load(cells, at)
        comparison = where(gap > 0x7FFFFFFF, BEHIND, where(gap > _LOW_MASK, AHEAD, EVEN))
        store(cells, at, where(load(fair, at) == 0, thrown_away, (gap & _LOW_MASK) + comparison))
    count_cells(cells, counts, trail)
    return kept


@compiled
def deal_three(tables: Tables, block: Block, states: Array, sizes: Array, counts: Array, trail: Array) -> None:
    """Deal `sizes[i]` rounds of three cards against three from each state, using it up."""
    cards, cells, ours, theirs = block.cards, block.cells, block.first, block.second
    seat, dealer, both, dealt = tables.seat, tables.dealer, tables.both, 0
    for chunk in range(len(sizes)):
        state, end = states[chunk], dealt + sizes[chunk]
        while dealt < end:
            generate(state, block.words)
            draw_cards(block.draws, block.places, cards, block.fair)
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
            if len(both):
                add_both(tables, block)
            dealt += _book(block, end - dealt, counts, trail[dealt:])


@compiled
def deal_five(tables: Tables, block: Block, states: Array, sizes: Array, counts: Array, trail: Array) -> None:
    """As `deal_three`, for five cards against five or six."""
    cells, theirs, seat, dealer, dealt = block.cells, block.dealer_entries, tables.seat, tables.dealer, 0
    by_ranks, by_suit = tables.best_of
    for chunk in range(len(sizes)):
        state, end = states[chunk], dealt + sizes[chunk]
        while dealt < end:
            generate(state, block.words)
            draw_cards(block.draws, block.places, block.cards, block.fair)
            number_fives(tables.binomials, block)
            ranks, suited = best_of_places(block, 5, tables.dealer_cards)
            for i in range(BLOCK):
                prefetch(seat, cells[i])  # the largest table, whose misses hide behind this pass
                theirs[i] = dealer[max(by_ranks[ranks[i]], by_suit[suited[i]])]
            for i in range(BLOCK):
                cells[i] = seat[cells[i]]
            if tables.exposed:
                _choose(tables, block)
            for at in range(0, BLOCK, SPAN):
                store(cells, at, load(cells, at) - load(theirs, at))
            dealt += _book(block, end - dealt, counts, trail[dealt:])
