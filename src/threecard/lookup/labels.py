"""A small number for every hand of a seat's, and the classes of hands on which several agree."""

from dataclasses import dataclass

import numpy as np

from threecard.cards.deck import Deck
from threecard.lookup.hands import (
    Array,
    hand_numbers,
    hand_tables,
    hand_ways,
    masks_of,
    number_rows,
)
from threecard.lookup.orbits import orbits, orbits_by_hand


@dataclass(frozen=True, eq=False)
class Labels:
    """Labels give a number to each hand of `size` cards."""

    size: int
    # They are listed by hand, or by orbit for five cards whose suits make no difference.
    values: Array

    @property
    def by_orbit(self) -> bool:
        return len(self.values) < hand_tables(self.size).distinct

    def by_hand(self) -> Array:
        return self.values.take(orbits_by_hand(self.size)[0]) if self.by_orbit else self.values

    def of(self, cards: Array) -> Array:
        """Return the label of each hand along the last axis."""
        if self.by_orbit:
            return self.values.take(orbits(self.size).find(masks_of(cards))[0])
        return self.values.take(hand_numbers(cards))


def hands_to_label(size: int, *, suits_matter: bool = False) -> Array:
    """Return the hands by which `Labels` are listed, as rows of cards."""
    return hand_tables(size).cards if size <= 3 or suits_matter else orbits(size).cards


@dataclass(frozen=True, eq=False)
class Classes:
    """A class is the hands of one orbit that share some labels, and that the deck can deal."""

    # Each hand's class. That of a hand which cannot be dealt means nothing.
    labels: Labels
    # [class]: one hand that stands for it, with that hand's orbit and relabelling.
    cards: Array
    orbit: Array
    relabelling: Array
    # [class]: the ways to deal any of its hands.
    weight: Array
    # [which labels][class]: the label that its hands share.
    shared: tuple[Array, ...]

    def __len__(self) -> int:
        return len(self.cards)


def classes_of(deck: Deck, *labels: Labels) -> Classes:
    size = labels[0].size
    if all(one.by_orbit for one in labels):
        whole = orbits(size)
        orbit = np.arange(len(whole.cards))
        unchanged = np.zeros(len(orbit), np.uint8)
        shared = tuple(one.values for one in labels)
        return Classes(Labels(size, orbit), whole.cards, orbit, unchanged, whole.sizes, shared)
    orbit, relabelling = orbits_by_hand(size)
    weights = hand_ways(deck, size)
    dealt = np.flatnonzero(weights)
    columns = [one.by_hand() for one in labels]
    numbers = np.zeros(len(weights), np.intp)
    numbers[dealt], first = number_rows(column[dealt] for column in (orbit, *columns))
    examples = dealt[first]
    return Classes(
        Labels(size, numbers),
        hand_tables(size).cards[examples],
        orbit[examples],
        relabelling[examples],
        np.bincount(numbers, weights).astype(np.int64),
        tuple(column[examples] for column in columns),
    )
