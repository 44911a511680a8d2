"""Where playing and folding meet: the value of each across all hands, and the closest decisions."""

from typing import NamedTuple

import numpy as np

from threecard.cards.deck import Cards
from threecard.exact.by_level import totals_by_level
from threecard.exact.cases import cases_for
from threecard.exact.decision import deciding_stakes, decision_for, net_cents
from threecard.exact.policies import policy_for
from threecard.exact.pricing import without_fee
from threecard.exact.thresholds import gains_by_level
from threecard.game.model import FOLD, GameAtTable
from threecard.game.settle import Stakes
from threecard.game.strategy import Strategy
from threecard.lookup.hands import hand_index
from threecard.lookup.levels import levels_of

# The drill deals so many hands, and picks among the few closest decisions.
_DRILL_POOL = 600
_DRILL_CLOSEST = 10


class HandValues(NamedTuple):
    """Every different hand from the worst to the best, each averaged over the ways to hold it."""

    scores: list[int]
    chances: list[float]
    # The mean net in cents of the stakes that the decision affects.
    playing: list[float]
    folding: list[float]
    crossing: int | None  # the place of the hand from which playing is better than folding


def hand_values(rules: GameAtTable, stakes: Stakes, seen: Cards = ()) -> HandValues:
    """Value every hand against the ranks, or under a read the groups, of the exposed cards."""
    decision, unit_cents = decision_for(rules, stakes)
    spots = decision.spots
    cases = [case.views for case in cases_for(spots.views)]
    view = spots.views.table[0, hand_index(seen)]
    case = next(at for at, views in enumerate(cases) if view in views)
    gains = gains_by_level(decision)[case]
    deciding = deciding_stakes(rules, stakes)
    no_fee = without_fee(rules)
    nets = np.array(
        [[net_cents(no_fee, deciding, FOLD, one) for one in spots.grading.outcomes]], float
    )
    folds = totals_by_level(
        spots, spots.classes, [cases[case]], lambda block: spots.sums(nets, block)
    )
    held = np.flatnonzero(gains[-1])
    if rules.wins == "low":
        held = held[::-1]
    deals = gains[-1, held]
    folding = folds[0, 0, held] / deals
    advantage = gains[1:-1, held].max(axis=0) * unit_cents / deals
    crossings = np.flatnonzero((advantage[:-1] <= 0) & (advantage[1:] > 0)) + 1
    return HandValues(
        scores=levels_of(rules.ranking).scores[held].tolist(),
        chances=(deals / deals.sum()).tolist(),
        playing=(folding + advantage).tolist(),
        folding=folding.tolist(),
        crossing=int(crossings[0]) if len(crossings) else None,
    )


def close_decision(
    rules: GameAtTable, stakes: Stakes, strategy: Strategy, random: "np.random.Generator"
) -> tuple[Cards, Cards]:
    """Deal a hand and the exposed cards near a border. Each action is as likely as another."""
    size = rules.shape.seat_cards
    decks = np.tile(np.array(rules.deck.cards, np.uint8), (_DRILL_POOL, 1))
    dealt = random.permuted(decks, axis=1)
    hands = dealt[:, :size]
    seen = dealt[:, size : size + rules.exposed]
    decision, _ = decision_for(rules, stakes)
    values = decision.values_in(hands, seen).astype(float)
    means = values[:-1] / values[-1]
    gaps = means.max(axis=0) - means
    # How far the best action is ahead of the next one that is worth less.
    margins = np.where(gaps > 0, gaps, np.inf).min(axis=0)
    taken = policy_for(rules, stakes, strategy).choose(hands, seen)
    among = np.flatnonzero(taken == random.choice(np.unique(taken)))
    chosen = random.choice(among[np.argsort(margins[among])[:_DRILL_CLOSEST]])
    return tuple(hands[chosen].tolist()), tuple(seen[chosen].tolist())
