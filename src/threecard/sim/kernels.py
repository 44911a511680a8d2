"""The compiled dealers. They hold no rule, payout or strategy: what decides any of those comes in as tables.

A block of rounds is dealt side by side, with a row for each card of the deal: the seat's, then the dealer's, the
exposed ones first. The work goes in separate passes. One that only computes takes a vector of rounds at a time, and one
that only looks up keeps many loads in flight. Here a card is `rank * 4 + suit`, so a shift and a mask take it apart.

A hand's entry holds its level above LOW_BITS, and below them what it adds to the round's cell. The dealer's entries
hold that part negated, so the seat's entry less the dealer's gives both the cell and who is ahead.
"""

from typing import Any, NamedTuple

import numpy as np

from threecard.lookup.hands import Array
from threecard.rules.outcome import AHEAD, BEHIND, EVEN
from threecard.sim.compiling import compiled, inlined
from threecard.sim.streams import BLOCK, LANES, SURPLUS
from threecard.sim.vectors import SPAN, WORD_SPAN, load, resize, store, where

RANK_SETS = 455  # of three cards
LOW_BITS = 19
_LOW_MASK = (1 << LOW_BITS) - 1
_THIRD = 43691  # multiplying by this divides a multiple of three by three, in 16 bits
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
    seat: Array  # [hand]: its entry. With cards exposed, the low bits hold its kind instead
    dealer: Array  # [hand of three cards; else level]: its entry
    kinds: Array  # [kind]: what it adds to the cell, and where it starts in `choices` and in `turned`
    turned: Array  # [relabelling, exposed cards]: the view
    choices: Array  # [row, view]
    choice_step: int  # what one step of the choice adds to the cell
    up: Array  # [exposed cards]: what they add to the cell
    best_of: BestOf  # of both hands with three cards each; else of the dealer's
    both: Array  # [what `best_of` gives]: what it adds to the cell. Empty if no line ranks both hands


class Block(NamedTuple):
    words: Array
    draws: Array  # [pair of cards, attempt]: the same memory as `words`
    places: Array  # [card, lane]
    cards: Array  # [card, attempt]
    fair: Array  # [attempt]: 1, or 0 if it is thrown away
    cells: Array  # [attempt]: its place in the counts, built up one fact at a time
    ordered: Array  # from here on, scratch for any one pass
    wide: Array
    first: Array
    second: Array


@compiled
def generate(state: Array, words: Array) -> None:
    """Xoshiro256++, for as many lanes at a time as the registers hold."""
    for lane in range(0, LANES, WORD_SPAN):
        a, b = load(state, lane), load(state, lane + LANES)
        c, d = load(state, lane + 2 * LANES), load(state, lane + 3 * LANES)
        for at in range(lane, len(words), LANES):
            total = a + d
            store(words, at, ((total << 23) | (total >> 41)) + a)
            c, d = c ^ a, d ^ b
            a, b, c, d = a ^ d, b ^ c, c ^ (b << 17), (d << 45) | (d >> 19)
        store(state, lane, a)
        store(state, lane + LANES, b)
        store(state, lane + 2 * LANES, c)
        store(state, lane + 3 * LANES, d)


@compiled
def generate_blocks(state: Array, words: Array, blocks: int) -> None:
    """The generator alone, which is the floor under any kernel's time."""
    for _ in range(blocks):
        generate(state, words)


@inlined
def _scale(bits: Any, size: int) -> tuple[Any, Any]:
    """From 16 random bits, a number below `size`, and 16 bits for the next."""
    product = resize(bits, np.uint32) * resize(resize(size, np.uint16), np.uint32)
    return resize(product >> 16, np.uint16), bits * size


@compiled
def draw_cards(draws: Array, places: Array, cards: Array, fair: Array) -> None:
    """Each 16 bits choose two of the cards left, by Lemire's method. The few that would bias that are not `fair`."""
    for at in range(0, BLOCK, SPAN):
        unbiased = resize(1, np.uint8)
        for pair in range(len(draws)):
            first, rest = _scale(load(draws, (pair, at)), 52 - 2 * pair)
            second, rest = _scale(rest, 51 - 2 * pair)
            unbiased = where(rest < SURPLUS[pair], 0, unbiased)
            store(places, (2 * pair, 0), first)  # narrowing here would make LLVM multiply in 32 bits
            store(places, (2 * pair + 1, 0), second)
        store(fair, at, unbiased)
        for row in range(len(cards)):
            store(cards, (row, at), load(places, (row, 0)))
    # So far each is a place among the cards left. Step over those dealt before it, the latest first.
    for row in range(len(cards) - 2, -1, -2):
        for at in range(0, BLOCK, SPAN):
            first, second = load(cards, (row, at)), load(cards, (row + 1, at))
            store(cards, (row + 1, at), second + (second >= first))
            for later in range(row + 2, len(cards)):
                card = load(cards, (later, at))
                card = card + (card >= second)
                store(cards, (later, at), card + (card >= first))


@inlined
def _in_order(a: Any, b: Any) -> tuple[Any, Any]:
    return where(a < b, a, b), where(a < b, b, a)


@inlined
def _sorted_three(a: Any, b: Any, c: Any) -> tuple[Any, Any, Any]:
    low, high = _in_order(a, b)
    middle, high = _in_order(high, c)
    low, middle = _in_order(low, middle)
    return low, middle, high


@inlined
def _triple_number(low: Any, middle: Any, high: Any) -> Any:
    """`subset_index` of three different numbers in rising order."""
    wide_middle, wide_high = resize(middle, np.uint16), resize(high, np.uint16)
    threes = ((wide_high * (wide_high - 1)) >> 1) * (wide_high - 2) * _THIRD
    return threes + ((wide_middle * (wide_middle - 1)) >> 1) + low


@compiled
def _number_threes(cards: Array, row: int, numbers: Array) -> None:
    """`subset_index` of the three cards from `row` on."""
    for at in range(0, BLOCK, SPAN):
        low, middle, high = _sorted_three(
            load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at))
        )
        store(numbers, at, _triple_number(low, middle, high))


@compiled
def _number_sets(binomials: Array, block: Block, row: int, count: int) -> None:
    """`subset_index` of the `count` cards from `row` on, into `block.wide`."""
    cards, ordered, numbers = block.cards, block.ordered, block.wide
    for at in range(0, BLOCK, SPAN):
        for k in range(count):
            card = load(cards, (row + k, at))
            for earlier in range(k):
                low, card = _in_order(load(ordered, (earlier, at)), card)
                store(ordered, (earlier, at), low)
            store(ordered, (k, at), card)
        store(numbers, at, load(ordered, (0, at)))
    for k in range(1, count):
        sizes, places = binomials[k + 1], ordered[k]
        for i in range(BLOCK):
            numbers[i] += sizes[places[i]]


@inlined
def _rank_set(cards: Array, row: int, at: int) -> Any:
    """`rank_set_index` of the three cards from `row` on."""
    low, middle, high = _sorted_three(load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at)))
    return _triple_number(low >> 2, (middle >> 2) + 1, (high >> 2) + 2)


@inlined
def _rank_pair(cards: Array, row: int, at: int) -> Any:
    """`rank_set_index` of the two cards from `row` on."""
    low, high = _in_order(load(cards, (row, at)) >> 2, load(cards, (row + 1, at)) >> 2)
    return resize(((high * (high + 1)) >> 1) + low, np.uint16)


@compiled
def _best_of(tables: BestOf, block: Block, row: int, count: int) -> Array:
    """What the tables say of the five or six cards from `row` on."""
    (by_ranks, by_suit), cards, ranks, best = tables, block.cards, block.wide, block.second
    for at in range(0, BLOCK, SPAN):
        rest = _rank_set(cards, row + 3, at) if count == 6 else _rank_pair(cards, row + 3, at)
        store(ranks, at, resize(_rank_set(cards, row, at), np.uint32) * RANK_SETS + rest)
        ones, twos = resize(0, np.uint8), resize(0, np.uint8)
        for k in range(count):
            ones, twos = ones + (load(cards, (row + k, at)) & 1), twos + (load(cards, (row + k, at)) & 2)
        suit = where(ones > 3, 1, 0) | where(twos > 6, 2, 0)  # four cards of a suit outvote the rest on each bit
        low, high = resize(0, np.uint8), resize(0, np.uint8)
        for k in range(count):
            card = load(cards, (row + k, at))
            bit = where((card & 3) == suit, _rank_bit(card >> 2), 0)
            low, high = low | where(card < 32, bit, 0), high | where(card < 32, 0, bit)
        store(best, at, (resize(high, np.uint16) << 8) | low)
    for i in range(BLOCK):
        best[i] = max(by_ranks[ranks[i]], by_suit[best[i]])
    return best


@inlined
def _rank_bit(rank: Any) -> Any:
    """A rank's bit within its byte of a mask."""
    bit = where((rank & 1) == 0, 1, 2)
    bit = where((rank & 2) == 0, bit, bit << 2)
    return where((rank & 4) == 0, bit, bit << 4)


@compiled
def _choose(tables: Tables, block: Block) -> None:
    """In each seat's entry, replace its kind by what the hand, the exposed cards and the choice add to the cell."""
    cells, seen, kinds, turned, choices, up = (
        block.cells,
        block.wide,
        tables.kinds,
        tables.turned,
        tables.choices,
        tables.up,
    )
    step = U32(tables.choice_step)
    _number_sets(tables.binomials, block, tables.seat_cards, tables.exposed)
    for i in range(BLOCK):
        kind = cells[i] & U32(_LOW_MASK)
        view = turned[U32(kinds[kind, 2] + seen[i])]
        cells[i] += kinds[kind, 0] - kind + up[seen[i]] + choices[U32(kinds[kind, 1] + view)] * step


@compiled
def _book(block: Block, left: int, counts: Array, trail: Array) -> int:
    """Count the block's rounds, up to `left` of them, and say how many. A `trail` with room gets the cell of each."""
    fair, cells, thrown_away = block.fair, block.cells, len(counts) - 1
    booked, end = np.uint16(0), BLOCK
    for i in range(BLOCK):
        booked = np.uint16(booked + fair[i])
    while booked > left:
        end -= 1
        booked, fair[end] = np.uint16(booked - fair[end]), 0
    for at in range(0, BLOCK, SPAN):
        gap = load(cells, at)
        comparison = where(gap > 0x7FFFFFFF, BEHIND, where(gap > _LOW_MASK, AHEAD, EVEN))
        store(cells, at, where(load(fair, at) == 0, thrown_away, (gap & _LOW_MASK) + comparison))
    for i in range(BLOCK):
        counts[cells[i]] += U32(1)
    kept = 0
    for i in range(end if len(trail) else 0):
        if fair[i]:
            trail[kept] = cells[i]
            kept += 1
    return int(booked)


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
            _number_threes(cards, 0, ours)
            _number_threes(cards, 3, theirs)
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
                best = _best_of(tables.best_of, block, 0, 6)
                for i in range(BLOCK):
                    cells[i] += both[best[i]]
            dealt += _book(block, end - dealt, counts, trail[dealt:])


@compiled
def deal_five(tables: Tables, block: Block, states: Array, sizes: Array, counts: Array, trail: Array) -> None:
    """As `deal_three`, for five cards against five or six."""
    cells, hands, seat, dealer, dealt = block.cells, block.wide, tables.seat, tables.dealer, 0
    for chunk in range(len(sizes)):
        state, end = states[chunk], dealt + sizes[chunk]
        while dealt < end:
            generate(state, block.words)
            draw_cards(block.draws, block.places, block.cards, block.fair)
            _number_sets(tables.binomials, block, 0, 5)
            for i in range(BLOCK):  # a pass of its own for the largest table, so that many misses overlap
                cells[i] = seat[hands[i]]
            if tables.exposed:
                _choose(tables, block)
            theirs = _best_of(tables.best_of, block, 5, tables.dealer_cards)
            for i in range(BLOCK):
                cells[i] -= dealer[theirs[i]]
            dealt += _book(block, end - dealt, counts, trail[dealt:])
