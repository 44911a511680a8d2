"""A small number for every hand, and the classes of hands on which several such numbers agree."""

from dataclasses import dataclass
from math import comb

import numpy as np

from threecard.cards.deck import is_suit_blind
from threecard.cards.ranking import Ranking
from threecard.lookup.hands import Array, masks_of, number_rows, subset_index
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import StandIns, orbits


@dataclass(frozen=True, eq=False)
class Labels:
    size: int  # cards in a hand
    values: Array  # by orbit where suits make no difference, else by hand

    @property
    def by_orbit(self) -> bool:
        return len(self.values) < comb(52, self.size)

    def by_hand(self) -> Array:
        return self.values.take(orbits(self.size).every.orbit) if self.by_orbit else self.values

    def of(self, cards: Array) -> Array:
        """For the hands along the last axis."""
        if self.by_orbit and self.size > 3:  # where `by_hand` would be long to make
            return self.values.take(orbits(self.size).find(masks_of(cards))[0])
        return self.by_hand().take(subset_index(cards))


def stand_ins(size: int, *, by_orbit: bool) -> StandIns:
    return orbits(size).canonical if by_orbit else orbits(size).every


@dataclass(frozen=True, eq=False)
class Classes:
    """Hands of one orbit that also share some labels."""

    labels: Labels  # each hand's class
    members: StandIns  # [class]: one of its hands, weighted by how many it has
    shared: tuple[Array, ...]  # [which labels][class]

    def __len__(self) -> int:
        return len(self.members.masks)


def classes_of(*labels: Labels) -> Classes:
    size, by_orbit = labels[0].size, all(one.by_orbit for one in labels)
    hands = stand_ins(size, by_orbit=by_orbit)
    if by_orbit:
        return Classes(Labels(size, hands.orbit), hands, tuple(one.values for one in labels))
    columns = [one.by_hand() for one in labels]
    numbers, first = number_rows([hands.orbit, *columns])
    members = StandIns(*(part[first] for part in hands))._replace(weight=np.bincount(numbers))
    return Classes(Labels(size, numbers), members, tuple(column[first] for column in columns))


def suited_levels(ranking: Ranking) -> list[Labels]:
    """What parts the hands of an orbit when only some suits of a rank are wild; otherwise nothing."""
    return [] if is_suit_blind(ranking.wild) else [Labels(3, levels_of(ranking).by_hand)]
