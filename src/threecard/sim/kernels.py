"""The compiled dealers. They hold no payout and no strategy: what decides either comes in as tables.

A block of rounds is dealt side by side, with a row for each card of the deal: the seat's, then the dealer's, the
exposed ones first. The work goes in separate passes. One that only computes takes 64 rounds at a time, and one that
only looks up keeps many loads in flight. Here a card is `rank * 4 + suit`, so that a shift and a mask take it apart.
"""

from typing import Any, NamedTuple

import numpy as np

from threecard.lookup.compiling import compiled
from threecard.lookup.hands import Array
from threecard.sim.vectors import SPAN, load, resize, store, where

LANES = SPAN  # independent xoshiro256++ generators, side by side
BLOCK = 1024  # attempts; a few are thrown away, and the rest are rounds
_RANK_SETS = 455  # of three cards
_SURPLUS = np.array([2**16 % (left * (left - 1)) for left in range(52, 0, -2)], np.uint16)  # [pair of cards]
U32: Any = np.uint32


class SeatTables(NamedTuple):
    cards: int
    dealer_cards: int
    exposed: int
    binomials: Array
    classes: Array  # [hand]: class * 32 + relabelling
    relabelled: Array  # [relabelling, exposed cards]
    choices: Array  # [class, exposed cards]
    grades: Array  # [class]
    grade_count: int


class SixCardTables(NamedTuple):
    by_ranks: Array  # [rank set of three cards * 455 + that of three more]
    by_suit: Array  # [ranks of one suit]; 0 for fewer than four


class ThreeCardTables(NamedTuple):
    categories: Array  # the ranking's numbers for high card, pair, flush, straight, three of a kind and straight flush
    qualifying_score: int
    cells: Array  # [code from `judge_three`]; empty if a choice depends on more than the code tells
    six: SixCardTables  # of grades
    sixes: int  # how many of those the counts tell apart
    red_suits: Array  # empty unless colour is graded


class FiveCardTables(NamedTuple):
    levels: Array  # [class]
    qualifying_level: int
    six: SixCardTables  # of the dealer's levels


class Block(NamedTuple):
    words: Array
    draws: Array  # [pair of cards, attempt]: the same memory as `words`
    places: Array  # [card, lane]
    cards: Array  # [card, attempt]
    fair: Array  # [attempt]: 1, or 0 if it is thrown away
    cells: Array  # [attempt]: its place in the counts, built up one fact at a time
    seats: Array  # [attempt]: the seat's code or level
    ordered: Array  # from here on, scratch for any one pass
    first: Array
    second: Array


@compiled
def generate(state: Array, words: Array) -> None:
    a, b, c, d = load(state, 0), load(state, LANES), load(state, 2 * LANES), load(state, 3 * LANES)
    for at in range(0, len(words), LANES):
        store(words, at, (a + d << 23 | a + d >> 41) + a)
        c, d = c ^ a, d ^ b
        a, b, c, d = a ^ d, b ^ c, c ^ b << 17, d << 45 | d >> 19
    store(state, 0, a)
    store(state, LANES, b)
    store(state, 2 * LANES, c)
    store(state, 3 * LANES, d)


@compiled
def generate_blocks(state: Array, words: Array, blocks: int) -> None:
    """The generator alone, which is the floor under any kernel's time."""
    for _ in range(blocks):
        generate(state, words)


@compiled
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
            unbiased = where(rest < _SURPLUS[pair], 0, unbiased)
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


@compiled
def _in_order(a: Any, b: Any) -> tuple[Any, Any]:
    return where(a < b, a, b), where(a < b, b, a)


@compiled
def _ranks(cards: Array, row: int, at: int) -> tuple[Any, Any, Any]:
    """Of the three cards from `row` on, the lowest first."""
    low, high = _in_order(load(cards, (row, at)) >> 2, load(cards, (row + 1, at)) >> 2)
    middle, high = _in_order(high, load(cards, (row + 2, at)) >> 2)
    low, middle = _in_order(low, middle)
    return low, middle, high


@compiled
def _score(cards: Array, row: int, at: int, categories: Array) -> tuple[Any, Any]:
    """`Ranking.score` of the three cards from `row` on, which is faster than a lookup; and a straight flush's suit."""
    card = load(cards, (row, at))
    suited = (card ^ load(cards, (row + 1, at)) | card ^ load(cards, (row + 2, at))) & 3 == 0
    low, middle, high = _ranks(cards, row, at)
    wheel = (high == 12) & (middle == 1) & (low == 0)
    paired = (low == middle) | (middle == high)
    run = wheel | (high - low == 2) & (paired == 0)
    category = where(run, where(suited, categories[5], categories[3]), where(suited, categories[2], categories[0]))
    category = where(low == high, categories[4], where(paired, categories[1], category))
    top_last = wheel | (low == middle)
    lead = resize(category << 4 | where(top_last, middle, high), np.uint16)
    return lead << 8 | where(top_last, low << 4 | high, middle << 4 | low), where(run & suited, card & 3, 0)


@compiled
def _showdown(ours: Any, theirs: Any, qualifying: int) -> Any:
    return where(theirs < qualifying, 0, where(ours > theirs, 1, where(ours == theirs, 2, 3)))


@compiled
def judge_three(cards: Array, fair: Array, categories: Array, qualifying_score: int, codes: Array) -> None:
    """A code is the seat's score, plus the suit of a straight flush, then two bits of showdown. 0 is no round."""
    for at in range(0, len(codes), SPAN):
        ours, suit = _score(cards, 0, at, categories)
        showdown = _showdown(ours, _score(cards, 3, at, categories)[0], qualifying_score)
        store(codes, at, where(load(fair, at) == 0, 0, resize(ours + suit, np.uint32) << 2 | showdown))


@compiled
def _rank_set(cards: Array, row: int, at: int) -> Any:
    """`rank_set_index` of the three cards from `row` on."""
    low, middle, high = _ranks(cards, row, at)
    return resize(high * (high + 1), np.uint16) * (high + 2) // 6 + (middle * (middle + 1) >> 1) + low


@compiled
def _best_of_six(tables: SixCardTables, block: Block, row: int) -> Array:
    """What the tables say of the six cards from `row` on."""
    (by_ranks, by_suit), cards, ranks, best = tables, block.cards, block.first, block.second
    for at in range(0, BLOCK, SPAN):
        store(ranks, at, resize(_rank_set(cards, row, at), np.uint32) * _RANK_SETS + _rank_set(cards, row + 3, at))
        ones, twos, held = resize(0, np.uint8), resize(0, np.uint8), resize(0, np.uint16)
        for k in range(6):
            ones, twos = ones + (load(cards, (row + k, at)) & 1), twos + (load(cards, (row + k, at)) & 2)
        suit = where(ones > 3, 1, 0) | where(twos > 6, 2, 0)  # four cards of a suit outvote the rest on each bit
        for k in range(6):
            card = load(cards, (row + k, at))
            held = held | resize(card & 3 == suit, np.uint16) << (card >> 2)
        store(best, at, held)
    for i in range(BLOCK):
        best[i] = max(by_ranks[ranks[i]], by_suit[best[i]])
    return best


@compiled
def _add_colours(cards: Array, red_suits: Array, cells: Array) -> None:
    for at in range(0, BLOCK, SPAN):
        reds = resize(0, np.uint8)
        for row in range(6):
            suit = load(cards, (row, at)) & 3
            reds = reds + reds + ((suit == red_suits[0]) | (suit == red_suits[1]))
        colour = where((reds == 0) | (reds == 0o77), 2, where((reds <= 0o07) | (reds >= 0o70), 1, 0))
        store(cells, at, load(cells, at) * 3 + colour)


@compiled
def _number_sets(binomials: Array, block: Block, row: int, count: int, numbers: Array) -> None:
    """`subset_index` of the `count` cards from `row` on."""
    cards, ordered = block.cards, block.ordered
    for at in range(0, BLOCK, SPAN):
        store(numbers, at, 0)
        for k in range(count):
            card = (load(cards, (row + k, at)) & 3) * 13 + (load(cards, (row + k, at)) >> 2)
            for earlier in range(k):
                low, card = _in_order(load(ordered, (earlier, at)), card)
                store(ordered, (earlier, at), low)
            store(ordered, (k, at), card)
    for k in range(count):
        for i in range(BLOCK):
            numbers[i] += binomials[k + 1, ordered[k, i]]


@compiled
def _choose(seat: SeatTables, block: Block) -> Array:
    """Start each cell with the seat's choice and grade, and give the classes of its hands."""
    found, seen, cells = block.first, block.second, block.cells
    classes, relabelled, choices, grades = seat.classes, seat.relabelled, seat.choices, seat.grades
    _number_sets(seat.binomials, block, 0, seat.cards, found)
    _number_sets(seat.binomials, block, seat.cards, seat.exposed, seen)
    for i in range(BLOCK):  # a pass for each table too large for the nearer caches, so that many misses overlap
        found[i] = classes[found[i]]
    for i in range(BLOCK):
        seen[i], found[i] = relabelled[found[i] & U32(31), seen[i]], found[i] >> U32(5)
    for i in range(BLOCK):
        cells[i] = choices[found[i], seen[i]]
    for i in range(BLOCK):
        cells[i] = cells[i] * seat.grade_count + grades[found[i]]
    return found


@compiled
def _mask(cards: Array, row: int, count: int, attempt: int) -> int:
    mask = 0
    for k in range(row, row + count):
        mask |= 1 << (cards[k, attempt] & 3) * 13 + (cards[k, attempt] >> 2)
    return mask


@compiled
def _count_fair(fair: Array) -> int:
    count = np.uint16(0)
    for i in range(BLOCK):
        count = np.uint16(count + fair[i])
    return int(count)


@compiled
def _book(seat: SeatTables, block: Block, left: int, counts: Array, log: Array) -> int:
    """Count the block's rounds, up to `left` of them, and say how many. Any rows of `log` take the same rounds."""
    cards, fair, cells = block.cards, block.fair, block.cells
    booked, end, logged = _count_fair(fair), BLOCK, 0
    while booked > left:
        end -= 1
        booked -= fair[end]
    for i in range(end):
        counts[cells[i]] += fair[i]
    for i in range(end if len(log) else 0):
        if fair[i]:
            log[logged, 0] = _mask(cards, 0, seat.cards, i)
            log[logged, 1] = _mask(cards, seat.cards, seat.dealer_cards, i)
            log[logged, 2] = _mask(cards, seat.cards, seat.exposed, i)
            log[logged, 3] = cells[i]
            logged += 1
    return booked


@compiled
def deal_three(
    tables: ThreeCardTables, seat: SeatTables, block: Block, states: Array, sizes: Array, counts: Array, log: Array
) -> None:
    """Deal `sizes[i]` rounds from each state, using it up. A `log` with rows gets three masks and a cell a round."""
    words, draws, places, cards, fair, cells, codes = block[:7]
    cell_of, dealt = tables.cells, 0
    code_decides = len(cell_of) > 0 and tables.sixes == 1 and not len(tables.red_suits) and not len(log)
    by_code = np.zeros(len(cell_of) * code_decides, np.uint32)
    for chunk in range(len(sizes)):
        state, end = states[chunk], dealt + sizes[chunk]
        while dealt < end:
            generate(state, words)
            draw_cards(draws, places, cards, fair)
            judge_three(cards, fair, tables.categories, tables.qualifying_score, codes)
            if code_decides and end - dealt >= BLOCK:
                for i in range(BLOCK):
                    by_code[codes[i]] += 1
                dealt += _count_fair(fair)
                continue
            if len(cell_of):
                for i in range(BLOCK):
                    cells[i] = cell_of[codes[i]]
            else:
                _choose(seat, block)
                for at in range(0, BLOCK, SPAN):
                    store(cells, at, load(cells, at) << 2 | load(codes, at) & 3)
            if tables.sixes > 1:
                grades = _best_of_six(tables.six, block, 0)
                for at in range(0, BLOCK, SPAN):
                    store(cells, at, load(cells, at) * tables.sixes + load(grades, at))
            if len(tables.red_suits):
                _add_colours(cards, tables.red_suits, cells)
            dealt += _book(seat, block, end - dealt, counts, log[dealt:])
    for code in range(1, len(by_code)):
        if by_code[code]:
            counts[cell_of[code]] += by_code[code]


@compiled
def deal_five(
    tables: FiveCardTables, seat: SeatTables, block: Block, states: Array, sizes: Array, counts: Array, log: Array
) -> None:
    """As `deal_three`, for five cards against six."""
    words, draws, places, cards, fair, cells, ours = block[:7]
    levels, dealt = tables.levels, 0
    for chunk in range(len(sizes)):
        state, end = states[chunk], dealt + sizes[chunk]
        while dealt < end:
            generate(state, words)
            draw_cards(draws, places, cards, fair)
            classes = _choose(seat, block)
            for i in range(BLOCK):
                ours[i] = levels[classes[i]]
            theirs = _best_of_six(tables.six, block, 5)
            for at in range(0, BLOCK, SPAN):
                showdown = _showdown(load(ours, at), load(theirs, at), tables.qualifying_level)
                store(cells, at, load(cells, at) << 2 | showdown)
            dealt += _book(seat, block, end - dealt, counts, log[dealt:])
