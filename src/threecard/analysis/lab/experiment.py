"""Joins the two engines for a run: the exact one supplies a policy, and `settle` prices what the simulator counts."""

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
from threecard.game.wager import ANTE
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array
from threecard.lookup.policy import Policy, combined, raise_in
from threecard.sim.dealer import Dealer, Order
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import Strategy

MOST_THREADS = 1024
MOST_STRATEGIES = 4  # their actions share one byte


def choose_seed(seed: object) -> int:
    """`seed` checked, or a fresh one short enough to type again."""
    return (
        secrets.randbelow(10**9)
        if seed is None
        else read_count(seed, what="a seed", least=0, most=2**128)
    )


def choose_threads(threads: object) -> int:
    return (
        usable_cores()
        if threads is None
        else read_count(threads, what="threads", most=MOST_THREADS)
    )


class Experiment:
    """Some stakes, and the strategies that play the same deals with them."""

    def __init__(self, rules: Rules, stakes: Stakes, strategies: Sequence[Strategy]) -> None:
        if len(strategies) > MOST_STRATEGIES:
            raise LimitError(f"One run compares at most {MOST_STRATEGIES} strategies.")
        if len(strategies) > 1 and ANTE not in stakes:
            raise BetError(
                "Strategies differ only with an Ante. Add a stake such as ante=10 to compare them."
            )
        self.rules, self.stakes, self.strategies = rules, stakes, strategies

    @cached_property
    def dealer(self) -> Dealer:
        rules, stakes = self.rules, self.stakes
        policy = Policy.no_decision(rules.shape.seat_cards)
        if ANTE in stakes:
            policy = combined([policy_for(rules, stakes, strategy) for strategy in self.strategies])
        return Dealer(Order(grading_for(spec_for(rules, stakes)), policy))

    def actions(self, strategy: int = 0) -> list[str | None]:
        """[choice]: what one of the strategies does."""
        choices = range(self.dealer.shape[0])
        return [
            ACTION_OF[raise_in(choice, strategy)] if ANTE in self.stakes else None
            for choice in choices
        ]

    def tally(self, counts: Array, strategy: int = 0) -> Tally:
        return as_tally(counts, self.actions(strategy), self.dealer.order.grading.outcomes)

    def nets(self, strategy: int = 0) -> Array:
        """[choice, outcome]: the net in cents, as Python integers."""
        outcomes, actions = self.dealer.order.grading.outcomes, self.actions(strategy)
        by_action = {
            action: [net_cents(self.rules, self.stakes, action, outcome) for outcome in outcomes]
            for action in set(actions)
        }
        return np.array([by_action[action] for action in actions], object)
