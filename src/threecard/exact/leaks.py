"""Where a strategy loses most against best play."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from threecard.exact.by_level import totals_by_level
from threecard.exact.cases import cases_for
from threecard.exact.counting import spots_for
from threecard.exact.decision import best_of, decision_for
from threecard.exact.policies import best_policy, policy_for
from threecard.game.model import GameAtTable
from threecard.game.settle import Stakes
from threecard.game.strategy import Strategy
from threecard.lookup.hands import Array
from threecard.lookup.labels import classes_of
from threecard.lookup.levels import levels_of
from threecard.lookup.policy import RAISES, combined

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

    if rules.exposed == rules.shape.dealer_cards and not rules.read:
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
