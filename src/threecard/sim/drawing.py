"""Random cards for the kernels.

A block of rounds is dealt side by side, with a row for each card of the deal: the seat's, then the dealer's, the
exposed ones first. Here a card is `rank * 4 + suit`, so a shift and a mask take it apart.
"""

from typing import Any, NamedTuple

import numpy as np

from threecard.lookup.hands import Array
from threecard.sim.compiling import compiled, inlined
from threecard.sim.streams import BLOCK, LANES, SURPLUS
from threecard.sim.vectors import SPAN, WORD_SPAN, load, resize, store, where


class Block(NamedTuple):
    words: Array
    draws: Array  # [pair of cards, attempt]: the same memory as `words`
    places: Array  # [card, lane]
    cards: Array  # [card, attempt]
    fair: Array  # [attempt]: 1, or 0 if it is thrown away
    cells: Array  # [attempt]: its place in the counts, built up one fact at a time
    dealer_entries: Array  # [attempt]
    flushes: Array  # [vector]: a bit for each attempt whose six cards hold one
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
