"""Where playing and folding meet: the value of each action across hands, and the closest decisions."""

from typing import NamedTuple

import numpy as np

from threecard.core.cards import Cards
from threecard.exact.counting import spots_for
from threecard.exact.plan import deciding_stakes
from threecard.exact.spots import Spots
from threecard.exact.summary import level_name
from threecard.lookup.cells import outcome_grid
from threecard.lookup.hands import Array, hand_index, hand_rank_sets, subset_index
from threecard.rules.model import Rules
from threecard.rules.outcome import shared_facts
from threecard.rules.settle import net_cents
from threecard.rules.stakes import Stakes

_CURVE_HALF_WIDTH = 70  # hands on each side of the crossing
_DRILL_POOL, _DRILL_CLOSEST = 600, 10


class Curve(NamedTuple):
    hands: tuple[str, ...]  # weakest first
    values: dict[str, list[float]]  # by action: the mean net in cents of the stakes that the decision affects
    crossing: str | None  # the first hand better played than folded, unless that is the weakest or none


def _mean_nets(rules: Rules, stakes: Stakes, spots: Spots, kinds: Array) -> Array:
    """[kind, action], in floating point: good for drawing and for choosing drills, never for deciding."""
    grid = outcome_grid(rules.game, spots.facts)
    nets = np.array([[[net_cents(rules, stakes, a, o) for a in rules.actions] for o in row] for row in grid], float)
    counts, grades = spots.counts[kinds], spots.grade[kinds]
    sums = np.zeros((len(kinds), len(rules.actions)))
    for grade, by_column in enumerate(nets):
        sums[grades == grade] = counts[grades == grade] @ by_column
    means: Array = sums / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return means


def value_curve(rules: Rules, stakes: Stakes, seen: Cards = ()) -> Curve:
    """The hands around the crossing, each averaged over its suits, against the ranks `seen`."""
    stakes = deciding_stakes(rules, stakes)
    spots = spots_for(rules, shared_facts(rules.game, stakes), exposed=len(seen))
    views = np.flatnonzero(hand_rank_sets(len(seen)) == hand_rank_sets(len(seen))[hand_index(seen)])
    kinds = spots.kind_of[:, views].ravel()
    weights = spots.classes.size.repeat(len(views)) * (spots.weight[kinds] > 0)
    levels = spots.level[kinds]
    totals = np.bincount(levels, weights)
    held = np.flatnonzero(totals)
    sums = np.array([np.bincount(levels, weights * net)[held] for net in _mean_nets(rules, stakes, spots, kinds).T])
    means = sums / totals[held]
    crossing = int(np.argmax(means[1:].max(axis=0) > means[0]))
    shown = slice(max(crossing - _CURVE_HALF_WIDTH, 0), max(crossing, _CURVE_HALF_WIDTH) + _CURVE_HALF_WIDTH)
    return Curve(
        tuple(level_name(rules.game, level) for level in held[shown].tolist()),
        dict(zip(rules.actions, means[:, shown].tolist(), strict=True)),
        level_name(rules.game, int(held[crossing])) if crossing else None,
    )


def close_decision(rules: Rules, stakes: Stakes, random: np.random.Generator) -> tuple[Cards, Cards]:
    """A hand and the exposed cards, from near a border. Each best action is as likely as another."""
    stakes, size = deciding_stakes(rules, stakes), rules.game.seat_cards
    spots = spots_for(rules, shared_facts(rules.game, stakes))
    dealt = random.random((_DRILL_POOL, 52)).argsort(axis=1)[:, : size + rules.exposed]
    kinds = spots.kinds(subset_index(dealt[:, :size]), subset_index(dealt[:, size:]))
    values = _mean_nets(rules, stakes, spots, kinds)
    best, ranked = values.argmax(axis=1), np.sort(values, axis=1)
    among = np.flatnonzero(best == random.choice(np.unique(best)))
    closest = among[np.argsort((ranked[:, -1] - ranked[:, -2])[among])[:_DRILL_CLOSEST]]
    cards = dealt[random.choice(closest)].tolist()
    return tuple(cards[:size]), tuple(cards[size:])
