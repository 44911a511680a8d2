"""A policy in a sentence or two, where it is simple enough to have them."""

import numpy as np

from threecard.core.names import sentence
from threecard.exact.cases import cases_for
from threecard.exact.counting import spots_for
from threecard.exact.thresholds import (
    Steps,
    find_steps,
    merged_cases,
    sees_who_wins,
    totals_by_level,
    whole_scores,
)
from threecard.game.model import Game
from threecard.game.outcome import spec_for
from threecard.game.wager import ANTE
from threecard.lookup.hands import Array
from threecard.lookup.labels import classes_of
from threecard.lookup.policy import Policy

_MOST_PHRASES = 5
_FOLD_THE_REST = " and fold the rest"
# No gain from all the other hands together outweighs this loss.
_NEVER = -1e5


def policy_words(rules: Game, policy: Policy) -> str:
    """Give the thresholds from which a policy always makes each raise, and say if it does more."""
    if sees_who_wins(rules):
        return "You can see who wins: follow the chart for your hand and the showdown."
    cases = cases_for(policy.views)
    raises = np.array([0, *rules.raises])
    # [case, action, level]: whether some hand takes that action.
    taken = _spots_by_action(rules, policy, raises, [case.views for case in cases]) > 0
    scores = whole_scores(rules)
    found = []
    is_exact = True
    for own in taken:
        is_held = own.any(axis=0)
        least = raises[own.argmax(axis=0)]
        worth = np.where(raises[:, None] <= least, raises[:, None], _NEVER)
        steps = find_steps(rules, raises.tolist(), np.vstack([worth, is_held]))
        found.append(steps)
        is_exact &= not (own & (raises[:, None] != _raises_made(steps, scores))).any()
    merged = merged_cases(rules, cases, found)
    if is_exact and len(merged) > 1 and rules.exposed == 1 and len(set(found)) <= _MOST_PHRASES:
        return " ".join(f"Against {case.title}, {_phrase(rules, steps)}." for case, steps in merged)
    if len(merged) > 1:
        words = "The action depends on what the dealer shows. Follow the chart."
        return words if is_exact else f"{words} Near its thresholds, the exact cards decide."
    words = sentence(_phrase(rules, found[0]))
    if is_exact:
        return f"{words}."
    if not found[0]:
        return "No threshold says when to play: the exact cards decide."
    played = scores[taken[:, 1:].any(axis=(0, 1))]
    worst = rules.ranking.label(int(played[-1 if rules.wins == "low" else 0]))
    return (
        f"{words.removesuffix(_FOLD_THE_REST)}. With other hands, the exact cards decide. "
        f"The worst that is ever played is {worst}."
    )


def _spots_by_action(rules: Game, policy: Policy, raises: Array, cases: list[Array]) -> Array:
    """Count by [case, action, level] the spots that can be dealt."""
    spots = spots_for(spec_for(rules, [ANTE]), policy.views)
    joint = classes_of(rules.deck, spots.classes.labels, policy.rows)
    classes, rows = joint.shared
    ones = np.ones((1, len(spots.grading.outcomes)), np.int32)

    def takes(block: Array) -> Array:
        can_be_dealt = spots.sums(ones, classes[block]) > 0
        return np.asarray(can_be_dealt & (policy.choices[rows[block]] == raises[:, None, None]))

    return totals_by_level(spots, joint, cases, takes)


def _raises_made(steps: Steps, scores: Array) -> Array:
    made = np.zeros(len(scores), int)
    for step in reversed(steps):
        made[step.covers(scores)] = step.antes
    return made


def _phrase(rules: Game, steps: Steps) -> str:
    if not steps:
        return "always fold"
    verb = "raise" if rules.by_score else "play"
    says_size = any(step.antes > 1 for step in steps)
    if not steps[0].name:
        return f"always {verb} {steps[0].antes}x" if says_size else f"always {verb}"
    parts = []
    for step in steps:
        hands = step.words(rules)
        if says_size:
            parts.append(f"{verb} {step.antes}x with {hands}")
        else:
            parts.append(f"raise with {hands}" if rules.by_score else f"play {hands}")
    words = ", ".join(parts)
    return words + _FOLD_THE_REST if steps[-1].name else words
