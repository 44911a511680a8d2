"""A strategy, however it was written. `exact.policies` turns each into the same kind of table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from threecard.cards.ranking import Hand
from threecard.game.condition import Condition

# It is given the hand and the exposed cards, and returns an action.
StrategyFunction = Callable[[Hand, tuple[str, ...]], str]


class Clause(NamedTuple):
    """Raise `antes` Antes if the condition holds. Raising none is a fold."""

    antes: int
    when: Condition


@dataclass(frozen=True)
class Strategy:
    """Clauses, a function, or with neither a strategy that the engine derives from the rules.

    The clauses are tried in order, and the seat folds if none holds.
    """

    name: str
    clauses: tuple[Clause, ...] | None = None
    function: StrategyFunction | None = None


OPTIMAL = Strategy("optimal")
CHART = Strategy("chart")
