"""A strategy, however it was written. `exact.policies` turns each into the same kind of table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from typing import NamedTuple

from threecard.cards.deck import DECK, JACK, KING, card_mask, rank_of
from threecard.cards.points import Baccarat, Points
from threecard.cards.ranking import STRONGEST, Hand, Scorer
from threecard.game.condition import (
    ALWAYS,
    Condition,
    Count,
    Node,
    Number,
    Operation,
    Score,
    Within,
)
from threecard.game.model import Game

_FACES = card_mask(card for card in DECK if JACK <= rank_of(card) <= KING)

# It is given the hand and the exposed cards, and returns the Antes raised.
StrategyFunction = Callable[[Hand, tuple[str, ...]], int]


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


def all_of(*conditions: Condition) -> Condition:
    """Return the condition that all of these hold."""
    tests = [one for one in conditions if one != ALWAYS]
    if not tests:
        return ALWAYS
    text = " and ".join(f"({one.text})" if " or " in one.text else one.text for one in tests)
    return Condition(text, reduce(partial(Operation, "and"), [one.root for one in tests]))


def whole_points(ranking: Scorer, score: int) -> int:
    """Return a score without what breaks a tie between equal points."""
    if not isinstance(ranking, Points):
        return score
    # Baccarat's three faces rank as ten points, although they count as none.
    return ranking.strengths_of(Points.points_of(ranking, score))[0] // 2


def reaching(game: Game, score: int, name: str, *, rising: bool) -> Condition:
    """Return the condition that the seat's hand is that score or higher, or else that or lower."""
    sign = ">=" if rising else "<="
    ranking = game.ranking
    if not isinstance(ranking, Points):
        low, high = (2 * score, STRONGEST) if rising else (0, 2 * score + 1)
        return Condition(f"player {sign} '{name}'", Within("player", low, high))
    text = "player.score"
    node: Node = Score("player")
    if isinstance(ranking, Baccarat):
        text += " + 10 * (player == 'three faces')"
        three_faces = Operation("==", Count("player", _FACES), Number(3))
        node = Operation("+", node, Operation("*", Number(10), three_faces))
    points = Points.points_of(ranking, score)
    return Condition(f"{text} {sign} {points}", Operation(sign, node, Number(points)))
