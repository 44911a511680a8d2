"""Conditions over arrays. A fact is a part of a condition that looks at one hand only."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from threecard.cards.deck import SUIT_COUNT, is_suit_blind
from threecard.game.condition import (
    HANDS,
    OPERATORS,
    POINTS,
    Count,
    Flag,
    Node,
    Not,
    Number,
    Operation,
    Score,
    Total,
    Within,
    leaves,
    mentions,
)
from threecard.game.outcome import CountSpec
from threecard.lookup.hands import CARD_MASKS, Array
from threecard.lookup.levels import levels_of

# Each of these hands is the seat's cards, and those of the hand that it names.
_ADDED = {"both": "dealer", "with_board": "board"}


def separated(node: Node, *, folded: bool) -> Node:
    """Return the same condition with `folded` decided, and each count or total of one hand."""
    match node:
        case Flag("folded"):
            return Number(int(folded))
        case Count(hand, mask) if hand in _ADDED:
            return Operation("+", Count("player", mask), Count(_ADDED[hand], mask))
        case Total(hand) if hand in _ADDED:
            return Operation("+", Total("player"), Total(_ADDED[hand]))
        case Not(operand):
            return Not(separated(operand, folded=folded))
        case Operation(symbol, left, right):
            return Operation(
                symbol, separated(left, folded=folded), separated(right, folded=folded)
            )
    return node


def facts_in(node: Node) -> Iterator[tuple[str, Node]]:
    """Yield the largest parts that look at one hand, each after that hand's name."""
    asked = {"dealer" if name == "qualified" else name for name in mentions(node)}
    if len(asked) == 1 and asked <= set(HANDS):
        yield asked.pop(), node
    elif isinstance(node, Not):
        yield from facts_in(node.operand)
    elif isinstance(node, Operation):
        yield from facts_in(node.left)
        yield from facts_in(node.right)


def may_name_suits(facts: Iterable[Node]) -> bool:
    """Return whether renaming the suits of five cards might change any of the facts.

    A kind of leaf that is not listed here is taken to look at suits, which is slower but safe.
    """

    def is_blind(leaf: Node) -> bool:
        if isinstance(leaf, Count):
            return is_suit_blind(leaf.mask)
        return isinstance(leaf, Within | Total | Score)

    return not all(is_blind(leaf) for fact in facts for leaf in leaves(fact))


class Hands:
    """These are some hands to ask facts of: rows of cards, or else only their strengths."""

    def __init__(self, spec: CountSpec, rows: Array) -> None:
        self._spec = spec
        self.rows = rows
        self._strengths = cache(
            lambda scorer: levels_of(scorer).strengths_of(rows) if rows.ndim > 1 else rows
        )

    def values(self, fact: Node) -> Array:
        return evaluate(fact, self._leaf_values)

    def _leaf_values(self, node: Node) -> Any:
        spec = self._spec
        match node:
            case Flag("qualified"):
                return _between(self._strengths(spec.ranking), *spec.qualifying)
            case Within(_, low, high):
                return _between(self._strengths(spec.poker), low, high)
            case Score() if spec.score:
                levels = levels_of(spec.score)
                return np.vectorize(spec.score.points_of)(levels.scores)[levels.of(self.rows)]
            case Count(_, mask):
                return np.count_nonzero((CARD_MASKS & mask != 0)[self.rows], axis=1)
            case Total():
                return np.tile(POINTS, SUIT_COUNT)[self.rows].sum(axis=1)
        return None


def _between(values: Array, low: int, high: int) -> Array:
    return (low <= values) & (values <= high)


def evaluate(node: Node, known: Callable[[Node], Array | None]) -> Array:
    """Evaluate a condition element by element, as Python would.

    `known` gives the value of a part, or None to have it worked out from its own parts.
    """
    value = known(node)
    if value is not None:
        return value
    if isinstance(node, Number):
        return np.array(node.value, np.int64)
    if isinstance(node, Not):
        return np.asarray(np.logical_not(evaluate(node.operand, known)))
    assert isinstance(node, Operation)
    left = evaluate(node.left, known)
    right = evaluate(node.right, known)
    if node.symbol == "and":
        return np.where(left, right, left)
    if node.symbol == "or":
        return np.where(left, left, right)
    return np.asarray(OPERATORS[node.symbol](left.astype(np.int64), right.astype(np.int64)))
