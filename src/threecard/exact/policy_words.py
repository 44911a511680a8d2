"""A policy in a sentence or two, where it is simple enough to have them."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from threecard.core.cards import RED_SUITS
from threecard.core.names import sentence
from threecard.exact.cases import cases_for
from threecard.exact.chart import threshold_name
from threecard.lookup.hands import Array, hand_masks
from threecard.lookup.labels import Labels, classes_of
from threecard.lookup.levels import hand_levels, levels_of, scores
from threecard.lookup.policy import RAISES, Policy
from threecard.lookup.suits import as_dealt, every_hand
from threecard.rules.hand_names import score_name
from threecard.rules.model import Rules
from threecard.rules.reads import reads_suits

_MOST_PHRASES = 5


class _Step(NamedTuple):
    """Where raising at least so many Antes begins, by level."""

    antes: int
    sometimes: int  # the weakest that ever does
    always: int | None  # the weakest from which all do


def policy_words(rules: Rules, policy: Policy) -> str:
    if rules.exposed == rules.game.dealer_cards:
        return "You can see who wins: follow the chart for your hand and the showdown."
    ladders = _ladders(rules, policy)
    phrases = [_phrase(rules, ladder) for ladder in ladders]
    if len(set(phrases)) == 1:
        return sentence(phrases[0]) + "." + ("" if rules.exposed else _exceptions(rules, policy, ladders[0]))
    plain = all(step.sometimes == step.always for ladder in ladders for step in ladder)
    if rules.exposed == 1 and plain and len(set(phrases)) <= _MOST_PHRASES:
        cases = zip((case.title for case in cases_for(1, rules.read)), phrases, strict=True)
        runs = (
            [[case] for case in cases] if rules.read else [list(run) for _, run in groupby(cases, lambda case: case[1])]
        )
        ranges = [(run[0][0] if len(run) == 1 else f"{run[0][0]} to {run[-1][0]}", run[0][1]) for run in runs]
        return " ".join(f"Against {shown}, {phrase}." for shown, phrase in ranges)
    words = "The action depends on what the dealer shows. Follow the chart, and fold whatever it does not play."
    return words + ("" if plain else " Near its thresholds, suits or spare cards decide.")


def _ladders(rules: Rules, policy: Policy) -> list[tuple[_Step, ...]]:
    """[case]."""
    size = policy.rows.size
    turned = [Labels(size, every_hand(size).relabelling)] if reads_suits(rules.read) else []
    classes = classes_of(policy.rows, *turned)
    levels = levels_of(rules.ranking, *classes.members[:2])
    order = np.argsort(levels, kind="stable")
    starts = np.flatnonzero(np.diff(levels[order].astype(np.int32), prepend=-1))
    choices = as_dealt(policy.choices[classes.shared[0][order]], classes.members.relabelling[order], rules.exposed)
    marks = np.left_shift(np.uint8(1), choices)  # a bit for the raise, and none where the cards overlap
    if rules.exposed == 1:
        marks[np.arange(len(order))[:, None], classes.members.cards[order]] = 0
    else:
        marks[classes.members.masks[order, None] & hand_masks(rules.exposed) != 0] = 0
    by_level = np.bitwise_or.reduceat(marks, starts)
    cases = cases_for(rules.exposed, rules.read)
    return [_ladder(levels[order[starts]], np.bitwise_or.reduce(by_level[:, case.views], axis=1)) for case in cases]


def _ladder(levels: Array, marks: Array) -> tuple[_Step, ...]:
    """`marks` has, for each of `levels`, a bit for each raise that some hand of it makes."""
    levels, marks = levels[marks > 0], marks[marks > 0]
    steps = []
    for antes in range(1, RAISES):
        less, more = marks % (1 << antes) > 0, marks >> (antes + 1) > 0
        if ((marks >> antes) % 2 > (less & more)).any():  # a raise made only between two others is passed over
            start = int(np.flatnonzero(less)[-1]) + 1 if less.any() else 0
            first = int(np.argmax(marks >> antes > 0))
            always = None if start == len(levels) else int(levels[start]) if start else 0
            steps.append(_Step(antes, int(levels[first]) if first else 0, always))
    return tuple(steps)


def _hands(rules: Rules, step: _Step) -> str:
    some = f"some from {threshold_name(rules, step.sometimes)}"
    if step.always is None:
        return some
    every = f"{threshold_name(rules, step.always)} or better" if step.always else "any hand"
    return every if step.sometimes == step.always else f"{every} ({some})"


def _phrase(rules: Rules, ladder: tuple[_Step, ...]) -> str:
    if not ladder:
        return "always fold"
    only_one_ante = [step.antes for step in ladder] == [1]
    if len(ladder) == 1 and ladder[0].always == 0:
        return "always play" if only_one_ante else f"always play {ladder[0].antes}x"
    parts = [
        f"play {'' if only_one_ante else f'{step.antes}x with '}{_hands(rules, step)}" for step in reversed(ladder)
    ]
    return ", ".join(parts) + ("" if ladder[0].always == 0 else " and fold the rest")


def _exceptions(rules: Rules, policy: Policy, ladder: tuple[_Step, ...]) -> str:
    """Which hands below the threshold are played, where a short rule about suits says it exactly."""
    if len(ladder) != 1 or ladder[0].sometimes == ladder[0].always:
        return ""
    step, size = ladder[0], rules.game.seat_cards
    if size == 3:
        levels = hand_levels(rules.ranking, size)
        band = (levels >= step.sometimes) & (levels < (step.always or len(scores(rules.ranking))))
        suits, played = np.sort(every_hand(size).cards[band] // 13), policy.choices[policy.rows.by_hand()[band], 0] > 0
        traits = {
            "each card is of a different suit": (np.diff(suits) > 0).all(axis=1),
            "its cards are all one colour": np.isin(suits, RED_SUITS).sum(axis=1) % size == 0,
        }
        for words, has in traits.items():
            if np.array_equal(has, played):
                first = score_name(rules.ranking, int(scores(rules.ranking)[step.sometimes]))
                return f" From {first} up, a weaker hand is played only when {words}."
    return " In that range, the suits and exact cards decide."
