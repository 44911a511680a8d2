"""Suit classes: hands that differ only in the names of their suits, and so need counting once.

Each class has one example, and each hand a relabelling of the suits that turns it into that example.
"""

from functools import cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from threecard.lookup.hands import Array, all_hands, cards_of, hand_masks, masks_of, subset_index, subsets, suit_ranks

RELABELLINGS = np.array(list(permutations(range(4))), np.uint8)  # [relabelling, old suit]: new suit. The first is none
_NUMBERS = np.zeros(256, np.uint8)  # [the old suit of each new one, two bits each]: the relabelling
_NUMBERS[(np.argsort(RELABELLINGS) << np.arange(0, 8, 2)).sum(axis=1)] = np.arange(len(RELABELLINGS))
_SORTING_NETWORK = ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2))
_CLASS_SIZES = np.array([24, 12, 12, 4, 12, 6, 4, 1])  # [which neighbouring suits hold the same ranks, a bit each]


class StandIns(NamedTuple):
    """Hands that stand for all the hands of their size: either every one, or the example of each suit class."""

    cards: Array
    masks: Array
    weight: Array  # how many hands each stands for
    suit_class: Array
    relabelling: Array


def _as_examples(masks: Array) -> tuple[Array, Array]:
    """Each hand's example, whose suits hold their ranks in rising order; and the relabelling that gives it."""
    keys = [suit_ranks(masks, suit).astype(np.uint16) * 4 + suit for suit in range(4)]
    for a, b in _SORTING_NETWORK:
        keys[a], keys[b] = np.minimum(keys[a], keys[b]), np.maximum(keys[a], keys[b])
    examples, old_suits = np.zeros(masks.shape, np.int64), np.zeros(masks.shape, np.uint16)
    for suit, key in enumerate(keys):
        examples |= (key >> 2).astype(np.int64) << 13 * suit
        old_suits |= (key & 3) << 2 * suit
    return examples, _NUMBERS.take(old_suits)


@cache
def example_masks(size: int) -> Array:
    """[suit class], in rising order."""
    found = []
    for lengths in product(range(size + 1), repeat=4):
        if sum(lengths) == size and list(lengths) == sorted(lengths):
            masks = np.zeros(1, np.int64)
            for suit, length in enumerate(lengths):
                masks = np.add.outer(masks, masks_of(subsets(13, length)) << 13 * suit).ravel()
            found.append(_as_examples(masks)[0])
    every = np.sort(np.concatenate(found))
    distinct: Array = every[np.append(True, every[1:] != every[:-1])]
    return distinct


def classify(masks: Array, size: int) -> tuple[Array, Array]:
    """The suit class of each set of `size` cards, and its relabelling."""
    examples, relabelling = _as_examples(masks)
    return np.searchsorted(example_masks(size), examples), relabelling


@cache
def class_examples(size: int) -> StandIns:
    masks = example_masks(size)
    alike = sum((suit_ranks(masks, suit) == suit_ranks(masks, suit + 1)) << suit for suit in range(3))
    return StandIns(
        cards_of(masks, size), masks, _CLASS_SIZES[alike], np.arange(len(masks)), np.zeros(len(masks), np.uint8)
    )


@cache
def every_hand(size: int) -> StandIns:
    masks = hand_masks(size)
    return StandIns(all_hands(size), masks, np.ones(len(masks), np.uint8), *classify(masks, size))


@cache
def relabelled(size: int) -> Array:
    """[relabelling, set of `size` cards]: the set that it becomes."""
    cards = all_hands(size)
    return subset_index(RELABELLINGS[:, cards // 13] * 13 + cards % 13).astype(np.uint16)


def as_dealt(by_view: Array, relabelling: Array, exposed: int) -> Array:
    """[..., hand, exposed cards]: from the suits of each hand's example to its own."""
    if not relabelling.any():
        return by_view
    turned: Array = by_view[..., np.arange(len(relabelling))[:, None], relabelled(exposed)[relabelling]]
    return turned


def as_example(by_view: Array, relabelling: Array, exposed: int) -> Array:
    """The reverse of `as_dealt`."""
    if not relabelling.any():
        return by_view
    turned = np.empty_like(by_view)
    turned[..., np.arange(len(relabelling))[:, None], relabelled(exposed)[relabelling]] = by_view
    return turned
