"""A small number for every hand, and the classes of hands on which several such numbers agree."""

from dataclasses import dataclass
from math import comb

import numpy as np

from threecard.lookup.hands import Array, masks_of, number_rows, subset_index
from threecard.lookup.suits import StandIns, class_examples, classify, every_hand


@dataclass(frozen=True, eq=False)
class Labels:
    size: int  # cards in a hand
    values: Array  # by suit class where suits make no difference, else by hand

    @property
    def by_class(self) -> bool:
        return len(self.values) < comb(52, self.size)

    def by_hand(self) -> Array:
        return self.values.take(every_hand(self.size).suit_class) if self.by_class else self.values

    def of(self, cards: Array) -> Array:
        """For the hands along the last axis."""
        if self.by_class and self.size > 3:  # where `by_hand` would be long to make
            return self.values.take(classify(masks_of(cards), self.size)[0])
        return self.by_hand().take(subset_index(cards))


def stand_ins(size: int, *, by_class: bool) -> StandIns:
    return class_examples(size) if by_class else every_hand(size)


@dataclass(frozen=True, eq=False)
class Classes:
    """Hands of one suit class that also share some labels."""

    labels: Labels  # each hand's class
    members: StandIns  # [class]: one of its hands, weighted by how many it has
    shared: tuple[Array, ...]  # [which labels][class]

    def __len__(self) -> int:
        return len(self.members.masks)


def classes_of(*labels: Labels) -> Classes:
    size, by_class = labels[0].size, all(one.by_class for one in labels)
    hands = stand_ins(size, by_class=by_class)
    if by_class:
        return Classes(Labels(size, hands.suit_class), hands, tuple(one.values for one in labels))
    columns = [one.by_hand() for one in labels]
    numbers, first = number_rows([hands.suit_class, *columns])
    members = StandIns(*(part[first] for part in hands))._replace(weight=np.bincount(numbers))
    return Classes(Labels(size, numbers), members, tuple(column[first] for column in columns))
