"""Joins the two engines: the exact one supplies a policy, and `settle` prices what is dealt."""

import secrets
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from threecard.core.amounts import read_count
from threecard.core.errors import BetError, LimitError
from threecard.core.threads import usable_cores
from threecard.exact.decision import net_cents
from threecard.exact.policies import policy_for
from threecard.exact.pricing import as_tally
from threecard.game.model import ACTION_OF
from threecard.game.outcome import Tally, spec_for
from threecard.game.settle import Stakes
from threecard.game.strategy import Strategy
from threecard.game.wager import ANTE
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array
from threecard.lookup.policy import Policy, combined, raise_in
from threecard.sim.dealer import Dealer, Order
from threecard.text.rule_files.rules import Rules

MOST_THREADS = 1024
MOST_STRATEGIES = 4  # their actions share one byte


def choose_seed(seed: object) -> int:
    """Return `seed` checked or, for None, a fresh one that is short enough to type again."""
    if seed is None:
        return secrets.randbelow(10**9)
    return read_count(seed, what="a seed", least=0, most=2**128)


def choose_threads(threads: object) -> int:
    """Return `threads` checked or, for None, the number of cores."""
    if threads is None:
        return usable_cores()
    return read_count(threads, what="threads", most=MOST_THREADS)


class Experiment:
    """Holds some stakes, and the strategies that play the same deals with them.

    The methods take a strategy by its place in `strategies`.
    """

    def __init__(self, rules: Rules, stakes: Stakes, strategies: Sequence[Strategy]) -> None:
        if len(strategies) > MOST_STRATEGIES:
            raise LimitError(f"One run compares at most {MOST_STRATEGIES} strategies.")
        if len(strategies) > 1 and ANTE not in stakes:
            raise BetError(
                "Strategies differ only with an Ante. Add a stake such as ante=10 to compare them."
            )
        self.rules = rules
        self.stakes = stakes
        self.strategies = strategies

    @cached_property
    def dealer(self) -> Dealer:
        if ANTE in self.stakes:
            policy = combined([policy_for(self.rules, self.stakes, one) for one in self.strategies])
        else:
            policy = Policy.no_decision(self.rules.shape.seat_cards)
        return Dealer(Order(grading_for(spec_for(self.rules, self.stakes)), policy))

    def actions(self, strategy: int = 0) -> list[str | None]:
        """Return what a strategy does under each of the dealer's choices."""
        if ANTE not in self.stakes:
            return [None]
        return [ACTION_OF[raise_in(choice, strategy)] for choice in range(self.dealer.shape[0])]

    def tally(self, counts: Array) -> Tally:
        """Return the dealer's counts by outcome and by the first strategy's action."""
        return as_tally(counts, self.actions(), self.dealer.order.grading.outcomes)

    def nets(self, strategy: int = 0) -> Array:
        """Return a strategy's net in cents by [choice, outcome], as Python integers."""
        outcomes = self.dealer.order.grading.outcomes
        actions = self.actions(strategy)
        by_action = {
            action: [net_cents(self.rules, self.stakes, action, outcome) for outcome in outcomes]
            for action in set(actions)
        }
        return np.array([by_action[action] for action in actions], object)
