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
from threecard.text.notation.hand_names import score_name
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import Strategy

_CURVE_HALF_WIDTH = 70  # hands on each side of the crossing
_DRILL_POOL, _DRILL_CLOSEST = 600, 10


class Curve(NamedTuple):
    hands: tuple[str, ...]  # weakest first
    values: dict[
        str, list[float]
    ]  # by action: the mean net in cents of the stakes that the decision affects
    crossing: (
        str | None
    )  # the first hand better played than folded, unless that is the weakest or none


def value_curve(rules: Rules, stakes: Stakes, seen: Cards = ()) -> Curve:
    """The hands around the crossing, each averaged over its suits, against the ranks or the group `seen`."""
    stakes, actions = deciding_stakes(rules, stakes), rules.actions
    spots = decision_for(rules, stakes)[0].spots
    outcomes = spots.grading.outcomes
    nets = [
        tuple(net_cents(without_fee(rules), stakes, action, outcome) for outcome in outcomes)
        for action in actions
    ]
    case = next(
        at
        for at, case in enumerate(cases_for(rules.exposed, rules.read))
        if hand_index(seen) in case.views
    )
    *sums, barred, counts = _by_level(
        spots, (*nets, tuple(rules.legal_actions(one) != actions for one in outcomes)), case
    )
    held = np.flatnonzero(counts)[:: -1 if rules.wins == "low" else 1]
    means = np.array(sums)[:, held] / counts[held]
    played = means[1] > means[0]
    bonuses = (
        int(np.argmin(played)) if rules.wins == "low" else 0
    )  # the highest hands may be played for one
    crossing = bonuses + int(np.argmax(played[bonuses:])) if played[bonuses:].any() else 0
    shown = slice(
        max(crossing - _CURVE_HALF_WIDTH, 0), max(crossing, _CURVE_HALF_WIDTH) + _CURVE_HALF_WIDTH
    )
    names = [
        score_name(rules.ranking, score)
        for score in levels_of(rules.ranking).scores[held[shown]].tolist()
    ]
    legal = actions[:2] if barred[held[shown]].any() else actions
    values = dict(zip(legal, means[:, shown].tolist(), strict=False))
    return Curve(tuple(names), values, names[crossing - shown.start] if crossing else None)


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
