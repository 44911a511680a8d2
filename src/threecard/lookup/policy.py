"""A policy is a strategy as a table, from what a seat sees to a choice. It is all that the simulator is told of one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from threecard.lookup.hands import Array, masks_of, subset_index
from threecard.lookup.labels import Labels, classes_of
from threecard.lookup.orbits import orbits

RAISES = 4  # a choice is from 0 to 3 Antes; in a combined policy, one such digit for each strategy


@dataclass(frozen=True, eq=False)
class Policy:
    rows: Labels
    exposed: int
    choices: Array  # [row, the exposed cards in the suits of the hand's canonical form]
    choice_count: int = RAISES  # every choice is below this

    @classmethod
    def no_decision(cls, size: int) -> "Policy":
        return cls(
            Labels(size, np.zeros(len(orbits(size).canonical.masks), np.uint8)),
            0,
            np.zeros((1, 1), np.uint8),
            1,
        )

    def choose(self, hands: Array, seen: Array) -> Array:
        """For the cards along the last axis of each."""
        chosen: Array = self.choices[
            self.rows.of(hands), views_of(hands, seen[..., : self.exposed])
        ]
        return chosen


def views_of(hands: Array, seen: Array) -> Array:
    """The number of each set of exposed cards, in the suits of its hand's canonical form."""
    if not seen.shape[-1]:
        return np.zeros(hands.shape[:-1], np.intp)
    relabelling = orbits(hands.shape[-1]).find(masks_of(hands))[1]
    views: Array = orbits(seen.shape[-1]).relabelled[relabelling, subset_index(seen)]
    return views


def combined(policies: Sequence[Policy]) -> Policy:
    """All of them at once, so that they can be counted or dealt on the same deals."""
    if len(policies) == 1:
        return policies[0]
    classes = classes_of(*(policy.rows for policy in policies))
    choices = np.zeros((len(classes), policies[0].choices.shape[1]), np.uint8)
    for place, (policy, rows) in enumerate(zip(policies, classes.shared, strict=True)):
        choices += policy.choices[rows] * np.uint8(RAISES**place)
    return Policy(classes.labels, policies[0].exposed, choices, RAISES ** len(policies))


def raise_in(choice: int, place: int) -> int:
    """What the strategy at `place` raises, in a choice of a combined policy."""
    return int(choice // RAISES**place % RAISES)
