"""Conditions over arrays. A fact is a part of a condition that looks at one set of cards only."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import is_suit_blind
from threecard.cards.ranking import STRONGEST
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
    Total,
    Within,
    leaves,
    mentions,
)
from threecard.lookup.hands import Array

_ADDED = {"both": "dealer", "with_board": "board"}  # to the seat's cards
_POINTS = np.tile(POINTS, 4)  # [card]


class Cardsets(NamedTuple):
    cards: Array
    masks: Array
    strengths: Callable[[], Array]  # worked out only if a fact asks

    @classmethod
    def known_by(cls, strengths: Array) -> "Cardsets":
        """Hands that can be ranked, but whose cards are not told."""
        return cls(
            np.zeros((len(strengths), 0), np.uint8),
            np.zeros(len(strengths), np.int64),
            lambda: strengths,
        )


def separated(node: Node, qualifying: tuple[int, int], *, folded: bool) -> Node:
    """The same condition, with nothing left that mixes two sets of cards but a comparison or a five-card rank."""
    match node:
        case Flag("folded"):
            return Number(int(folded))
        case Flag("qualified"):
            return Number(1) if qualifying == (0, STRONGEST) else Within("dealer", *qualifying)
        case Count(hand, mask) if hand in _ADDED:
            return Operation("+", Count("player", mask), Count(_ADDED[hand], mask))
        case Total(hand) if hand in _ADDED:
            return Operation("+", Total("player"), Total(_ADDED[hand]))
        case Not(operand):
            return Not(separated(operand, qualifying, folded=folded))
        case Operation(symbol, left, right):
            left, right = (separated(side, qualifying, folded=folded) for side in (left, right))
            return Operation(symbol, left, right)
    return node


def facts_in(node: Node) -> Iterator[tuple[str, Node]]:
    """The largest parts that look at one hand, each with that hand's name."""
    asked = mentions(node)
    if len(asked) == 1 and asked <= set(HANDS):
        yield next(iter(asked)), node
    elif isinstance(node, Not):
        yield from facts_in(node.operand)
    elif isinstance(node, Operation):
        yield from facts_in(node.left)
        yield from facts_in(node.right)


def are_suit_blind(facts: Iterable[Node]) -> bool:
    """Whether renaming the suits could change none of them."""
    for leaf in (leaf for fact in facts for leaf in leaves(fact)):
        if isinstance(leaf, Count) and not is_suit_blind(leaf.mask):
            return False
        if isinstance(leaf, Within) and (
            leaf.low % 2 or (leaf.high % 2 == 0 and leaf.high < STRONGEST)
        ):
            return False  # it parts the spade royal from its equals
    return True


def of_hands(fact: Node, hands: Cardsets) -> Array:
    """A fact's value for each of some hands."""

    def leaf_value(node: Node) -> Array | None:
        if isinstance(node, Within):
            return (hands.strengths() >= node.low) & (hands.strengths() <= node.high)
        if isinstance(node, Count):
            return np.asarray(np.bitwise_count(hands.masks & node.mask))
        return np.asarray(_POINTS[hands.cards].sum(axis=-1)) if isinstance(node, Total) else None

    return evaluate(fact, leaf_value)


def evaluate(node: Node, known: Callable[[Node], Array | None]) -> Array:
    """As in Python, element by element. `known` gives the value of a part, or None to have it worked out."""
    if (value := known(node)) is not None:
        return value
    if isinstance(node, Number):
        return np.array(node.value, np.int64)
    if isinstance(node, Not):
        return np.asarray(np.logical_not(evaluate(node.operand, known)))
    assert isinstance(node, Operation)
    left, right = evaluate(node.left, known), evaluate(node.right, known)
    if node.symbol in ("and", "or"):
        if left.dtype == right.dtype == bool:
            return np.asarray(left & right if node.symbol == "and" else left | right)
        return np.where(left, right, left) if node.symbol == "and" else np.where(left, left, right)
    return np.asarray(OPERATORS[node.symbol](left.astype(np.int64), right.astype(np.int64)))
