"""Where playing and folding meet: the value of each action across hands, and the closest decisions."""

from typing import NamedTuple

import numpy as np

from threecard.cards.deck import Cards
from threecard.core.caching import shared_cache
from threecard.exact.cases import cases_for
from threecard.exact.decision import deciding_stakes, decision_for, net_cents
from threecard.exact.policies import policy_for
from threecard.exact.pricing import without_fee
from threecard.exact.spots import Spots
from threecard.game.settle import Stakes
from threecard.lookup.hands import Array, hand_index
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import as_dealt
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import Strategy

_DRILL_POOL, _DRILL_CLOSEST = 600, 10


class Curve(NamedTuple):  # TRANSITION
    hands: tuple[str, ...]  # weakest first
    values: dict[
        str, list[float]
    ]  # by action: the mean net in cents of the stakes that the decision affects
    crossing: (
        str | None
    )  # the first hand better played than folded, unless that is the weakest or none


class HandValues(NamedTuple):
    """Every different hand from the worst to the best, each averaged over its suits."""

    scores: list[int]
    chances: list[float]
    # The mean net in cents of the stakes that the decision affects.
    playing: list[float]
    folding: list[float]
    crossing: int | None  # the place of the hand from which playing is better than folding


def hand_values(rules: Rules, stakes: Stakes, seen: Cards = ()) -> HandValues:
    stakes, actions = deciding_stakes(rules, stakes), rules.actions
    spots = decision_for(rules, stakes)[0].spots
    outcomes = spots.grading.outcomes
    nets = [
        tuple(
            net_cents(
                without_fee(rules),
                stakes,
                action if action in rules.legal_actions(outcome) else actions[1],
                outcome,
            )
            for outcome in outcomes
        )
        for action in actions
    ]
    case = next(
        at
        for at, case in enumerate(cases_for(rules.exposed, rules.read))
        if hand_index(seen) in case.views
    )
    *sums, counts = _by_level(spots, tuple(nets), case)
    held = np.flatnonzero(counts)[:: -1 if rules.wins == "low" else 1]
    means = np.array(sums)[:, held] / counts[held]
    playing = means[1:].max(axis=0)
    starts = np.flatnonzero(np.diff((playing > means[0]).astype(int)) > 0) + 1
    return HandValues(
        levels_of(rules.ranking).scores[held].tolist(),
        (counts[held] / counts.sum()).tolist(),
        playing.tolist(),
        means[0].tolist(),
        int(starts[0]) if len(starts) else None,
    )


@shared_cache(16)
def _by_level(spots: Spots, rows: tuple[tuple[int, ...], ...], case: int) -> Array:
    """[row and the count, level]: sums over one case, in floating point."""
    spec, members = spots.grading.spec, spots.classes.members
    views, table = (
        cases_for(spec.exposed, spec.read)[case].views,
        np.array([*rows, [1] * len(rows[0])], float),
    )
    by_class = np.zeros((len(table), len(spots.classes)))
    for block in spots.blocks("Drawing the curve", len(spots.classes)):
        by_class[:, block] = as_dealt(
            spots.sums(table, block), members.relabelling[block], spots.exposed
        )[..., views].sum(axis=-1)
    levels = levels_of(spec.ranking).of(members.cards, members.masks)
    return np.array([np.bincount(levels, row * members.weight) for row in by_class])


def close_decision(
    rules: Rules, stakes: Stakes, strategy: Strategy, random: "np.random.Generator"
) -> tuple[Cards, Cards]:
    """A hand and the exposed cards, from near a border. Each of the strategy's actions is as likely as another."""
    size = rules.shape.seat_cards
    dealt = (
        random.random((_DRILL_POOL, 52)).argsort(axis=1)[:, : size + rules.exposed].astype(np.uint8)
    )
    hands, seen = dealt[:, :size], dealt[:, size:]
    values = decision_for(rules, stakes)[0].values_in(hands, seen).astype(float)
    means = values[:-1] / values[-1]
    gaps = means.max(axis=0) - means
    margin = np.where(gaps > 0, gaps, np.inf).min(axis=0)  # to the next action that differs
    taken = policy_for(rules, stakes, strategy).choose(hands, seen)
    among = np.flatnonzero(taken == random.choice(np.unique(taken)))
    cards = dealt[random.choice(among[np.argsort(margin[among])[:_DRILL_CLOSEST]])].tolist()
    return tuple(cards[:size]), tuple(cards[size:])
