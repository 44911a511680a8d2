"""A policy is a strategy as a table. It is all that the simulator is told of a strategy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from threecard.cards.deck import STANDARD_DECK
from threecard.lookup.hands import Array, number_rows
from threecard.lookup.labels import Labels, classes_of, hands_to_label
from threecard.lookup.views import Views

# A choice is a raise of 0 to 3 Antes. In a combined policy it has a digit for each strategy.
RAISES = 4


@dataclass(frozen=True, eq=False)
class Policy:
    rows: Labels
    views: Views
    # [row, view]: the choice. It means nothing in a spot that cannot be dealt.
    choices: Array
    # Every choice is below this.
    choice_count: int = RAISES

    @classmethod
    def no_decision(cls, size: int, exposed: int = 0) -> "Policy":
        rows = Labels(size, np.zeros(len(hands_to_label(size)), np.uint8))
        return cls(rows, Views.alike_for_all(STANDARD_DECK, exposed), np.zeros((1, 1), np.uint8), 1)

    def choose(self, hands: Array, seen: Array) -> Array:
        """Return the choice in each spot, whose cards lie along the last axis of both arrays."""
        return np.asarray(self.choices[self.rows.of(hands), self.views.of(hands, seen)])


def combined(policies: Sequence[Policy]) -> Policy:
    """Return several policies as one, so that they can be counted or dealt on the same deals."""
    if len(policies) == 1:
        return policies[0]
    table, examples = number_rows(policy.views.table for policy in policies)
    views = policies[0].views
    if not np.array_equal(table, views.table):
        views = replace(views, table=table)
    classes = classes_of(views.deck, *(policy.rows for policy in policies))
    choices = np.zeros((len(classes), views.count), np.uint8)
    for place, (policy, rows) in enumerate(zip(policies, classes.shared, strict=True)):
        own = policy.choices[rows].take(policy.views.table.flat[examples], axis=1)
        choices += own * np.uint8(RAISES**place)
    return Policy(classes.labels, views, choices, RAISES ** len(policies))


def raise_in(choice: int, place: int) -> int:
    """Return what the strategy at `place` raises, in a choice of a combined policy."""
    return int(choice // RAISES**place % RAISES)
