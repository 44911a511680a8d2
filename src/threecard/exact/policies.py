"""Any strategy as a `Policy`: best play, a chart, conditions or a function."""

from dataclasses import replace
from functools import lru_cache
from math import comb

import numpy as np

from threecard.cards.deck import CARD_COUNT, Cards, Deck, write_cards
from threecard.core.errors import LimitError, RulesError, quoted
from threecard.core.progress import tracked
from threecard.exact.decision import Decision, best_of, decision_for
from threecard.exact.symmetry import seat_classes
from threecard.exact.thresholds import chart_clauses
from threecard.game.condition import Classifier
from threecard.game.model import ACTION_OF, Game, GameAtTable, seen_as
from threecard.game.outcome import CountSpec, require_legal
from threecard.game.settle import Stakes
from threecard.game.strategy import CHART, Clause, Strategy, StrategyFunction
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, hand_tables, hand_ways, number_alike, ways_beside
from threecard.lookup.labels import Labels, classes_of
from threecard.lookup.orbits import orbits_by_hand
from threecard.lookup.policy import Policy
from threecard.lookup.views import Views, views_for, views_seen

# A strategy that is a function is called this many times at most.
MOST_CALLS = 30_000_000


def policy_for(rules: GameAtTable, stakes: Stakes, strategy: Strategy) -> Policy:
    """Return a strategy as a table. The stakes must include an Ante."""
    if strategy == CHART:
        strategy = Strategy(CHART.name, chart_clauses(rules, stakes))
    # A written strategy depends on no pay, and so a change of pay does not ask it again.
    spec = CountSpec.of(rules, [])
    if strategy.function:
        policy = _from_function(spec, strategy.function)
    elif strategy.clauses is not None:
        policy = _from_clauses(spec, strategy.clauses)
    else:
        return best_policy(decision_for(rules, stakes)[0])
    if rules.raise_more_when:
        _require_legal_raises(rules, policy)
    return policy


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


@lru_cache(maxsize=8)
def _from_clauses(spec: CountSpec, clauses: tuple[Clause, ...]) -> Policy:
    classifier = Classifier("(strategy)", tuple(clause.when for clause in clauses))
    spec = replace(spec, classifiers=(classifier,))
    grading = grading_for(spec)
    lines = (outcome.classify(classifier) for outcome in grading.outcomes)
    antes = np.array([0 if line is None else clauses[line].antes for line in lines], np.uint8)
    views = views_for(spec)
    # Which cards are missing makes no difference to what is written, and would only add classes.
    classes, grades = seat_classes(grading, views, Deck.of(decks=max(spec.deck.copies)))
    if spec.mentions <= {"player", "up"}:
        every_grade = np.arange(grading.sizes.player)[:, None]
        by_grade = antes[grading.outcomes_in(every_grade, grading.up * grading.strides.up)]
        for grade, at in zip(*np.unique(grades, return_index=True), strict=True):
            _require_whole_groups(views, classes.cards[at], by_grade[grade])
        choices = by_grade[:, views.examples][grades, classes.relabelling]
    else:
        # All the dealer's cards are exposed, and the strategy sets them against the seat's.
        choices = np.empty((len(classes), views.count), np.uint8)
        for at in tracked("Reading the strategy", range(len(classes))):
            cells = grading.cells_against(classes.cards[at])[0]
            own = antes[grading.outcomes_in(grades[at], cells)]
            _require_whole_groups(views, classes.cards[at], own)
            choices[at] = own[views.examples[classes.relabelling[at]]]
    return Policy(classes.labels, views, choices)


def _require_whole_groups(views: Views, hand: Array, choices: Array) -> None:
    """Refuse a hand's choices, listed by exposed cards, if they split what a read shows alike."""
    if not views.read:
        return
    can_be_dealt = hand_ways(views.deck, views.exposed) > 0
    split = can_be_dealt & (choices != choices[views.examples[0, views.table[0]]])
    if split.any():
        cards = tuple(hand_tables(views.exposed).cards[split.argmax()].tolist())
        raise RulesError(
            f"With {write_cards(hand.tolist())}, the strategy tells apart cards that the seat sees "
            f"only as {quoted(', '.join(seen_as(views.read, cards)))}. "
            "Count whole groups of the read."
        )


@lru_cache(maxsize=8)
def _from_function(spec: CountSpec, function: StrategyFunction) -> Policy:
    size = spec.shape.seat_cards
    views = views_seen(spec.deck, spec.exposed, spec.read)
    sights = views.count if spec.read else comb(CARD_COUNT - size, spec.exposed)
    calls = comb(CARD_COUNT, size) * sights
    if size > 3 or calls > MOST_CALLS:
        raise LimitError(
            f"A function would be called {calls:,} times under these rules. "
            "Write the strategy as conditions."
        )
    hands = hand_tables(size).cards
    shown = [seen_as(spec.read, tuple(cards)) for cards in hand_tables(spec.exposed).cards.tolist()]
    choices = np.zeros((len(hands), views.count), np.uint8)
    for at in tracked("Asking the strategy", np.flatnonzero(hand_ways(spec.deck, size)).tolist()):
        hand = spec.ranking.evaluate(tuple(hands[at].tolist()))
        possible = np.flatnonzero(ways_beside(spec.deck, hands[at], spec.exposed))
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
