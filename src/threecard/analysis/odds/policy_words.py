"""A policy in a sentence or two, where it is simple enough to have them."""

import numpy as np

from threecard.cards.deck import RANK_COUNT, RED_SUITS
from threecard.core.names import sentence
from threecard.exact.by_level import totals_by_level
from threecard.exact.cases import cases_for
from threecard.exact.counting import spots_for
from threecard.exact.thresholds import Steps, find_steps, merged_cases, step_words
from threecard.game.model import Game
from threecard.game.outcome import spec_for
from threecard.game.wager import ANTE
from threecard.lookup.hands import Array, hand_tables, hand_ways
from threecard.lookup.labels import classes_of
from threecard.lookup.levels import levels_of
from threecard.lookup.policy import Policy

_MOST_PHRASES = 5
# No gain from all the other hands together outweighs this loss.
_NEVER = -1e5


def policy_words(rules: Game, policy: Policy) -> str:
    """Give the thresholds from which a policy always makes each raise, and say if it does more."""
    if rules.exposed == rules.shape.dealer_cards and not rules.read:
        return "You can see who wins: follow the chart for your hand and the showdown."
    cases = cases_for(policy.views)
    raises = np.array([0, *rules.raises])
    # [case, action, level]: whether some hand takes that action.
    taken = _spots_by_action(rules, policy, raises, [case.views for case in cases]) > 0
    scores = levels_of(rules.ranking).scores
    found = []
    is_exact = True
    for own in taken:
        is_held = own.any(axis=0)
        least = raises[own.argmax(axis=0)]
        worth = np.where(raises[:, None] <= least, raises[:, None], _NEVER)
        steps = find_steps(rules, raises.tolist(), np.vstack([worth, is_held]))
        found.append(steps)
        is_exact &= not (own & (raises[:, None] != _raises_made(steps, scores))).any()
    held = scores[taken.any(axis=(0, 1))]
    phrases = [
        (case.title, _phrase(rules, steps, held))
        for case, steps in merged_cases(rules, cases, found)
    ]
    if len(phrases) == 1:
        words = f"{sentence(phrases[0][1])}."
        return words if is_exact else _with_exceptions(rules, policy, found[0], words)
    if is_exact and rules.exposed == 1 and len(set(found)) <= _MOST_PHRASES:
        return " ".join(f"Against {shown}, {phrase}." for shown, phrase in phrases)
    words = (
        "The action depends on what the dealer shows. "
        "Follow the chart, and fold whatever it does not play."
    )
    return words if is_exact else f"{words} Near its thresholds, suits or spare cards decide."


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


def _phrase(rules: Game, steps: Steps, held: Array) -> str:
    if not steps:
        return "always fold"
    verb = "raise" if rules.by_score else "play"
    says_size = any(step.antes > 1 for step in steps)
    if steps[0].score is None:
        return f"always {verb} {steps[0].antes}x" if says_size else f"always {verb}"
    parts = []
    for step in steps:
        hands = step_words(rules, step, held)
        if says_size:
            parts.append(f"{verb} {step.antes}x with {hands}")
        else:
            parts.append(f"raise with {hands}" if rules.by_score else f"play {hands}")
    words = ", ".join(parts)
    return words if steps[-1].score is None else f"{words} and fold the rest"


def _with_exceptions(rules: Game, policy: Policy, steps: Steps, words: str) -> str:
    """Add which other hands are played, by a short rule about suits if one says it exactly."""
    if not steps:
        return "No threshold says when to play: the suits and exact cards decide."
    if rules.shape.seat_cards == 3 and not rules.exposed and len(steps) == 1 and steps[0].rising:
        hands = hand_tables(3).cards[hand_ways(rules.deck, 3) > 0]
        levels = levels_of(rules.ranking)
        scores = levels.scores[levels.of(hands)]
        played = policy.choose(hands, hands[:, :0]) > 0
        weakest = scores[played].min()
        between = (scores >= weakest) & ~steps[0].covers(scores)
        suits = np.sort(hands // RANK_COUNT)
        traits = {
            "each card is of a different suit": np.diff(suits).all(axis=1),
            "its cards are all one colour": np.isin(suits, RED_SUITS).sum(axis=1) % 3 == 0,
        }
        for trait, has_trait in traits.items():
            if between.any() and np.array_equal(has_trait[between], played[between]):
                start = rules.ranking.label(int(weakest))
                return f"{words} From {start} up, a weaker hand is played only when {trait}."
    return f"{words} Some other hands are played or raised too, as suits or spare cards decide."
