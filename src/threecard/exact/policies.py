"""Any strategy as a `Policy`: best play, a chart, conditions or a function."""

from dataclasses import fields
from math import comb
from typing import Any

import numpy as np

from threecard.cards.deck import Cards, write_cards
from threecard.core.caching import shared_cache
from threecard.core.errors import LimitError, RulesError, ThreecardError, quoted
from threecard.core.frozen import FrozenMap
from threecard.core.progress import tracked
from threecard.exact.chart import best_chart, chart_text
from threecard.exact.decision import Decision, best_of, decision_for
from threecard.exact.fast.facing import columns_faced
from threecard.exact.symmetry import seat_classes
from threecard.game.condition import Classifier
from threecard.game.model import ACTION_OF, RAISE_OF, Game, reads_suits, seen_as
from threecard.game.outcome import CountSpec
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE, Wager
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import hand_tables, number_alike, number_rows
from threecard.lookup.labels import Labels, classes_of
from threecard.lookup.orbits import as_canonical, as_dealt, orbits
from threecard.lookup.policy import Policy
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import read_action, require_legal
from threecard.text.seat.strategy import CHART, Clause, Strategy, StrategyFunction, read_strategy

MOST_CALLS = 30_000_000  # of a strategy that is a function


def policy_for(rules: Rules, stakes: Stakes, strategy: Strategy) -> Policy:
    """`stakes` must have an Ante."""
    if strategy == CHART:
        strategy = read_strategy(rules, chart_text(best_chart(rules, stakes)))
    if strategy.function or strategy.clauses is not None:
        unpaid: dict[str, Any] = {one.name: getattr(rules, one.name) for one in fields(Game)}
        unpaid |= {"wagers": FrozenMap({ANTE: Wager(ANTE, "", "free", ())}), "fee_cents": 0}
        return _written_policy(
            Game(**unpaid), strategy
        )  # so that a change of pay or meter does not make it again
    return _best_policy(decision_for(rules, stakes)[0])


@shared_cache(16)
def _best_policy(decision: Decision) -> Policy:
    spots, raises = decision.spots, np.array(decision.raises, np.uint8)
    choices = np.empty((len(spots.classes), comb(52, spots.exposed)), np.uint8)
    for block in spots.blocks("Finding best play", len(choices)):
        choices[block] = raises.take(best_of(decision.values(block)))
    return Policy(spots.classes.labels, spots.exposed, choices)


@shared_cache(16)
def _written_policy(game: Game, strategy: Strategy) -> Policy:
    policy = (
        _called(game, strategy.function)
        if strategy.function
        else _from_clauses(game, strategy.clauses or ())
    )
    _require_possible(game, policy)
    return policy


def _from_clauses(game: Game, clauses: tuple[Clause, ...]) -> Policy:
    classifier = Classifier("(strategy)", tuple(clause.when for clause in clauses))
    spec = CountSpec.of(game, [classifier])
    grading, exposed = grading_for(spec), spec.exposed
    lines = (outcome.classify(classifier) for outcome in grading.outcomes)
    antes = np.array([0 if line is None else clauses[line].antes for line in lines], np.uint8)
    if spec.mentions - {"player", "up"}:  # every dealer card is exposed, so a view is a whole hand
        classes, grades = seat_classes(grading)
        choices = np.empty((len(classes), len(grading.up)), np.uint8)
        for at in tracked("Reading the strategy", range(len(classes))):
            columns = columns_faced(grading, classes.members.cards[at], grades[at])[0]
            choices[at] = np.append(antes[grading.outcome_at[grades[at]]], 0).take(columns)
        return Policy(
            classes.labels, exposed, as_canonical(choices, classes.members.relabelling, exposed)
        )
    by_grade = antes[
        grading.outcomes_in(
            np.arange(len(grading.column))[:, None], grading.up * grading.strides[2]
        )
    ]
    if grading.only_the_seats_suits_matter:
        return Policy(grading.seat, exposed, by_grade)
    grades, relabelling = grading.seat.by_hand(), orbits(grading.seat.size).every.relabelling
    rows, first = number_rows([grades, relabelling])
    return Policy(
        Labels(grading.seat.size, rows),
        exposed,
        as_canonical(by_grade[grades[first]], relabelling[first], exposed),
    )


def _called(game: Game, function: StrategyFunction) -> Policy:
    size, exposed = game.shape.seat_cards, game.exposed
    calls = comb(52, size) * (len(game.read) or comb(52 - size, exposed))
    if size > 3 or calls > MOST_CALLS:
        raise LimitError(
            f"A function would be called {calls:,} times under these rules. Write the strategy as conditions."
        )
    hands, views = (
        orbits(size).every,
        [seen_as(game.read, tuple(cards)) for cards in hand_tables(exposed).cards.tolist()],
    )
    choices = np.zeros((len(hands.masks), len(views)), np.uint8)
    for at in tracked("Asking the strategy", range(len(choices))):
        hand = game.ranking.evaluate(tuple(hands.cards[at].tolist()))
        possible = np.flatnonzero(hand_tables(exposed).masks & hands.masks[at] == 0).tolist()
        answers = {
            up: function(hand, up) for up in dict.fromkeys([views[view] for view in possible])
        }
        raises = {up: _raise_of(game, answer, hand.cards, up) for up, answer in answers.items()}
        choices[at, possible] = [raises[views[view]] for view in possible]
    choices = as_canonical(choices, hands.relabelling, exposed)
    rows, first = number_alike(choices)
    return Policy(Labels(size, rows), exposed, choices[first])


def _raise_of(game: Game, answer: object, cards: str, up: tuple[str, ...]) -> int:
    if (
        type(answer) is str
        and (antes := RAISE_OF.get(answer)) is not None
        and (not antes or antes in game.raises)
    ):
        return antes
    try:
        return RAISE_OF[read_action(game, answer)]
    except ThreecardError as error:
        against = f" against {' '.join(up)}" if up else ""
        raise RulesError(
            f"With {cards}{against}, the strategy answered {quoted(answer)}. {error}"
        ) from None


def _require_possible(game: Game, policy: Policy) -> None:
    """Refuse, with a hand that shows it, a raise that is not allowed or a look at what the seat cannot see."""
    if not (game.read or game.raise_more_when):
        return
    allowed = grading_for(CountSpec.of(game, [game.raise_classifier]))
    classes = classes_of(policy.rows, allowed.seat, *_relabellings(game, policy))
    members = classes.members
    choices = as_dealt(policy.choices[classes.shared[0]], members.relabelling, game.exposed)
    possible = members.masks[:, None] & hand_tables(game.exposed).masks == 0
    if game.raise_more_when:
        barred = np.array(
            [game.legal_actions(outcome) != game.actions for outcome in allowed.outcomes]
        )
        most = (choices * possible).max(axis=1) * barred[allowed.outcome_at[classes.shared[1], 0]]
        at = int(most.argmax())
        if most[at] > game.raises[0]:
            require_legal(game, ACTION_OF[int(most[at])], tuple(members.cards[at].tolist()))
    for group in game.read:
        here = possible & (hand_tables(1).masks & group.mask != 0)
        split = np.where(here, choices, 0).max(axis=1) > np.where(here, choices, 255).min(axis=1)
        if split.any():
            raise RulesError(
                f"With {write_cards(members.cards[split.argmax()].tolist())}, the strategy tells apart cards that the "
                f"seat sees only as {quoted(group.name)}. Count whole groups of the read."
            )


def _relabellings(game: Game, policy: Policy) -> list[Labels]:
    """Under a read that tells suits apart, hands that share a row may still see different groups."""
    return (
        [Labels(policy.rows.size, orbits(policy.rows.size).every.relabelling)]
        if reads_suits(game.read)
        else []
    )


def chosen_raise(policy: Policy, cards: Cards, seen: Cards) -> int:
    return int(policy.choose(np.array([cards], np.uint8), np.array([seen], np.uint8))[0])
