"""Any strategy as a `Policy`: best play, a chart, conditions or a function."""

from dataclasses import fields
from functools import lru_cache
from math import comb
from typing import Any

import numpy as np

from threecard.cards.deck import CARD_COUNT, Cards, write_cards
from threecard.core.errors import LimitError, RulesError, quoted
from threecard.core.frozen import FrozenMap
from threecard.core.progress import tracked
from threecard.exact.decision import Decision, best_of, decision_for
from threecard.exact.symmetry import seat_classes
from threecard.exact.thresholds import chart_clauses
from threecard.game.condition import Classifier
from threecard.game.model import ACTION_OF, Game, GameAtTable, seen_as
from threecard.game.outcome import CountSpec, require_legal
from threecard.game.settle import Stakes
from threecard.game.strategy import CHART, Clause, Strategy, StrategyFunction
from threecard.game.wager import ANTE, Wager
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, hand_tables, hand_ways, number_alike, ways_beside
from threecard.lookup.labels import Labels, classes_of
from threecard.lookup.orbits import orbits_by_hand
from threecard.lookup.policy import Policy
from threecard.lookup.views import Views, views_for, views_seen

# A strategy that is a function is called so many times at most.
MOST_CALLS = 30_000_000


def policy_for(rules: GameAtTable, stakes: Stakes, strategy: Strategy) -> Policy:
    """Return a strategy as a table. The stakes must include an Ante."""
    if strategy == CHART:
        strategy = Strategy(CHART.name, chart_clauses(rules, stakes))  # type: ignore[arg-type, unused-ignore]  # TRANSITION
    if strategy.function or strategy.clauses is not None:
        return _written_policy(_without_pays(rules), strategy)
    return best_policy(decision_for(rules, stakes)[0])


@lru_cache(maxsize=8)
def best_policy(decision: Decision) -> Policy:
    spots = decision.spots
    raises = np.array(decision.raises, np.uint8)
    choices = np.empty((len(spots.classes), spots.views.count), np.uint8)
    for block in spots.blocks("Finding best play", len(choices)):
        choices[block] = raises.take(best_of(decision.values(block)))
    return Policy(spots.classes.labels, spots.views, choices)


def chosen_raise(policy: Policy, cards: Cards, seen: Cards) -> int:
    return int(policy.choose(np.array([cards], np.uint8), np.array([seen], np.uint8))[0])


def _without_pays(rules: GameAtTable) -> Game:
    """Return what a written strategy depends on, so that a change of pay does not ask it again."""
    values: dict[str, Any] = {one.name: getattr(rules, one.name) for one in fields(Game)}
    values["wagers"] = FrozenMap({ANTE: Wager(ANTE, "", "free", ())})
    values["fee_cents"] = 0
    return Game(**values)


@lru_cache(maxsize=8)
def _written_policy(game: Game, strategy: Strategy) -> Policy:
    if strategy.function:
        policy = _from_function(game, strategy.function)
    else:
        policy = _from_clauses(game, strategy.clauses or ())
    if game.raise_more_when:
        _require_legal_raises(game, policy)
    return policy


def _from_clauses(game: Game, clauses: tuple[Clause, ...]) -> Policy:
    classifier = Classifier("(strategy)", tuple(clause.when for clause in clauses))
    spec = CountSpec.of(game, [classifier])
    grading = grading_for(spec)
    lines = (outcome.classify(classifier) for outcome in grading.outcomes)
    antes = np.array([0 if line is None else clauses[line].antes for line in lines], np.uint8)
    by_cell: Array = antes[grading.outcome_of_cell]
    views = views_for(spec)
    classes, grades = seat_classes(grading, views)
    # A strategy can ask about the dealer's whole hand only if all of it is exposed.
    sees_dealer = not spec.mentions <= {"player", "up"}

    def choices_against(at: int) -> Array:
        """Return one class's choice against every hand of exposed cards."""
        cells = grading.cells_against(classes.cards[at])[0] if sees_dealer else up_cells
        return np.asarray(by_cell[grades[at] * grading.strides.player + cells])

    up_cells = grading.up * grading.strides.up
    if game.read:
        examples = range(len(classes)) if sees_dealer else np.unique(grades, return_index=True)[1]
        for at in examples:
            _require_whole_groups(views, classes.cards[at], choices_against(at))
    choices = np.empty((len(classes), views.count), np.uint8)
    if sees_dealer:
        for at in tracked("Reading the strategy", range(len(classes))):
            choices[at] = choices_against(at)[views.examples[classes.relabelling[at]]]
    else:
        by_grade = by_cell.reshape(grading.sizes.player, -1)[:, up_cells]
        choices = by_grade[:, views.examples][grades, classes.relabelling]
    return Policy(classes.labels, views, choices)


def _require_whole_groups(views: Views, hand: Array, choices: Array) -> None:
    """Refuse a hand's choices, listed by exposed cards, if they split what a read shows alike."""
    view = views.table[0]
    split = (choices != choices[views.examples[0, view]]) & (
        hand_ways(views.deck, views.exposed) > 0
    )
    if split.any():
        cards = tuple(hand_tables(views.exposed).cards[split.argmax()].tolist())
        raise RulesError(
            f"With {write_cards(hand.tolist())}, the strategy tells apart cards that the seat sees "
            f"only as {quoted(', '.join(seen_as(views.read, cards)))}. "
            "Count whole groups of the read."
        )


def _from_function(game: Game, function: StrategyFunction) -> Policy:
    size = game.shape.seat_cards
    views = views_seen(game.deck, game.exposed, game.read)
    sights = views.count if game.read else comb(CARD_COUNT - size, game.exposed)
    calls = comb(CARD_COUNT, size) * sights
    if size > 3 or calls > MOST_CALLS:
        raise LimitError(
            f"A function would be called {calls:,} times under these rules. "
            "Write the strategy as conditions."
        )
    hands = hand_tables(size).cards
    shown = [seen_as(game.read, tuple(cards)) for cards in hand_tables(game.exposed).cards.tolist()]
    choices = np.zeros((len(hands), views.count), np.uint8)
    for at in tracked("Asking the strategy", np.flatnonzero(hand_ways(game.deck, size)).tolist()):
        hand = game.ranking.evaluate(tuple(hands[at].tolist()))
        possible = np.flatnonzero(ways_beside(game.deck, hands[at], game.exposed))
        own_views = views.table[orbits_by_hand(size)[1][at], possible]
        examples = dict(zip(own_views.tolist(), possible.tolist(), strict=True))
        choices[at, list(examples)] = [function(hand, shown[up]) for up in examples.values()]
    rows, first = number_alike(choices)
    return Policy(Labels(size, rows), views, choices[first])


def _require_legal_raises(game: Game, policy: Policy) -> None:
    """Refuse a policy that makes a larger raise with a hand that may not, and name the hand."""
    allowed = grading_for(CountSpec.of(game, [game.raise_classifier]))
    classes = classes_of(game.deck, policy.rows, allowed.seat)
    rows, grades = classes.shared
    barred = np.array([game.legal_actions(one) != game.actions for one in allowed.outcomes])
    most = np.where(barred[allowed.outcome_at[grades, 0]], policy.choices.max(axis=1)[rows], 0)
    at = most.argmax()
    if most[at] > game.raises[0]:
        require_legal(game, ACTION_OF[int(most[at])], tuple(classes.cards[at].tolist()))
