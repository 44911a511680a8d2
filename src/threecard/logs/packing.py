"""A hand in the order dealt, as one number: six bits for each card, the first lowest, above four that count them."""

import numpy as np

from threecard.cards.deck import DECK, Cards, card_texts
from threecard.lookup.hands import Array

_MOST_CARDS = 9
_NO_CARD = 63
_CARD_WRITTEN = np.full((256, 256), _NO_CARD, np.uint8)  # [rank's byte, suit's byte]
_CARD_WRITTEN[tuple(zip(*(text.encode() for text in card_texts(DECK)), strict=True))] = DECK


def packed(cards: Cards) -> int:
    if len(cards) > _MOST_CARDS:
        return 15
    number = 0
    for card in reversed(cards):
        number = number << 6 | card
    return number << 4 | len(cards)


def packed_from_notation(characters: Array) -> Array:
    """[row] from [row, byte], which ends in zeros. 0 unless it is different cards, written just as in `Qs 6h 4d`."""
    columns = np.pad(characters, ((0, 0), (0, 3))).T
    hands, going_on = np.zeros(len(characters), np.int64), np.ones(len(characters), bool)
    so_far, masks = hands.copy(), hands.copy()
    for place in range(min(len(columns) // 3, _MOST_CARDS)):
        rank, suit, after = columns[3 * place : 3 * place + 3]
        cards = _CARD_WRITTEN.take(rank.astype(np.intp) << 8 | suit).astype(np.int64)
        going_on &= (cards != _NO_CARD) & (masks >> cards & 1 == 0)
        masks |= 1 << cards
        so_far += (cards << 4 + 6 * place) + 1
        np.copyto(hands, so_far, where=going_on & (after == 0))
        going_on &= after == ord(" ")
    return hands


def card_count(packed: Array) -> Array:
    counts: Array = packed & 15
    return counts


def _card_at(packed: Array, place: int) -> Array:
    cards: Array = packed >> 4 + 6 * place & 63
    return cards


def unpacked(packed: Array, count: int) -> Array:
    """[row, card]: the first `count` cards of each."""
    return (
        np.array([_card_at(packed, place) for place in range(count)], np.uint8)
        .reshape(count, len(packed))
        .T
    )


def mask_of_packed(packed: Array) -> Array:
    masks, counts = np.zeros(len(packed), np.int64), card_count(packed)
    for place in range(min(int(counts.max(initial=0)), _MOST_CARDS)):
        masks |= (place < counts).astype(np.int64) << _card_at(packed, place)
    return masks
