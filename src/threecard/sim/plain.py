"""Deals cards in NumPy alone. It is the slow twin of the kernels: from the same streams it deals the same cards."""

import numpy as np

from threecard.lookup.hands import Array
from threecard.sim.streams import BLOCK, LANES, SURPLUS, Batch

_WORDS_A_PAIR = BLOCK // 4  # each attempt takes 16 bits for each pair of cards


def deal_cards(batch: Batch, card_count: int) -> Array:
    """[round, card]: the seat's cards, then the dealer's, the exposed ones first."""
    chunks = zip(batch.states(), batch.sizes().tolist(), strict=True)
    dealt = np.concatenate(
        [_deal_chunk(state.reshape(4, LANES), size, card_count) for state, size in chunks], axis=1
    )
    cards: Array = (dealt & 3) * np.uint8(13) + (
        dealt >> 2
    )  # the kernels number a card `rank * 4 + suit`
    return cards.T


def _deal_chunk(state: Array, rounds: int, card_count: int) -> Array:
    pairs, parts, left = (card_count + 1) // 2, [], rounds
    while left > 0:
        blocks = -(-left // BLOCK)
        words = _generate(state, blocks * pairs * _WORDS_A_PAIR // LANES)
        draws = words.view("<u2").reshape(blocks, pairs, BLOCK).swapaxes(0, 1).reshape(pairs, -1)
        parts.append(_draw_cards(draws)[:card_count, :left])
        left -= parts[-1].shape[1]
    return np.concatenate(parts, axis=1)


def _generate(state: Array, steps: int) -> Array:
    """[step, lane] of xoshiro256++, which moves `state` on."""
    a, b, c, d = state.copy()
    firsts, lasts = np.empty((2, steps, LANES), np.uint64)
    shift, up, down = (np.full(LANES, bits, np.uint64) for bits in (17, 45, 19))
    for step in range(steps):
        firsts[step], lasts[step] = a, d
        c, d = c ^ a, d ^ b
        a, b, c, d = a ^ d, b ^ c, c ^ (b << shift), (d << up) | (d >> down)
    state[:] = a, b, c, d
    total = firsts + lasts
    words: Array = ((total << np.uint64(23)) | (total >> np.uint64(41))) + firsts
    return words


def _draw_cards(draws: Array) -> Array:
    """[card, fair attempt]. Each 16 bits choose two of the cards left, by Lemire's method."""
    places, fair = [], np.ones(draws.shape[1], bool)
    for pair, bits in enumerate(draws):
        for left in (52 - 2 * pair, 51 - 2 * pair):
            product = bits * np.uint32(left)
            places.append((product >> 16).astype(np.uint8))
            bits = product.astype(np.uint16)
        fair &= bits >= SURPLUS[pair]
    for earlier in reversed(
        range(len(places) - 1)
    ):  # each is a place among the cards left: step over those dealt
        for later in places[earlier + 1 :]:
            later += later >= places[earlier]
    return np.compress(fair, places, axis=1)
