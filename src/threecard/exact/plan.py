"""A plan is a strategy worked out for every spot, and the deals that follow from it."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from threecard.core.distribution import Distribution
from threecard.exact import three_cards
from threecard.exact.counting import grade_counts, spots_for
from threecard.exact.spots import Spots
from threecard.lookup.cells import as_tally, outcome_grid
from threecard.lookup.hands import Array
from threecard.lookup.levels import level_of
from threecard.lookup.playbook import Playbook
from threecard.rules.games import ANTE, Fact, Game
from threecard.rules.model import ACTIONS, FOLD, Rules
from threecard.rules.outcome import Outcome, Tally, shared_facts
from threecard.rules.settle import net_cents, price
from threecard.rules.stakes import Stakes
from threecard.rules.strategy import OPTIMAL, Strategy

Gains = tuple[tuple[tuple[int, ...], ...], ...]  # [grade][column][action]: cents better than folding


@dataclass(frozen=True, eq=False)
class Plan:
    spots: Spots
    raised: Array  # [kind]: Antes raised, which is the index of the action

    @property
    def playbook(self) -> Playbook:
        return Playbook(self.spots.classes, self.spots.exposed, self.raised[self.spots.kind_of])

    @cached_property
    def tally(self) -> Tally:
        spots = self.spots
        counts = np.zeros((len(ACTIONS), len(spots.game.grader.grades), spots.counts.shape[1]), np.int64)
        for grade, rows in spots.blocks:
            for action in np.flatnonzero(np.bincount(self.raised[rows])):
                weights = np.where(self.raised[rows] == action, spots.weight[rows], np.int64(0))
                counts[action, grade] += weights @ spots.counts[rows]
        return as_tally(spots.game, spots.facts, ACTIONS, counts)


def deciding_stakes(rules: Rules, stakes: Stakes) -> Stakes:
    """The stakes whose result a decision can change."""
    return Stakes((bet, cents) for bet, cents in stakes.items() if bet == ANTE or bet in rules.fold_forfeits)


def deciding_spots(rules: Rules, stakes: Stakes) -> Spots:
    return spots_for(rules, shared_facts(rules.game, deciding_stakes(rules, stakes)))


def gains_over_folding(rules: Rules, stakes: Stakes, spots: Spots) -> Gains:
    deciding, actions = deciding_stakes(rules, stakes), rules.actions

    def gains(outcome: Outcome) -> tuple[int, ...]:
        folding = net_cents(rules, deciding, FOLD, outcome)
        return (0, *(net_cents(rules, deciding, action, outcome) - folding for action in actions[1:]))

    return tuple(tuple(map(gains, row)) for row in outcome_grid(rules.game, spots.facts))


def action_values(spots: Spots, gains: Gains, grade: int, kinds: slice | Array) -> Array:
    """[kind, action]: the gain summed over the dealer's hands, for kinds of one grade. Never overflows."""
    counts = spots.counts[kinds]
    most = max(abs(gain) for row in gains[grade] for gain in row) * int(counts.max(initial=1)) * counts.shape[1]
    values: Array = counts @ np.array(gains[grade], np.int64 if most < 2**63 else object)
    return values


def plan_for(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL, *, spots: Spots | None = None) -> Plan:
    """`stakes` must have an Ante."""
    spots = spots or deciding_spots(rules, stakes)
    if strategy.steps is not None:
        return _stepped_plan(spots, strategy.steps)
    gains = gains_over_folding(rules, stakes, spots)
    unit = math.gcd(*(gain for grade in gains for column in grade for gain in column)) or 1
    scaled = tuple(tuple(tuple(gain // unit for gain in column) for column in grade) for grade in gains)
    return _best_plan(spots, scaled, (0, *rules.raises))


@lru_cache(maxsize=16)
def _best_plan(spots: Spots, gains: Gains, sizes: tuple[int, ...]) -> Plan:
    raises = np.array(sizes, np.uint8)
    # `argmax` takes the first of equal values, which is the action that stakes less.
    best = (action_values(spots, gains, grade, rows).argmax(axis=1) for grade, rows in spots.blocks)
    return Plan(spots, np.concatenate([raises[actions] for actions in best]))


@lru_cache(maxsize=16)
def _stepped_plan(spots: Spots, steps: tuple[tuple[int, int], ...]) -> Plan:
    raised = np.zeros(len(spots.level), np.uint8)
    for score, size in reversed(steps):
        raised[spots.level >= level_of(spots.game.ranking, score)] = size
    return Plan(spots, raised)


def count_round(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Tally:
    """Every deal by action and outcome, told apart no more finely than `stakes` need."""
    game = rules.game
    facts = shared_facts(game, stakes)
    if ANTE not in stakes:
        fact, *others = {game.bets[bet].pays_on for bet in stakes}
        if not others:
            return {(None, Outcome(**{fact: grade})): n for grade, n in grade_counts(game, fact).items() if n}
        folding = _stepped_plan(spots_for(rules, facts, exposed=0), ())
        return {(None, outcome): count for (_, outcome), count in folding.tally.items()}
    if not rules.exposed:
        return plan_for(rules, stakes, strategy, spots=spots_for(rules, facts)).tally
    # The classes must keep colours apart if any stake pays on them, even one that the decision cannot change.
    plan = plan_for(rules, stakes, strategy, spots=spots_for(rules, facts - {"six_card"}))
    return plan.tally if "six_card" not in facts else _walked_tally(game, rules.qualifying_score, facts, plan)


@lru_cache(maxsize=16)
def _walked_tally(game: Game, qualifying_score: int, facts: frozenset[Fact], plan: Plan) -> Tally:
    return as_tally(game, facts, ACTIONS, three_cards.count_deals(game, qualifying_score, facts, plan.playbook))


def round_distribution(rules: Rules, stakes: Stakes, strategy: Strategy = OPTIMAL) -> Distribution:
    """The net of all the stakes together."""
    return price(rules, stakes, count_round(rules, stakes, strategy))
