"""Deals cards in NumPy alone. From the same streams, every kernel must deal these same cards.

A card is drawn by Lemire's method. With n cards left, 16 random bits x give the place x * n >> 16,
and the low 16 bits of that product are passed on to the next card of the same draw. The last of
them says whether the draw was fair: if it is below 2**16 modulo the product of the n's, the whole
attempt at a deal is thrown away. Every deal is then exactly as likely as any other.
"""

import math

import numpy as np

from threecard.cards.deck import CARD_COUNT, Deck, rank_of
from threecard.lookup.hands import Array
from threecard.sim.streams import BLOCK, LANES, Batch

DRAWS_A_WORD = 4


def dealing_order(deck: Deck) -> Array:
    """Return the card at each place of the deck: by rank, and then by suit."""
    return np.array(sorted(deck.cards, key=rank_of), np.uint8)


def draw_sizes(deck: Deck, card_count: int) -> Array:
    """Return how many cards are left to choose from, by [draw, card of that draw].

    One draw has room for two cards of a whole deck, but not of a shoe.

    >>> draw_sizes(Deck.of(), 3).tolist(), draw_sizes(Deck.of(decks=6), 2).tolist()
    ([[52, 51], [50, 49]], [[312], [311]])
    """
    cards_a_draw = 2 if deck.size == CARD_COUNT else 1
    draws = math.ceil(card_count / cards_a_draw)
    return deck.size - np.arange(draws * cards_a_draw, dtype=np.uint16).reshape(draws, -1)


def biased_draws(sizes: Array) -> Array:
    """Return how many of each draw's 2**16 values must be thrown away."""
    return np.array([2**16 % math.prod(draw) for draw in sizes.tolist()], np.uint16)


def deal_cards(batch: Batch, deck: Deck, card_count: int) -> Array:
    """Return the cards by [round, card]: the seat's, the dealer's and then the board's."""
    sizes = draw_sizes(deck, card_count)
    parts = []
    for state, left in zip(batch.states(), batch.sizes().tolist(), strict=True):
        while left:
            blocks = math.ceil(left / BLOCK)
            words = _generate(state, blocks * len(sizes) * BLOCK // DRAWS_A_WORD // LANES)
            draws = np.hstack(list(words.view("<u2").reshape(blocks, len(sizes), BLOCK)))
            parts.append(draw_places(draws, sizes)[:card_count, :left])
            left -= parts[-1].shape[1]
    return dealing_order(deck).take(np.hstack(parts)).T


def _generate(state: Array, steps: int) -> Array:
    """Return xoshiro256++'s words by [step, lane], and move `state` on."""
    a, b, c, d = state.reshape(4, LANES)
    firsts, lasts = np.empty((2, steps, LANES), np.uint64)
    # Arrays shift faster than by a number, which would be converted at every step.
    shift, up, down = (np.full(LANES, bits, np.uint64) for bits in (17, 45, 19))
    for step in range(steps):
        firsts[step] = a
        lasts[step] = d
        shifted = b << shift
        c ^= a
        d ^= b
        b ^= c
        a ^= d
        c ^= shifted
        d[:] = (d << up) | (d >> down)
    total = firsts + lasts
    words: Array = ((total << 23) | (total >> 41)) + firsts
    return words


def draw_places(draws: Array, sizes: Array) -> Array:
    """Turn random bits by [draw, attempt] into places in the deck by [card, fair attempt].

    Here 40,000 * 52 >> 16 is 31, and the rest, 48,384, times 51 >> 16 is 37. That is a place among
    the cards left, so it steps over the first card to 38. The attempt with 0 is thrown away.

    >>> draw_places(np.array([[40_000, 0]], np.uint16), draw_sizes(Deck.of(), 2)).tolist()
    [[31], [38]]
    """
    places = []
    fair = np.ones(draws.shape[1], bool)
    for bits, own_sizes, biased in zip(draws, sizes, biased_draws(sizes), strict=True):
        for size in own_sizes:
            product = bits * np.uint32(size)
            places.append((product >> 16).astype(np.uint16))
            bits = product.astype(np.uint16)
        fair &= bits >= biased
    for earlier in reversed(range(len(places) - 1)):
        for later in places[earlier + 1 :]:
            later += later >= places[earlier]
    return np.compress(fair, places, axis=1)
