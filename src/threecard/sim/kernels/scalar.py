"""The kernel that deals any deck, in any shape, to any number of seats.

It does what `sim.plain` and `Grading.classify` do, in plain loops over a block of attempts. Each
set of cards that a rule looks at is an `Axis`, which adds an entry from its table to the round's
total. The dealer's level is negated, so the total also says who is ahead.

    [ the seat's level less the dealer's | the choice | the cell, but for the comparison ]
                              LEVEL_SHIFT ^ CHOICE_SHIFT ^
"""

from typing import Any, NamedTuple

import numpy as np

from threecard.cards.deck import RANK_COUNT, SUIT_COUNT, WHOLE_SUIT
from threecard.game.outcome import EVEN
from threecard.lookup.hands import Array
from threecard.sim.kernels.compiling import compiled, inlined
from threecard.sim.kernels.drawing import generate
from threecard.sim.streams import BLOCK

CHOICE_SHIFT = 32
LEVEL_SHIFT = 40
# Numba checks a signed index for being negative, which costs a lookup much of its speed.
_INDEX: Any = np.uint32


class Axis(NamedTuple):
    """Says how to find the entry of one set of cards.

    The sum of its sorted cards' terms is its number. Five or six cards are numbered by their ranks
    alone, and their key is the better level of two lookups. Otherwise the number is the key.
    """

    cards: Array  # which cards of one seat's deal it has
    terms: Array  # [card of the sorted set, place in the deck]
    by_ranks: Array  # [number]: the level, flushes aside. It is empty where the number is the key
    by_suit: Array  # [ranks held in one suit]: the level of their flush
    entries: Array  # [key]


class Tables(NamedTuple):
    sizes: Array  # as `draw_sizes` gives them
    biased: Array  # as `biased_draws` gives them
    card_bits: Array  # [place in the deck]
    shared: tuple[Axis, ...]  # those that are the same for every seat, with the exposed cards last
    own: tuple[Axis, ...]  # the others, with the seat's hand last
    # With cards exposed the seat's entry has no choice, and these give it.
    hands: Array  # [the seat's key]: its row of `choices`, and its row of `views`
    views: Array  # [row, the exposed cards' key]
    choices: Array  # [row, view]
    outcome_of_cell: Array
    outcome_count: int


class Scratch(NamedTuple):
    """Holds the memory that the kernel works in. Each array ends in an axis for the attempt."""

    words: Array
    draws: Array  # the memory of `words`, 16 bits at a time
    fair: Array
    places: Array
    hand: Array
    exposed_keys: Array
    seat_keys: Array
    shared_totals: Array
    totals: Array


@compiled
def draw_places(tables: Tables, scratch: Scratch) -> None:
    """Fill `scratch.places` and `scratch.fair` from `scratch.draws`."""
    places = scratch.places
    fair = scratch.fair
    fair[:] = 1
    card = 0
    for draw, biased in enumerate(tables.biased):
        bits = scratch.draws[draw]
        for size in tables.sizes[draw]:
            for i in range(BLOCK):
                product = np.uint32(bits[i] * size)
                places[card, i] = product >> 16
                bits[i] = product
            card += 1
        for i in range(BLOCK):
            fair[i] &= bits[i] >= biased
    for earlier in range(card - 2, -1, -1):
        for later in range(earlier + 1, card):
            _step_over(places[later], places[earlier])


@inlined
def _step_over(later: Array, earlier: Array) -> None:
    for i in range(BLOCK):
        later[i] += later[i] >= earlier[i]


@inlined
def _put_in_order(lower: Array, higher: Array) -> None:
    for i in range(BLOCK):
        lower[i], higher[i] = min(lower[i], higher[i]), max(lower[i], higher[i])


@inlined
def _copy(source: Array, target: Array) -> None:
    for i in range(BLOCK):
        target[i] = source[i]


@inlined
def _add_looked_up(table: Array, keys: Array, totals: Array) -> None:
    for i in range(BLOCK):
        totals[i] += table[keys[i]]


@compiled
def _add_axis(
    axis: Axis, card_bits: Array, rows: Array, scratch: Scratch, keys: Array, totals: Array
) -> None:
    """Find one set of cards' `keys`, and add their entries to `totals`."""
    hand = scratch.hand
    size = len(axis.cards)
    for card in range(size):
        _copy(scratch.places[rows[axis.cards[card]]], hand[card])
        for lower in range(card):
            _put_in_order(hand[lower], hand[card])
    keys[:] = 0
    for card in range(size):
        _add_looked_up(axis.terms[card], hand[card], keys)
    if len(axis.by_ranks):
        for i in range(BLOCK):
            mask = 0
            for card in range(size):
                mask |= card_bits[hand[card, i]]
            level = axis.by_ranks[keys[i]]
            for suit in range(SUIT_COUNT):
                level = max(level, axis.by_suit[mask >> RANK_COUNT * suit & WHOLE_SUIT])
            keys[i] = level
    _add_looked_up(axis.entries, keys, totals)


@compiled
def deal_cells(tables: Tables, scratch: Scratch, state: Array, rows: Array, out: Array) -> None:
    """Fill `out` with cells by [seat, round], using up one chunk's `state`.

    `rows` says, by [seat, card of its deal], which of the cards drawn that is.
    """
    exposed_keys = scratch.exposed_keys
    seat_keys = scratch.seat_keys
    shared_totals = scratch.shared_totals
    totals = scratch.totals
    dealt = 0
    while dealt < out.shape[1]:
        generate(state, scratch.words)
        draw_places(tables, scratch)
        shared_totals[:] = 0
        for axis in tables.shared:
            if len(axis.entries):
                _add_axis(axis, tables.card_bits, rows[0], scratch, exposed_keys, shared_totals)
        for seat in range(len(rows)):
            _copy(shared_totals, totals)
            for axis in tables.own:
                if len(axis.entries):
                    _add_axis(axis, tables.card_bits, rows[seat], scratch, seat_keys, totals)
            if len(tables.hands):
                for i in range(BLOCK):
                    view = tables.views[tables.hands[seat_keys[i], 1], exposed_keys[i]]
                    totals[i] += tables.choices[tables.hands[seat_keys[i], 0], view] << CHOICE_SHIFT
            kept = _keep_cells(tables, totals, scratch.fair, out[seat, dealt:])
        dealt += kept


@compiled
def _keep_cells(tables: Tables, totals: Array, fair: Array, cells: Array) -> int:
    """Store the fair attempts' cells for as long as there is room, and return how many."""
    kept = 0
    for i in range(BLOCK):
        total = totals[i]
        comparison = EVEN + min(max(total >> LEVEL_SHIFT, -1), 1)
        outcome = tables.outcome_of_cell[_INDEX(total + comparison)]
        cells[_INDEX(kept)] = np.uint8(total >> CHOICE_SHIFT) * tables.outcome_count + outcome
        kept += fair[i]
        if kept == len(cells):
            break
    return kept


@compiled
def add_counts(cells: Array, counts: Array) -> None:
    for cell in cells:
        counts[_INDEX(cell)] += 1
