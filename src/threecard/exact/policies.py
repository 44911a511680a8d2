"""Any strategy as a `Policy`: best play, a chart, conditions or a function."""

from dataclasses import replace
from functools import lru_cache
from math import comb

import numpy as np

from threecard.core.caching import shared_cache
from threecard.core.cards import Cards, write_cards
from threecard.core.errors import LimitError, RulesError, ThreecardError, quoted
from threecard.core.progress import tracked
from threecard.exact.chart import best_chart, chart_text
from threecard.exact.facing import columns_faced
from threecard.exact.symmetry import seat_classes
from threecard.exact.values import Decision, best_of, decision_for
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import all_hands, hand_masks, number_rows
from threecard.lookup.labels import Labels, classes_of
from threecard.lookup.policy import Policy
from threecard.lookup.suits import as_dealt, as_example, every_hand
from threecard.rules.actions import ACTION_OF, RAISE_OF, read_action, require_legal
from threecard.rules.model import Rules
from threecard.rules.outcome import Question, Test
from threecard.rules.reads import reads_suits, seen_as
from threecard.rules.stakes import Stakes
from threecard.rules.strategy import CHART, Clause, Strategy, StrategyFunction, read_strategy
from threecard.rules.writing import at_usual_meter

MOST_CALLS = 30_000_000  # of a strategy that is a function


def policy_for(rules: Rules, stakes: Stakes, strategy: Strategy) -> Policy:
    """`stakes` must have an Ante."""
    if strategy == CHART:
        strategy = read_strategy(rules, chart_text(best_chart(rules, stakes)))
    if strategy.function or strategy.clauses is not None:
        return _written_policy(at_usual_meter(replace(rules, fee_cents=0)), strategy)
    return _best_policy(decision_for(rules, stakes)[0])


@shared_cache(16)
def _best_policy(decision: Decision) -> Policy:
    spots, raises = decision.spots, np.array(decision.raises, np.uint8)
    choices = np.empty((len(spots.classes), comb(52, spots.exposed)), np.uint8)
    for block in spots.blocks("Finding best play", len(choices)):
        choices[block] = raises.take(best_of(decision.values(block)))
    return Policy(spots.classes.labels, spots.exposed, choices)


@shared_cache(16)
def _written_policy(rules: Rules, strategy: Strategy) -> Policy:
    policy = _called(rules, strategy.function) if strategy.function else _from_clauses(rules, strategy.clauses or ())
    _require_possible(rules, policy)
    return policy


def _from_clauses(rules: Rules, clauses: tuple[Clause, ...]) -> Policy:
    return _clause_policy(
        Question.of(rules, [Test("strategy", False, tuple(clause.when for clause in clauses))]), clauses
    )


@lru_cache(maxsize=16)
def _clause_policy(question: Question, clauses: tuple[Clause, ...]) -> Policy:
    grading, exposed = grading_for(question), question.exposed
    lines = (outcome.answers["strategy", False] for outcome in grading.outcomes)
    antes = np.array([0 if line is None else clauses[line].antes for line in lines], np.uint8)
    if question.mentions - {"player", "up"}:  # every dealer card is exposed, so a view is a whole hand
        classes, grades = seat_classes(grading)
        choices = np.empty((len(classes), len(grading.up)), np.uint8)
        for at in tracked("Reading the strategy", range(len(classes))):
            columns = columns_faced(grading, classes.members.cards[at], grades[at])[0]
            choices[at] = np.append(antes[grading.outcome_at[grades[at]]], 0).take(columns)
        return Policy(classes.labels, exposed, as_example(choices, classes.members.relabelling, exposed))
    by_grade = antes[grading.outcomes_in(np.arange(len(grading.column))[:, None], grading.up * grading.strides[2])]
    if grading.only_the_seats_suits_matter:
        return Policy(grading.seat, exposed, by_grade)
    grades, relabelling = grading.seat.by_hand(), every_hand(grading.seat.size).relabelling
    rows, first = number_rows([grades, relabelling])
    return Policy(
        Labels(grading.seat.size, rows), exposed, as_example(by_grade[grades[first]], relabelling[first], exposed)
    )


def _called(rules: Rules, function: StrategyFunction) -> Policy:
    size, exposed = rules.game.seat_cards, rules.exposed
    calls = comb(52, size) * (len(rules.read) or comb(52 - size, exposed))
    if size > 3 or calls > MOST_CALLS:
        raise LimitError(
            f"A function would be called {calls:,} times under these rules. Write the strategy as conditions."
        )
    hands, views = every_hand(size), [seen_as(rules.read, tuple(cards)) for cards in all_hands(exposed).tolist()]
    choices = np.zeros((len(hands.masks), len(views)), np.uint8)
    for at in tracked("Asking the strategy", range(len(choices))):
        hand = rules.ranking.evaluate(tuple(hands.cards[at].tolist()))
        possible = np.flatnonzero(hand_masks(exposed) & hands.masks[at] == 0).tolist()
        answers = {up: function(hand, up) for up in dict.fromkeys([views[view] for view in possible])}
        raises = {up: _raise_of(rules, answer, hand.cards, up) for up, answer in answers.items()}
        choices[at, possible] = [raises[views[view]] for view in possible]
    choices = as_example(choices, hands.relabelling, exposed)
    numbers: dict[bytes, int] = {}
    rows = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in choices])
    return Policy(Labels(size, rows), exposed, choices[np.unique(rows, return_index=True)[1]])


def _raise_of(rules: Rules, answer: object, cards: str, up: tuple[str, ...]) -> int:
    if type(answer) is str and (antes := RAISE_OF.get(answer)) is not None and (not antes or antes in rules.raises):
        return antes
    try:
        return RAISE_OF[read_action(rules, answer)]
    except ThreecardError as error:
        against = f" against {' '.join(up)}" if up else ""
        raise RulesError(f"With {cards}{against}, the strategy answered {quoted(answer)}. {error}") from None


def _require_possible(rules: Rules, policy: Policy) -> None:
    """Refuse, with a hand that shows it, a raise that is not allowed or a look at what the seat cannot see."""
    if not (rules.read or rules.raise_more_when):
        return
    allowed = grading_for(
        Question.of(rules, [Test("raise", False, (rules.raise_more_when,) if rules.raise_more_when else ())])
    )
    classes = classes_of(policy.rows, allowed.seat, *_relabellings(rules, policy))
    members = classes.members
    choices = as_dealt(policy.choices[classes.shared[0]], members.relabelling, rules.exposed)
    possible = members.masks[:, None] & hand_masks(rules.exposed) == 0
    if rules.raise_more_when:
        barred = np.array([outcome.answers["raise", False] is None for outcome in allowed.outcomes])
        most = (choices * possible).max(axis=1) * barred[allowed.outcome_at[classes.shared[1], 0]]
        at = int(most.argmax())
        if most[at] > rules.raises[0]:
            require_legal(rules, ACTION_OF[int(most[at])], tuple(members.cards[at].tolist()))
    for group in rules.read:
        here = possible & (hand_masks(1) & group.mask != 0)
        split = np.where(here, choices, 0).max(axis=1) > np.where(here, choices, 255).min(axis=1)
        if split.any():
            raise RulesError(
                f"With {write_cards(members.cards[split.argmax()].tolist())}, the strategy tells apart cards that the "
                f"seat sees only as {quoted(group.name)}. Count whole groups of the read."
            )


def _relabellings(rules: Rules, policy: Policy) -> list[Labels]:
    """Under a read that tells suits apart, hands that share a row may still see different groups."""
    return [Labels(policy.rows.size, every_hand(policy.rows.size).relabelling)] if reads_suits(rules.read) else []


def chosen_raise(policy: Policy, cards: Cards, seen: Cards) -> int:
    return int(policy.choose(np.array([cards], np.uint8), np.array([seen], np.uint8))[0])
