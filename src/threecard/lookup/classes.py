"""Suit classes: hands that differ only in the names of their suits, and so need counting once."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from threecard.core.cards import DECK, RED_SUITS, is_red
from threecard.lookup.hands import Array, all_hands, hand_masks, subset_index, suit_ranks
from threecard.lookup.levels import hand_grades, hand_levels
from threecard.rules.games import Game

RELABELLINGS = np.array(list(permutations(range(4))), np.uint8)  # [relabelling, old suit]: new suit
RED_CARDS = sum(1 << card for card in DECK if is_red(card))


class HandClasses(NamedTuple):
    """Classes in order of grade and then of level."""

    of_hand: Array  # [hand]: its class
    relabelling: Array  # [hand]: what turns it into its class's example
    example: Array  # [class]: one of its hands
    size: Array  # [class]: how many hands it has
    level: Array  # [class]
    grade: Array  # [class]


def colours(masks: Array) -> Array:
    """1 for cards that are all red, 2 for all black, else 0."""
    coded: Array = (masks & ~RED_CARDS == 0) + np.uint8(2) * (masks & RED_CARDS == 0)
    return coded


@cache
def hand_classes(game: Game, *, keep_colour: bool) -> HandClasses:
    """With `keep_colour`, hands of one colour get classes of their own, and relabelling keeps their colour together."""
    masks = hand_masks(game.seat_cards)
    grades, levels = hand_grades(game.grader, game.seat_cards), hand_levels(game.ranking, game.seat_cards)
    colour = colours(masks) * keep_colour
    suit_keys = np.empty((len(masks), 4), np.uint16)
    for suit in range(4):
        suit_keys[:, suit] = (suit_ranks(masks, suit) * 2 + (colour == (1 if suit in RED_SUITS else 2))) * 4 + suit
    suit_keys.sort(axis=1)
    key = grades.astype(np.int64)
    for held in (suit_keys >> 2).T:
        key = key << 14 | held
    _, example, found, size = np.unique(key, return_index=True, return_inverse=True, return_counts=True)
    order = np.lexsort((levels[example], grades[example]))
    example, size, of_hand = example[order], size[order], np.argsort(order).astype(np.uint32)[found]

    # The suit in each place of a hand's order becomes the suit in that place of its example's order.
    places = (suit_keys & 3).astype(np.uint8)
    packed = np.bitwise_or.reduce(places[example][of_hand] << 2 * places, axis=1)
    numbers = np.zeros(256, np.uint8)
    numbers[(RELABELLINGS << np.arange(0, 8, 2)).sum(axis=1)] = np.arange(len(RELABELLINGS))
    return HandClasses(of_hand, numbers[packed], example, size, levels[example], grades[example])


@cache
def relabelled(size: int) -> Array:
    """[relabelling, set of `size` cards]: the set that it becomes."""
    cards = all_hands(size)
    return subset_index(RELABELLINGS[:, cards // 13] * 13 + cards % 13).astype(np.uint16)
