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
TURN_BITS = 5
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
    seat: Array  # [hand]: its entry. With cards exposed, its kind above TURN_BITS and its relabelling below
    dealer: Array  # [hand of three cards; else level]: its entry
    kinds: Array  # [kind]: its entry, and where it starts in `choices`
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
def _number_threes(cards: Array, row: int, numbers: Array) -> None:
    """`subset_index` of the three cards from `row` on."""
    for at in range(0, BLOCK, SPAN):
        low, middle, high = sorted_three(load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at)))
        store(numbers, at, triple_number(low, middle, high))


@compiled
def _number_fives(binomials: Array, block: Block) -> None:
    """`subset_index` of the first five cards, into `block.wide`."""
    cards, numbers, fourths, fifths = block.cards, block.wide, block.ordered[0], block.ordered[1]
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
def _number_exposed(cards: Array, row: int, count: int, numbers: Array) -> None:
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
def _rank_set(cards: Array, row: int, at: int) -> Any:
    """`rank_set_index` of the three cards from `row` on."""
    low, middle, high = sorted_three(load(cards, (row, at)), load(cards, (row + 1, at)), load(cards, (row + 2, at)))
    return triple_number(low >> 2, (middle >> 2) + 1, (high >> 2) + 2)


@inlined
def _rank_pair(cards: Array, row: int, at: int) -> Any:
    """`rank_set_index` of the two cards from `row` on."""
    low, high = _in_order(load(cards, (row, at)) >> 2, load(cards, (row + 1, at)) >> 2)
    return resize(((high * (high + 1)) >> 1) + low, np.uint16)


@inlined
def _longest_suit(cards: Array, row: int, count: int, at: int) -> Any:
    """Right wherever a suit has four of the cards, since they outvote the rest on each bit."""
    ones, twos = resize(0, np.uint8), resize(0, np.uint8)
    for k in range(count):
        ones, twos = ones + (load(cards, (row + k, at)) & 1), twos + (load(cards, (row + k, at)) & 2)
    return where(ones > 3, 1, 0) | where(twos > 6, 2, 0)


@compiled
def add_both(tables: Tables, block: Block) -> None:
    """Add to each cell what the best five of all six cards do. Five of a suit are rare, so they are looked at singly."""
    cards, cells, ranks, flushes = block.cards, block.cells, block.wide, block.ordered[0]
    (by_ranks, by_suit), both = tables.best_of, tables.both
    for at in range(0, BLOCK, SPAN):
        store(ranks, at, resize(_rank_set(cards, 0, at), np.uint32) * RANK_SETS + _rank_set(cards, 3, at))
        suit, held = _longest_suit(cards, 0, 6, at), resize(0, np.uint8)
        for k in range(6):
            held = held + ((load(cards, (k, at)) & 3) == suit)
        store(flushes, at, where(held > 4, suit + 1, 0))
    for i in range(BLOCK):
        cells[i] += both[by_ranks[ranks[i]]]
    eights = flushes.view(np.uint64)
    for eight in range(len(eights)):
        for i in range(8 * eight, 8 * eight + 8 if eights[eight] else 0):
            if flushes[i]:
                mask = 0
                for k in range(6):
                    mask |= ((cards[k, i] & 3) + 1 == flushes[i]) << (cards[k, i] >> 2)
                cells[i] += both[max(by_ranks[ranks[i]], by_suit[mask])] - both[by_ranks[ranks[i]]]


@compiled
def _best_of(block: Block, row: int, count: int) -> tuple[Array, Array]:
    """Where the five or six cards from `row` on are in each table of a `BestOf`."""
    cards, ranks, suited = block.cards, block.wide, block.first
    for at in range(0, BLOCK, SPAN):
        rest = _rank_set(cards, row + 3, at) if count == 6 else _rank_pair(cards, row + 3, at)
        store(ranks, at, resize(_rank_set(cards, row, at), np.uint32) * RANK_SETS + rest)
        suit = _longest_suit(cards, row, count, at)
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


@compiled
def _choose(tables: Tables, block: Block) -> None:
    """Replace each seat's kind by its entry, with what the exposed cards and the choice add to the cell."""
    cells, seen, kinds, turned, choices = block.cells, block.wide, tables.kinds, tables.turned, tables.choices
    up, step, views = tables.up, U32(tables.choice_step), U32(len(tables.up))
    _number_exposed(block.cards, tables.seat_cards, tables.exposed, seen)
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
                add_both(tables, block)
            dealt += _book(block, end - dealt, counts, trail[dealt:])


@compiled
def deal_five(tables: Tables, block: Block, states: Array, sizes: Array, counts: Array, trail: Array) -> None:
    """As `deal_three`, for five cards against five or six."""
    cells, hands, seat, dealer, dealt = block.cells, block.wide, tables.seat, tables.dealer, 0
    by_ranks, by_suit = tables.best_of
    for chunk in range(len(sizes)):
        state, end = states[chunk], dealt + sizes[chunk]
        while dealt < end:
            generate(state, block.words)
            draw_cards(block.draws, block.places, block.cards, block.fair)
            _number_fives(tables.binomials, block)
            for i in range(BLOCK):  # a pass of its own for the largest table, so that many misses overlap
                cells[i] = seat[hands[i]]
            if tables.exposed:
                _choose(tables, block)
            ranks, suited = _best_of(block, 5, tables.dealer_cards)
            for i in range(BLOCK):
                cells[i] -= dealer[max(by_ranks[ranks[i]], by_suit[suited[i]])]
            dealt += _book(block, end - dealt, counts, trail[dealt:])
