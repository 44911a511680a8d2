"""Where a strategy loses most against best play."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from threecard.exact.cases import cases_for
from threecard.exact.decision import best_of, decision_for, pooled
from threecard.exact.policies import policy_for
from threecard.game.model import ACTION_OF
from threecard.game.settle import Stakes
from threecard.lookup.hands import number_rows
from threecard.lookup.labels import classes_of
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import Strategy

_SHOWN = 5


class Leak(NamedTuple):
    hand: str
    dealer_shows: str  # empty with no card up, or with all of them
    action: str
    best_action: str
    cost_cents: float  # to the average round


def worst_leaks(rules: Rules, stakes: Stakes, strategy: Strategy) -> tuple[Leak, ...]:
    """The dearest first."""
    (decision, unit_cents), policy = (
        decision_for(rules, stakes),
        policy_for(rules, stakes, strategy),
    )
    spots, joint = decision.spots, classes_of(decision.spots.classes.labels, policy.rows)
    cases = cases_for(rules.exposed, rules.read) if rules.exposed < rules.shape.dealer_cards else []
    case_of = np.zeros(policy.choices.shape[1], np.intp)
    for number, case in enumerate(cases):
        case_of[case.views] = number
    names: dict[str, int] = {}
    hand_of = np.array(
        [
            names.setdefault(rules.ranking.describe(score), len(names))
            for score in levels_of(rules.ranking).scores.tolist()
        ]
    )
    hands, costs = (
        hand_of[levels_of(rules.ranking).of(*joint.members[:2])],
        Counter[tuple[int, ...]](),
    )
    for block in spots.blocks("Looking for leaks", len(joint)):
        classes, rows = (shared[block] for shared in joint.shared)
        own = decision.own_values(classes)
        best, taken = (
            best_of(pooled(spots, own, classes)),
            np.searchsorted(decision.raises, policy.choices[rows]),
        )
        at, views = np.nonzero(best != taken)
        if len(at):
            lost = (own[best[at, views], at, views] - own[taken[at, views], at, views]).astype(
                float
            )
            dealt = (
                np.argsort(orbits(rules.exposed).relabelled)[
                    joint.members.relabelling[block[at]], views
                ]
                if rules.read
                else views
            )
            columns = [hands[block[at]], case_of[dealt], taken[at, views], best[at, views]]
            numbers, first = number_rows(columns)
            sums = np.bincount(numbers, lost * joint.members.weight[block[at]])
            costs.update(
                dict(
                    zip(
                        zip(*(column[first].tolist() for column in columns), strict=True),
                        sums.tolist(),
                        strict=True,
                    )
                )
            )
    scale, actions = (
        unit_cents / spots.grading.spec.deals,
        [ACTION_OF[antes] for antes in decision.raises],
    )
    return tuple(
        Leak(
            list(names)[hand],
            cases[case].title if cases else "",
            actions[taken],
            actions[best],
            cost * scale,
        )
        for (hand, case, taken, best), cost in costs.most_common(_SHOWN)
        if cost > 0
    )
