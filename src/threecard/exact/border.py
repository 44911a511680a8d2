"""Where decisions are close, and where a strategy gets them wrong."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import Cards
from threecard.exact.cases import cases_for
from threecard.exact.counting import spots_for
from threecard.exact.decision import best_of, deciding_stakes, decision_for, net_cents
from threecard.exact.policies import best_policy, policy_for
from threecard.exact.pricing import without_fee
from threecard.exact.thresholds import gains_by_level, sees_who_wins, totals_by_level
from threecard.game.model import FOLD, GameAtTable
from threecard.game.settle import Stakes
from threecard.game.strategy import Strategy
from threecard.lookup.hands import Array, hand_index
from threecard.lookup.labels import classes_of
from threecard.lookup.levels import levels_of
from threecard.lookup.policy import RAISES, combined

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


_SHOWN = 5


class Leak(NamedTuple):
    hand: str
    dealer_shows: str  # empty with no card up, or with all of them
    action: str
    best_action: str
    cost_cents: float  # to the average round


def worst_leaks(rules: GameAtTable, stakes: Stakes, strategy: Strategy) -> tuple[Leak, ...]:
    """Return the kinds of hand with which the strategy loses most, the dearest first."""
    decision, unit_cents = decision_for(rules, stakes)
    # The two policies may tell different views apart. Combined, they tell apart all of them.
    both = combined([best_policy(decision), policy_for(rules, stakes, strategy)])
    spots = spots_for(decision.spots.grading.spec, both.views)
    decision = replace(decision, spots=spots)
    joint = classes_of(rules.deck, spots.classes.labels, both.rows)
    classes, rows = joint.shared
    actions = rules.actions

    def losses(block: Array) -> Array:
        """Return what each spot loses, in the row for its action and the best one."""
        values = decision.values(classes[block])
        best = best_of(values)[None]
        taken = np.searchsorted(decision.raises, both.choices[rows[block]] // RAISES)[None]
        lost = values.max(axis=0) - np.take_along_axis(values, taken, axis=0)
        by_pair = np.zeros((len(actions) ** 2, *values.shape[1:]))
        np.put_along_axis(by_pair, taken * len(actions) + best, lost, axis=0)
        return by_pair

    if sees_who_wins(rules):
        cases = {"": np.arange(spots.views.count)}
    else:
        cases = {case.title: case.views for case in cases_for(spots.views)}
    totals = totals_by_level(spots, joint, list(cases.values()), losses)
    totals *= unit_cents / spots.grading.spec.deals
    titles = list(cases)
    scores = levels_of(rules.ranking).scores.tolist()
    costs: Counter[tuple[str, str, str, str]] = Counter()
    for case, pair, level in np.argwhere(totals).tolist():
        taken, best = divmod(pair, len(actions))
        hand = rules.ranking.describe(scores[level])
        costs[hand, titles[case], actions[taken], actions[best]] += totals[case, pair, level]
    return tuple(Leak(*key, float(cost)) for key, cost in costs.most_common(_SHOWN))
