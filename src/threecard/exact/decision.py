"""What each action is worth in each spot."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from threecard.core.caching import shared_cache
from threecard.exact.counting import spots_for
from threecard.exact.spots import Spots
from threecard.game.model import Classifiable
from threecard.game.outcome import spec_for
from threecard.game.settle import Stakes, most_won_cents, net_of, settle
from threecard.game.wager import ANTE
from threecard.lookup.hands import Array, hand_tables
from threecard.lookup.orbits import as_canonical, as_dealt
from threecard.lookup.policy import views_of
from threecard.text.rule_files.rules import Rules


def net_cents(rules: Rules, stakes: Stakes, action: str | None, deal: Classifiable) -> int:
    """For a seat alone, with the meters held where they are."""
    return net_of(settle(rules, rules.table, stakes, action, deal))


def seat_cap_cents(rules: Rules) -> int | None:
    """To a seat alone, the table's cap is one more maximum win."""
    return min(filter(None, (rules.max_win_cents, rules.table.max_win_cents)), default=None)


def can_be_capped(rules: Rules, stakes: Stakes) -> bool:
    """If not, each bet comes to what it would alone."""
    cap = seat_cap_cents(rules)
    return cap is not None and most_won_cents(rules, rules.table.meters, stakes) > cap


def uncapped(rules: Rules) -> Rules:
    return replace(rules, max_win_cents=None, table=replace(rules.table, max_win_cents=None))


def deciding_stakes(rules: Rules, stakes: Stakes) -> Stakes:
    """The stakes whose result a decision can change. Under a maximum win, that is all of them."""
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
    """All that best play depends on. Stakes in the same proportion give the same one."""

    spots: Spots
    raises: tuple[int, ...]  # [action], folding first
    gains: tuple[
        tuple[int, ...], ...
    ]  # [action][outcome]: how much better than folding, in some unit

    @cached_property
    def _table(self) -> Array:
        """The gains, then a row of ones; in a type that their sums cannot overflow."""
        spec = self.spots.grading.spec
        seat, dealer = spec.shape.seat_cards, spec.shape.dealer_cards
        dealers = (
            math.comb(52 - seat - spec.exposed, dealer - spec.exposed)
            * (52 if spec.read else 1)
            * spec.boards
        )
        most = dealers * max(1, *(abs(gain) for row in self.gains for gain in row))
        rows = [*self.gains, (1,) * len(self.gains[0])]
        return np.array(rows, np.int32 if most < 2**31 else np.int64 if most < 2**63 else object)

    def values(self, classes: Array, *, counted: bool = False) -> Array:
        """[action, class, view]: the gain summed over the dealer's hands that the seat cannot tell apart.

        If `counted`, one more row holds the number of those hands.
        """
        return pooled(self.spots, self.own_values(classes, counted=counted), classes)

    def own_values(self, classes: Array, *, counted: bool = False) -> Array:
        """As `values`, but each exposed card's own, even where the seat reads only its group."""
        return self.spots.sums(self._table if counted else self._table[:-1], classes)

    def values_in(self, hands: Array, seen: Array) -> Array:
        """[action and the count, spot], for the cards along the last axis of each."""
        distinct, found = np.unique(self.spots.classes.labels.of(hands), return_inverse=True)
        views, order = views_of(hands, seen), np.argsort(found, kind="stable")
        starts = np.searchsorted(found[order], np.arange(len(distinct) + 1))
        values = np.zeros((len(self._table), len(hands)), self._table.dtype)
        for block in self.spots.blocks("Valuing the decisions", len(distinct)):
            here = order[starts[block[0]] : starts[block[-1] + 1]]
            values[:, here] = self.values(distinct[block], counted=True)[
                :, found[here] - block[0], views[here]
            ]
        return values


def pooled(spots: Spots, sums: Array, classes: Array) -> Array:
    """Under a partial read, each exposed card gets the sum over its group."""
    if not spots.grading.spec.read:
        return sums
    relabelling = spots.classes.members.relabelling[classes]
    dealt = as_dealt(sums, relabelling, 1).copy()
    for group in spots.grading.spec.read:
        cards = hand_tables(1).masks & group.mask != 0
        dealt[..., cards] = dealt[..., cards].sum(axis=-1, keepdims=True)
    return as_canonical(dealt, relabelling, 1)


@shared_cache(4)
def decision_for(rules: Rules, stakes: Stakes) -> tuple[Decision, int]:
    """And the cents in a unit of its gains. `stakes` must have an Ante.

    A raise that a hand may not make is given the gain of the smallest, so it is never preferred.
    """
    deciding, actions = deciding_stakes(rules, stakes), rules.actions
    spots = spots_for(spec_for(rules, deciding))
    by_outcome = []
    for outcome in spots.grading.outcomes:
        nets = [
            net_cents(rules, deciding, action, outcome) for action in rules.legal_actions(outcome)
        ]
        by_outcome.append(
            [net - nets[0] for net in (*nets, *nets[1:] * len(actions))][: len(actions)]
        )
    unit = math.gcd(*(gain for gains in by_outcome for gain in gains)) or 1
    gains = tuple(tuple(gain // unit for gain in row) for row in zip(*by_outcome, strict=True))
    return Decision(spots, (0, *rules.raises), gains), unit


def best_of(values: Array) -> Array:
    """The number of the best action along the first axis: of equals, the first, which stakes less."""
    best, top = np.zeros(values.shape[1:], np.uint8), values[0]
    for action in range(1, len(values)):
        better = np.asarray(values[action] > top)
        np.maximum(best, better.view(np.uint8) * np.uint8(action), out=best)
        top = np.maximum(top, values[action])
    return best
