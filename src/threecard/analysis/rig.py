"""Joins the two engines for a run: the exact one supplies a strategy, and `settle` prices what the simulator counts."""

import secrets
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from threecard.core.amounts import read_count
from threecard.core.errors import BetError, LimitError
from threecard.exact.plan import deciding_spots, plan_for
from threecard.lookup.cells import as_tally, outcome_grid
from threecard.lookup.classes import hand_classes
from threecard.lookup.hands import Array
from threecard.lookup.playbook import Playbook
from threecard.rules.games import ANTE
from threecard.rules.model import ACTIONS, Rules
from threecard.rules.outcome import Tally, shared_facts
from threecard.rules.settle import net_cents
from threecard.rules.stakes import Stakes
from threecard.rules.strategy import Strategy

if TYPE_CHECKING:
    from threecard.sim.dealer import Dealer, Order

MOST_STRATEGIES = 4  # their actions share one byte


def choose_seed(seed: object) -> int:
    """`seed` checked, or a fresh one short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else read_count(seed, what="a seed", least=0, most=2**128)


class Rig:
    """The dealer's choice for a spot holds each strategy's action in two bits, so all play the same deals."""

    def __init__(self, rules: Rules, stakes: Stakes, strategies: Sequence[Strategy]) -> None:
        if len(strategies) > MOST_STRATEGIES:
            raise LimitError(f"One run compares at most {MOST_STRATEGIES} strategies.")
        if len(strategies) > 1 and ANTE not in stakes:
            raise BetError("Strategies differ only with an Ante. Add a stake such as ante=10 to compare them.")
        self.rules, self.stakes, self.strategies = rules, stakes, strategies
        self.facts = shared_facts(rules.game, stakes)
        self.choice_count = len(ACTIONS) ** len(strategies)

    @cached_property
    def order(self) -> "Order":
        from threecard.sim.dealer import Order

        rules = self.rules
        if ANTE in self.stakes:
            spots = deciding_spots(rules, self.stakes)
            plans = (plan_for(rules, self.stakes, strategy, spots=spots) for strategy in self.strategies)
            choices = np.bitwise_or.reduce([plan.raised << 2 * at for at, plan in enumerate(plans)])
            playbook = Playbook(spots.classes, spots.exposed, choices[spots.kind_of])
        else:
            classes = hand_classes(rules.game, keep_colour=False)
            playbook = Playbook(classes, 0, np.zeros((len(classes.size), 1), np.uint8))
        return Order(rules.game, rules.qualifying_score, self.facts, playbook, self.choice_count)

    @cached_property
    def dealer(self) -> "Dealer":
        from threecard.sim.dealer import Dealer  # loads Numba

        return Dealer(self.order)

    def actions(self, strategy: int = 0) -> list[str | None]:
        """[choice]: what one of the strategies does."""
        return [
            ACTIONS[choice >> 2 * strategy & 3] if ANTE in self.stakes else None for choice in range(self.choice_count)
        ]

    def tally(self, counts: Array, strategy: int = 0) -> Tally:
        return as_tally(self.rules.game, self.facts, self.actions(strategy), counts)

    def nets(self, strategy: int = 0) -> Array:
        """[choice, grade, column]: the net in cents, as Python integers."""
        grid, actions = outcome_grid(self.rules.game, self.facts), self.actions(strategy)
        by_action = {
            action: [[net_cents(self.rules, self.stakes, action, outcome) for outcome in row] for row in grid]
            for action in set(actions)
        }
        return np.array([by_action[action] for action in actions], object)
