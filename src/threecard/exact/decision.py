"""What each action is worth in each spot."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import TypeVar

import numpy as np

from threecard.exact.counting import spots_for
from threecard.exact.spots import Spots
from threecard.game.model import Classifiable, Game, GameAtTable
from threecard.game.outcome import CountSpec, Outcome, spec_for
from threecard.game.settle import Stakes, most_won_cents, net_of, settle
from threecard.game.wager import ANTE
from threecard.lookup.hands import Array

AnyRules = TypeVar("AnyRules", bound=GameAtTable)


def net_cents(rules: GameAtTable, stakes: Stakes, action: str | None, deal: Classifiable) -> int:
    """Return what a seat nets alone at the table, with the meters held where they are."""
    return net_of(settle(rules, rules.table, stakes, action, deal))


def seat_cap_cents(rules: GameAtTable) -> int | None:
    """Return the most that a seat can win. To a seat alone, the table's cap is one more limit."""
    return min(filter(None, (rules.max_win_cents, rules.table.max_win_cents)), default=None)


def can_be_capped(rules: GameAtTable, stakes: Stakes) -> bool:
    """Return whether a cap can cut a win. If none can, each bet comes to what it would alone."""
    cap = seat_cap_cents(rules)
    return cap is not None and most_won_cents(rules, rules.table.meters, stakes) > cap


def uncapped(rules: AnyRules) -> AnyRules:
    return replace(rules, max_win_cents=None, table=replace(rules.table, max_win_cents=None))


def deciding_stakes(rules: GameAtTable, stakes: Stakes) -> Stakes:
    """Return the stakes whose result a decision can change. Under a cap, that is all of them."""
    if can_be_capped(rules, stakes):
        return stakes
    linked = (ANTE, *rules.fold_forfeits)
    return Stakes(
        (bet, cents)
        for bet, cents in stakes.items()
        if bet in linked or "folded" in rules.wagers[bet].mentions
    )


@dataclass(frozen=True)
class Decision:
    """A decision holds all that best play depends on. Stakes in proportion give the same one."""

    spots: Spots
    # [action]: the Antes that it raises. Folding comes first.
    raises: tuple[int, ...]
    # [action][outcome]: how much better it is than folding, in some unit.
    gains: tuple[tuple[int, ...], ...]

    @cached_property
    def _table(self) -> Array:
        """The gains and then a row of ones, in a type that their sums cannot overflow."""
        spec = self.spots.grading.spec
        rows = [*self.gains, (1,) * len(self.gains[0])]
        deals_a_hand = spec.deals // math.comb(spec.deck.size, spec.shape.seat_cards)
        most = deals_a_hand * max(abs(gain) for row in rows for gain in row)
        return np.array(rows, np.promote_types(np.int32, np.min_scalar_type(-most - 1)))

    def values(self, classes: Array, *, counted: bool = False) -> Array:
        """Return, by [action, class, view], the gain summed over the deals behind the spot.

        If `counted`, one more row holds the number of those deals.
        """
        return self.spots.sums(self._table if counted else self._table[:-1], classes)

    def values_in(self, hands: Array, seen: Array) -> Array:
        """Return counted `values` by [row, spot], for spots that are given as rows of cards."""
        classes, class_of = np.unique(self.spots.classes.labels.of(hands), return_inverse=True)
        views = self.spots.views.of(hands, seen)
        order = np.argsort(class_of, kind="stable")
        starts = np.searchsorted(class_of[order], np.arange(len(classes) + 1))
        values = np.zeros((len(self._table), len(hands)), self._table.dtype)
        for block in self.spots.blocks("Valuing the decisions", len(classes)):
            here = order[starts[block[0]] : starts[block[-1] + 1]]
            found = self.values(classes[block], counted=True)
            values[:, here] = found[:, class_of[here] - block[0], views[here]]
        return values


@lru_cache(maxsize=4)
def decision_for(rules: GameAtTable, stakes: Stakes) -> tuple[Decision, int]:
    """Return the decision of a seat with an Ante, and the cents in a unit of its gains."""
    deciding = deciding_stakes(rules, stakes)
    return decide(rules, spec_for(rules, deciding), partial(net_cents, rules, deciding))


def decide(
    game: Game, spec: CountSpec, worth: Callable[[str, Outcome], int]
) -> tuple[Decision, int]:
    """Return the decision that seeks the most `worth`, and the worth of a unit of its gains."""
    spots = spots_for(spec)
    fold, smallest_raise, *_ = game.actions
    by_outcome = []
    for outcome in spots.grading.outcomes:
        legal = {action: worth(action, outcome) for action in game.legal_actions(outcome)}
        # An action that is not legal is valued as the smallest raise, so it is never preferred.
        values = (legal.get(action, legal[smallest_raise]) for action in game.actions)
        by_outcome.append([value - legal[fold] for value in values])
    unit = math.gcd(*(gain for gains in by_outcome for gain in gains)) or 1
    gains = tuple(tuple(gain // unit for gain in row) for row in zip(*by_outcome, strict=True))
    return Decision(spots, (0, *game.raises), gains), unit


def best_of(values: Array) -> Array:
    """Return the best action along the first axis. Of equals it is the first, which stakes less.

    >>> best_of(np.array([[0, 0, 0], [-1, 0, 2]])).tolist()
    [0, 0, 1]
    """
    # Along so short an axis, this is several times as quick as `argmax`.
    best = np.zeros(values.shape[1:], np.uint8)
    top = values[0]
    for action in range(1, len(values)):
        better = np.asarray(values[action] > top)
        best = np.maximum(best, better * np.uint8(action))
        top = np.maximum(top, values[action])
    return best
