"""A policy in a sentence or two, where it is simple enough to have them."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import RED_SUITS
from threecard.core.names import sentence
from threecard.exact.cases import cases_for
from threecard.exact.chart import threshold_name, threshold_words
from threecard.game.model import reads_suits
from threecard.lookup.hands import Array, hand_tables
from threecard.lookup.labels import Labels, classes_of, suited_levels
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import as_dealt, orbits
from threecard.lookup.policy import RAISES, Policy
from threecard.text.notation.hand_names import score_name
from threecard.text.rule_files.rules import Rules

_MOST_PHRASES = 5
_ANY = -1  # for a level: every hand


class _Step(NamedTuple):
    """Where raising at least so many Antes begins, by level."""

    antes: int
    sometimes: int  # the worst that ever does, or _ANY
    always: int | None  # the worst from which all do, or _ANY
    rising: bool  # from there the levels rise


def policy_words(rules: Rules, policy: Policy) -> str:
    if rules.exposed == rules.shape.dealer_cards:
        return "You can see who wins: follow the chart for your hand and the showdown."
    ladders = _ladders(rules, policy)
    phrases = [_phrase(rules, ladder) for ladder in ladders]
    if len(set(phrases)) == 1:
        return (
            sentence(phrases[0])
            + "."
            + ("" if rules.exposed else _exceptions(rules, policy, ladders[0]))
        )
    plain = all(step.sometimes == step.always for ladder in ladders for step in ladder)
    if rules.exposed == 1 and plain and len(set(phrases)) <= _MOST_PHRASES:
        cases = zip((case.title for case in cases_for(1, rules.read)), phrases, strict=True)
        runs = (
            [[case] for case in cases]
            if rules.read
            else [list(run) for _, run in groupby(cases, lambda case: case[1])]
        )
        ranges = [
            (run[0][0] if len(run) == 1 else f"{run[0][0]} to {run[-1][0]}", run[0][1])
            for run in runs
        ]
        return " ".join(f"Against {shown}, {phrase}." for shown, phrase in ranges)
    words = "The action depends on what the dealer shows. Follow the chart, and fold whatever it does not play."
    return words + ("" if plain else " Near its thresholds, suits or spare cards decide.")


def _ladders(rules: Rules, policy: Policy) -> list[tuple[_Step, ...]]:
    """[case]."""
    size = policy.rows.size
    turned = [Labels(size, orbits(size).every.relabelling)] if reads_suits(rules.read) else []
    classes = classes_of(policy.rows, *turned, *suited_levels(rules.ranking))
    levels = levels_of(rules.ranking).of(*classes.members[:2])
    order = np.argsort(levels, kind="stable")
    starts = np.flatnonzero(np.diff(levels[order].astype(np.int32), prepend=-1))
    choices = as_dealt(
        policy.choices[classes.shared[0][order]], classes.members.relabelling[order], rules.exposed
    )
    marks = np.left_shift(
        np.uint8(1), choices
    )  # a bit for the raise, and none where the cards overlap
    if rules.exposed == 1:
        marks[np.arange(len(order))[:, None], classes.members.cards[order]] = 0
    else:
        marks[classes.members.masks[order, None] & hand_tables(rules.exposed).masks != 0] = 0
    by_level = np.bitwise_or.reduceat(marks, starts)
    cases = cases_for(rules.exposed, rules.read)
    ladder = _low_ladder if rules.wins == "low" else _ladder
    return [
        ladder(levels[order[starts]], np.bitwise_or.reduce(by_level[:, case.views], axis=1))
        for case in cases
    ]


def _low_ladder(levels: Array, marks: Array) -> tuple[_Step, ...]:
    """The highest hands, where they are played for a bonus, come first."""
    levels, marks = levels[marks > 0], marks[marks > 0]
    end = (
        int(np.flatnonzero(marks % 2)[-1]) + 1 if (marks % 2).any() else len(levels)
    )  # past the highest that folds
    low = tuple(
        step._replace(rising=False) for step in _ladder(levels[:end][::-1], marks[:end][::-1])
    )
    return (*_ladder(levels[end - 1 :], np.append(1, marks[end:])), *low)


def _ladder(levels: Array, marks: Array) -> tuple[_Step, ...]:
    """`marks` has, for each of `levels`, a bit for each raise that some hand of it makes."""
    levels, marks = levels[marks > 0], marks[marks > 0]
    steps = []
    for antes in range(1, RAISES):
        less, more = marks % (1 << antes) > 0, marks >> (antes + 1) > 0
        if (
            (marks >> antes) % 2 > (less & more)
        ).any():  # a raise made only between two others is passed over
            start = int(np.flatnonzero(less)[-1]) + 1 if less.any() else 0
            first = int(np.argmax(marks >> antes > 0))
            always = None if start == len(levels) else int(levels[start]) if start else _ANY
            steps.append(_Step(antes, int(levels[first]) if start else _ANY, always, True))
    return tuple(steps)


def _hands(rules: Rules, step: _Step) -> str:
    some = f"some from {threshold_name(rules, step.sometimes, rising=step.rising)}"
    if step.always is None:
        return some
    every = (
        "any hand"
        if step.always == _ANY
        else threshold_words(rules, step.always, rising=step.rising)
    )
    return every if step.sometimes == step.always else f"{every} ({some})"


def _phrase(rules: Rules, ladder: tuple[_Step, ...]) -> str:
    if not ladder:
        return "always fold"
    only_one_ante = {step.antes for step in ladder} == {1}
    if len(ladder) == 1 and ladder[0].always == _ANY:
        return "always play" if only_one_ante else f"always play {ladder[0].antes}x"
    parts = [
        f"play {'' if only_one_ante else f'{step.antes}x with '}{_hands(rules, step)}"
        for step in reversed(ladder)
    ]
    return ", ".join(parts) + ("" if ladder[0].always == _ANY else " and fold the rest")


def _exceptions(rules: Rules, policy: Policy, ladder: tuple[_Step, ...]) -> str:
    """Which hands below the threshold are played, where a short rule about suits says it exactly."""
    if len(ladder) != 1 or ladder[0].sometimes == ladder[0].always:
        return ""
    step, size = ladder[0], rules.shape.seat_cards
    if size == 3 and step.rising:
        levels = levels_of(rules.ranking).by_hand
        band = (levels >= step.sometimes) & (
            levels < (step.always or len(levels_of(rules.ranking).scores))
        )
        suits, played = (
            np.sort(orbits(size).every.cards[band] // 13),
            policy.choices[policy.rows.by_hand()[band], 0] > 0,
        )
        traits = {
            "each card is of a different suit": (np.diff(suits) > 0).all(axis=1),
            "its cards are all one colour": np.isin(suits, RED_SUITS).sum(axis=1) % size == 0,
        }
        for words, has in traits.items():
            if np.array_equal(has, played):
                first = score_name(
                    rules.ranking, int(levels_of(rules.ranking).scores[step.sometimes])
                )
                return f" From {first} up, a weaker hand is played only when {words}."
    return " In that range, the suits and exact cards decide."
