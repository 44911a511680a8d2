"""Random cards from one whole deck, for the vector kernels.

A block of rounds is dealt side by side, with a row for each card of the deal: the seat's, then the
dealer's, the exposed ones first. Here a card is `rank * 4 + suit`, so that a shift and a mask take
it apart. `sim.plain` explains how a card is drawn.
"""

from typing import Any, NamedTuple

import numpy as np

from threecard.lookup.hands import Array
from threecard.sim.kernels.compiling import compiled, inlined
from threecard.sim.kernels.vectors import SPAN, WORD_SPAN, load, resize, store, where
from threecard.sim.streams import BLOCK, LANES


class Block(NamedTuple):
    """Holds the memory that a vector kernel works in."""

    card_count: int
    words: Array  # what the generator fills
    draws: Array  # [pair of cards, attempt]: it starts with the memory of `words`
    cards_left: Array  # [card, lane]: before it is drawn
    surplus: Array  # [pair of cards, lane]: how many of its draws are biased
    cards: Array  # [card, attempt]: with spare rows, to make a multiple of six
    fair: Array  # [attempt]: 1, or 0 if it is thrown away
    cells: Array  # [attempt]: its place in the counts, built up one fact at a time
    dealer_entries: Array  # [attempt]
    flushes: Array  # [vector]: a bit for each attempt whose six cards hold one
    suits: Array  # from here on, scratch for any one pass
    wide: Array
    first: Array
    second: Array


@compiled
def generate(state: Array, words: Array) -> None:
    """Fill `words` from xoshiro256++, for as many lanes at a time as the registers hold."""
    for lane in range(0, LANES, WORD_SPAN):
        a = load(state, lane)
        b = load(state, lane + LANES)
        c = load(state, lane + 2 * LANES)
        d = load(state, lane + 3 * LANES)
        for at in range(lane, len(words), LANES):
            total = a + d
            store(words, at, ((total << 23) | (total >> 41)) + a)
            shifted = b << 17
            c = c ^ a
            d = d ^ b
            b = b ^ c
            a = a ^ d
            c = c ^ shifted
            d = (d << 45) | (d >> 19)
        store(state, lane, a)
        store(state, lane + LANES, b)
        store(state, lane + 2 * LANES, c)
        store(state, lane + 3 * LANES, d)


@inlined
def _scale(bits: Any, size: Any) -> tuple[Any, Any]:
    """Turn 16 random bits into a number below `size`, and 16 bits for the next number."""
    return resize((resize(bits, np.uint32) * size) >> 16, np.uint8), bits * size


@inlined
def _past(card: Any, first: Any, second: Any) -> Any:
    """Turn a card's place among those left after two were drawn into its place before."""
    card = card + (card > second - 1)
    return card + (card > first - 1)


@inlined
def _draw_two(block: Block, pair: int, at: int) -> tuple[Any, Any, Any]:
    """Return the places of two of the cards left, and whether their draw was a biased one."""
    first, rest = _scale(load(block.draws, (pair, at)), load(block.cards_left, (2 * pair, 0)))
    second, rest = _scale(rest, load(block.cards_left, (2 * pair + 1, 0)))
    return first, second, rest < load(block.surplus, (pair, 0))


@compiled
def draw_cards(block: Block) -> None:
    """Draw the cards six at a time, which the registers can hold, and the last six first."""
    cards = block.cards
    fair = block.fair
    for at in range(0, BLOCK, SPAN):
        store(fair, at, resize(1, np.uint8))
    for row in range(len(cards) - 6, -1, -6):
        for at in range(0, BLOCK, SPAN):
            a, b, first_biased = _draw_two(block, row // 2, at)
            c, d, second_biased = _draw_two(block, row // 2 + 1, at)
            e, f, third_biased = _draw_two(block, row // 2 + 2, at)
            store(fair, at, where(first_biased | second_biased | third_biased, 0, load(fair, at)))
            store(cards, (row, at), a)
            store(cards, (row + 1, at), b + (b > a - 1))
            store(cards, (row + 2, at), _past(c, a, b))
            store(cards, (row + 3, at), _past(d + (d > c - 1), a, b))
            store(cards, (row + 4, at), _past(_past(e, c, d), a, b))
            store(cards, (row + 5, at), _past(_past(f + (f > e - 1), c, d), a, b))
            for later in range(row + 6, block.card_count):
                place = _past(_past(load(cards, (later, at)), e, f), c, d)
                store(cards, (later, at), _past(place, a, b))


@inlined
def shuffle(state: Array, block: Block) -> None:
    """Fill `block.cards` and `block.fair`."""
    generate(state, block.words)
    draw_cards(block)
