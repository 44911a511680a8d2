"""The compiled dealers. They hold no payout and no rule: both come in as tables.

A round is a few independent draws, each uniform over all sets of two or three cards. An attempt in which two draws
share a card is thrown away, so every legal deal is equally likely. The work goes in separate passes over small blocks,
because a loop that only computes is vectorised, and one that only looks up keeps many loads in flight.

A Three Card table entry is 32 bits, so that much of the table stays in the first-level cache: three cards of six bits,
a flag, and a 12-bit tag on top. A Four Card entry is a 52-bit mask of cards under its tag. One entry past the end of
each table stands for a draw that was thrown away, and clashes with any other.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import boolean
from numba.extending import intrinsic

from threecard.lookup.compiling import compiled
from threecard.lookup.hands import Array

LANES = 64  # independent xoshiro256++ generators, side by side
BLOCK = 2048
SHORT_TAG_SHIFT, SHORT_CARDS, SHORT_VOID = 20, (1 << 18) - 1, 1 << 18
TAG_SHIFT = 52
ALL_CARDS = (1 << TAG_SHIFT) - 1
_CODES = 4 << 12  # a tag and a showdown; thrown-away attempts are spread over a few more
U64: Any = np.uint64
U32: Any = np.uint32


class ThreeCardTables(NamedTuple):
    entries: Array  # [hand]: tagged with its level, then two bits that tell its row among those of that level
    rows: Array  # [tag]: choice * grades + grade, when no card is exposed
    views: int  # ways to expose the dealer's cards; the dealer's draw picks one of them too
    dealer_entries: Array  # [dealer's draw]
    seen: Array  # [dealer's draw]: the number of the exposed cards; empty when there are none
    seen_masks: Array  # [exposed cards]
    rank_sets: Array  # [hand]
    six_by_ranks: Array  # [rank set, rank set]; empty unless the six cards are graded
    six_by_suit: Array  # [ranks of one suit]
    red_cards: int  # 0 unless colour is graded


class FiveCardTables(NamedTuple):
    threes: Array  # [set of three cards]: tagged with its rank set
    twos: Array  # [set of two cards]
    up_cards: Array  # [set of three cards * 3 + which is face up]
    binomials: Array
    by_ranks: Array  # [rank set, rank set]: the dealer's level
    by_suit: Array  # [ranks of one suit]


class SeatTables(NamedTuple):
    classes: Array  # [hand]: class * 32 + relabelling
    levels: Array  # [class]
    grades: Array  # [class]
    relabelled: Array  # [relabelling, exposed cards]
    choices: Array  # [class, exposed cards]
    grade_count: int
    width: int  # columns in a row of the counts
    qualifying_level: int


@compiled
def _aligned(words: int) -> Array:
    """Scratch that starts on a cache line, so that no vector straddles two."""
    room = np.empty(words + 8, np.uint64)
    start = np.int64(U64(0) - room.ctypes.data & U64(63)) // 8
    return room[start : start + words]


@compiled
def generate(state: Array, words: Array) -> None:
    for start in range(0, len(words), LANES):
        out = words[start : start + LANES]
        for i in range(LANES):
            a, b, c, d = state[i], state[LANES + i], state[2 * LANES + i], state[3 * LANES + i]
            out[i] = ((a + d) << U64(23) | (a + d) >> U64(41)) + a
            c ^= a
            d ^= b
            state[i], state[LANES + i], state[2 * LANES + i] = a ^ d, b ^ c, c ^ b << U64(17)
            state[3 * LANES + i] = d << U64(45) | d >> U64(19)


@compiled
def generate_blocks(state: Array, blocks: int) -> None:
    """The generator alone, which is the floor under any kernel's time."""
    words, lanes = _aligned(BLOCK), _aligned(len(state))
    lanes[:] = state
    for _ in range(blocks):
        generate(lanes, words)


@compiled
def reduce(draws: Array, size: int) -> None:
    """Turn 32 random bits into a number below `size`, by Lemire's method; the few that would bias it become `size`."""
    surplus = U32((1 << 32) % size)
    for i in range(len(draws)):
        scaled = U64(draws[i]) * U64(U32(size))
        draws[i] = U32(size) if U32(scaled) < surplus else U32(scaled >> U64(32))


@compiled
def _draw(draws: Array, table: Array, entries: Array) -> None:
    reduce(draws, len(table) - 1)
    for i in range(len(draws)):
        entries[i] = table[draws[i]]


@compiled
def _showdown(ours: Any, theirs: Any, qualifying_level: int) -> Any:
    return U32(0) if theirs < U32(qualifying_level) else U32(U32(1) + U32(ours <= theirs) + U32(ours < theirs))


@compiled
def _by_suit(table: Array, cards: Any) -> Any:
    suit = U64(8191)
    low = max(table[cards & suit], table[cards >> U64(13) & suit])
    return max(low, table[cards >> U64(26) & suit], table[cards >> U64(39) & suit])


@compiled
def _compare(seats: Array, dealers: Array, qualifying_level: int, codes: Array) -> int:
    """Give each attempt its code, and count the legal ones."""
    legal = U32(0)
    for i in range(len(codes)):
        ours, theirs = seats[i], dealers[i]
        # Against each rotation of the dealer's cards, a field of the difference is zero where a card is shared.
        cards, zeros = U32(theirs & U32(SHORT_CARDS)), U32(0)
        for turned in (cards, U32(cards >> U32(6) | cards << U32(12)), U32(cards >> U32(12) | cards << U32(6))):
            difference = U32(ours ^ turned)
            zeros = U32(zeros | U32(difference - U32(0o010101)) & U32(~difference))
        apart = U32(zeros & U32(0o404040) | (ours | theirs) & U32(SHORT_VOID)) == 0
        showdown = _showdown(
            U32(ours >> U32(SHORT_TAG_SHIFT + 2)), U32(theirs >> U32(SHORT_TAG_SHIFT + 2)), qualifying_level
        )
        codes[i] = U32(ours >> U32(SHORT_TAG_SHIFT) << U32(2) | showdown) if apart else U32(_CODES + (i & 63))
        legal = U32(legal + U32(apart))
    return int(legal)


@compiled
def _unpack(entries: Array, masks: Array) -> None:
    for i in range(len(entries)):
        entry, one, field = U64(entries[i]), U64(1), U64(63)
        masks[i] = one << (entry & field) | one << (entry >> U64(6) & field) | one << (entry >> U64(12) & field)


@compiled
def _keep_below(codes: Array, limit: int, kept: Array) -> int:
    """List the places of the codes below `limit`, without a branch to mispredict, and count them."""
    count = U64(0)
    for i in range(len(codes)):
        kept[count] = i
        count += U64(codes[i] < U32(limit))
    return int(np.int64(count))


@compiled
def _tally(cells: Array, counts: Array) -> None:
    for i in range(len(cells)):
        counts[cells[i]] += 1


@compiled
def _three_card_cells(
    tables: ThreeCardTables, seat: SeatTables, kept: Array, draws: Array, masks: Array, codes: Array, cells: Array
) -> None:
    """From the codes of the legal attempts to their places in the counts, one fact a pass."""
    if len(tables.seen):
        seen, classes, relabelled, choices, grades = (
            tables.seen,
            seat.classes,
            seat.relabelled,
            seat.choices,
            seat.grades,
        )
        for k in range(len(kept)):
            found = classes[draws[kept[k]]]
            choice = choices[found >> U32(5), relabelled[found & U32(31), seen[draws[kept[k] + U32(BLOCK)]]]]
            cells[k] = (choice * seat.grade_count + grades[found >> U32(5)]) * 4 + (codes[kept[k]] & 3)
    else:
        rows = tables.rows
        for k in range(len(kept)):
            cells[k] = rows[codes[kept[k]] >> U32(2)] * 4 + (codes[kept[k]] & 3)
    if len(tables.six_by_ranks):
        rank_sets, by_ranks, by_suit = tables.rank_sets, tables.six_by_ranks, tables.six_by_suit
        sixes = seat.width // (12 if tables.red_cards else 4)
        for k in range(len(kept)):
            ours, theirs = kept[k], kept[k] + U32(BLOCK)
            hand = draws[theirs] if tables.views == 1 else U32(draws[theirs] // U32(3))
            plain = by_ranks[rank_sets[draws[ours]], rank_sets[hand]]
            cells[k] = cells[k] * sixes + max(plain, _by_suit(by_suit, masks[ours] | masks[theirs]))
    if tables.red_cards:
        red, black = U64(tables.red_cards), U64(ALL_CARDS ^ tables.red_cards)
        for k in range(len(kept)):
            three = masks[kept[k]]
            six = three | masks[kept[k] + U32(BLOCK)]
            colour = U32((three & red == 0) | (three & black == 0)) + U32((six & red == 0) | (six & black == 0))
            cells[k] = cells[k] * 3 + colour


@compiled
def deal_three(
    tables: ThreeCardTables, seat: SeatTables, states: Array, sizes: Array, counts: Array, log: Array
) -> None:
    """Deal `sizes[i]` rounds from each state. A `log` with rows gets each round's three masks and its cell."""
    state, words, masks = _aligned(4 * LANES), _aligned(BLOCK), _aligned(2 * BLOCK)
    draws, entries = words.view(np.uint32), _aligned(BLOCK).view(np.uint32)
    # Sliced once, since making a view costs an atomic count of references.
    seat_draws, dealer_draws, seats, dealers = draws[:BLOCK], draws[BLOCK:], entries[:BLOCK], entries[BLOCK:]
    seat_table, dealer_table = tables.entries, tables.dealer_entries
    codes, kept, cells = _aligned(BLOCK // 2).view(np.uint32), np.empty(BLOCK, np.uint32), np.empty(BLOCK, np.uint32)
    by_code = np.zeros(_CODES + 64, np.uint32)
    code_decides = seat.width == 4 and not len(tables.seen)
    logged = 0
    for chunk in range(len(sizes)):
        state[:], left = states[chunk], sizes[chunk]
        while left:
            generate(state, words)
            _draw(seat_draws, seat_table, seats)
            _draw(dealer_draws, dealer_table, dealers)
            legal = _compare(seats, dealers, seat.qualifying_level, codes)
            if code_decides and legal <= left and not len(log):
                _tally(codes, by_code)
                left -= legal
                continue
            legal = min(_keep_below(codes, _CODES, kept), left)
            _unpack(entries, masks)
            _three_card_cells(tables, seat, kept[:legal], draws, masks, codes, cells)
            _tally(cells[:legal], counts)
            left -= legal
            for k in range(legal if len(log) else 0):
                log[logged, 0] = masks[kept[k]]
                log[logged, 1] = masks[BLOCK + kept[k]]
                log[logged, 2] = tables.seen_masks[tables.seen[draws[BLOCK + kept[k]]]] if len(tables.seen) else 0
                log[logged, 3] = cells[k]
                logged += 1
    for code in range(_CODES if code_decides else 0):
        counts[tables.rows[code >> 2] * 4 + (code & 3)] += by_code[code]


@intrinsic  # type: ignore[untyped-decorator]
def _lowest_card(_: Any, cards: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(boolean, False))

    return cards(cards), emit


@compiled
def _draw_with_up_card(draws: Array, table: Array, entries: Array) -> None:
    reduce(draws, 3 * (len(table) - 1))
    for i in range(len(draws)):
        entries[i] = table[draws[i] // U32(3)]


@compiled
def _look_up(table: Array, places: Array, count: int) -> None:
    """A pass of its own for a table too large for the nearer caches, so that many misses overlap."""
    for k in range(count):
        places[k] = table[places[k]]


@compiled
def deal_five(tables: FiveCardTables, seat: SeatTables, states: Array, sizes: Array, counts: Array, log: Array) -> None:
    """As `deal_three`. The seat draws three cards and two; the dealer three, one of them face up, and three more."""
    state, words, entries = _aligned(4 * LANES), _aligned(2 * BLOCK), _aligned(4 * BLOCK).reshape(4, BLOCK)
    draws = words.view(np.uint32).reshape(4, BLOCK)
    kept, found, cells = np.empty(BLOCK, np.uint32), np.empty(BLOCK, np.uint32), np.empty(BLOCK, np.uint32)
    binomials, by_ranks, by_suit, up_cards = tables.binomials, tables.by_ranks, tables.by_suit, tables.up_cards
    classes, levels, grades, relabelled = seat.classes, seat.levels, seat.grades, seat.relabelled
    choices, views, exposed = seat.choices.ravel(), U32(seat.choices.shape[1]), U32(seat.choices.shape[1] > 1)
    logged = 0
    for chunk in range(len(sizes)):
        state[:], left = states[chunk], sizes[chunk]
        while left:
            generate(state, words)
            _draw(draws[0], tables.threes, entries[0])
            _draw(draws[1], tables.twos, entries[1])
            _draw_with_up_card(draws[2], tables.threes, entries[2])
            _draw(draws[3], tables.threes, entries[3])
            for i in range(BLOCK):
                a, b, c, d = entries[0, i], entries[1, i], entries[2, i], entries[3, i]
                cells[i] = (a & b | c & d | (a | b) & (c | d)) << U64(64 - TAG_SHIFT) != 0
            legal = min(_keep_below(cells, 1, kept), left)
            for k in range(legal):
                cards, hand = entries[0, kept[k]] | entries[1, kept[k]], 0
                for place in range(1, 6):
                    hand += binomials[place, _lowest_card(cards)]
                    cards &= cards - U64(1)
                found[k] = hand
            _look_up(classes, found, legal)
            for k in range(legal):
                up = relabelled[found[k] & U32(31), up_cards[draws[2, kept[k]]] * exposed]
                cells[k] = (found[k] >> U32(5)) * views + up
            _look_up(choices, cells, legal)
            for k in range(legal):
                cells[k] = cells[k] * U32(seat.grade_count) + grades[found[k] >> U32(5)]
                found[k] = levels[found[k] >> U32(5)]
            for k in range(legal):
                c, d = entries[2, kept[k]], entries[3, kept[k]]
                theirs = max(by_ranks[c >> U64(TAG_SHIFT), d >> U64(TAG_SHIFT)], _by_suit(by_suit, c | d))
                cells[k] = cells[k] * U32(4) + _showdown(found[k], theirs, seat.qualifying_level)
            _tally(cells[:legal], counts)
            left -= legal
            for k in range(legal if len(log) else 0):
                log[logged, 0] = (entries[0, kept[k]] | entries[1, kept[k]]) & U64(ALL_CARDS)
                log[logged, 1] = (entries[2, kept[k]] | entries[3, kept[k]]) & U64(ALL_CARDS)
                log[logged, 2] = np.int64(exposed) << up_cards[draws[2, kept[k]]]
                log[logged, 3] = cells[k]
                logged += 1
