"""A condition is a tree. Here it is asked of one deal, and `lookup` asks it of all deals."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from threecard.cards.deck import Cards, rank_of
from threecard.core.frozen import hashed_once

BOARD_HANDS = ("board", "with_board")
HANDS = ("player", "dealer", "both", "up", *BOARD_HANDS)
# These hands are ranked as their best five cards, in ordinary poker order.
AS_POKER = ("both", "with_board")
COMPARISONS = ("won", "tied", "lost")
FLAGS = (*COMPARISONS, "qualified", "folded")
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# What each rank adds to `HAND.total`, from the two to the ace.
POINTS = (*range(2, 14), 1)


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Flag:
    name: str


@dataclass(frozen=True)
class Within:
    """This holds when a hand's strength in poker order lies from `low` to `high`."""

    hand: str
    low: int
    high: int
    # Words that fit after "has", such as `a flush or better`.
    words: str = field(default="", compare=False)


@dataclass(frozen=True)
class Count:
    """This is the number of a hand's cards that are in the mask."""

    hand: str
    mask: int
    words: str = field(default="", compare=False)


@dataclass(frozen=True)
class Total:
    """This is the sum of a hand's ranks."""

    hand: str


@dataclass(frozen=True)
class Score:
    """This is a hand's points, as the rule `score` counts them."""

    hand: str


@dataclass(frozen=True)
class Not:
    operand: "Node"


@dataclass(frozen=True)
class Operation:
    # This is `and`, `or`, or one of OPERATORS.
    symbol: str
    left: "Node"
    right: "Node"
    # Where the operation spells out the name of a hand, these words fit after "has".
    words: str = field(default="", compare=False)


Leaf = Flag | Within | Count | Total | Score
Node = Leaf | Number | Not | Operation


class Facts(Protocol):
    """A condition may ask these things of one deal."""

    def cards(self, hand: str) -> Cards: ...
    def strength(self, hand: str) -> int: ...
    def points(self, hand: str) -> int: ...
    def flag(self, name: str) -> bool: ...


@hashed_once
@dataclass(frozen=True)
class Condition:
    """The same text means other things under other rankings, so the trees are compared too."""

    text: str
    root: Node = field(repr=False)
    # Words that fit after "when".
    words: str = field(default="", compare=False, repr=False)

    @cached_property
    def mentions(self) -> frozenset[str]:
        """These are the hands and the flags that the condition asks about."""
        return mentions(self.root)

    def holds(self, facts: Facts) -> bool:
        return bool(value_of(self.root, facts))


ALWAYS = Condition("True", Number(1), "anything else")


class Classifier(NamedTuple):
    """A classifier asks which of its conditions is the first to hold.

    It has the name of its wager, or else a name in brackets, which no wager can have.
    """

    name: str
    conditions: tuple[Condition, ...]
    # The value that the word `folded` is given.
    folded: bool = False

    @property
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(condition.mentions for condition in self.conditions))


def leaves(node: Node) -> Iterator[Leaf]:
    """Yield every part of the tree that looks at the deal."""
    if isinstance(node, Operation):
        yield from leaves(node.left)
        yield from leaves(node.right)
    elif isinstance(node, Not):
        yield from leaves(node.operand)
    elif not isinstance(node, Number):
        yield node


def conjuncts(node: Node) -> list[Node]:
    """Return the parts that `and` joins. The name of a hand stays one part."""
    if isinstance(node, Operation) and node.symbol == "and" and not node.words:
        return conjuncts(node.left) + conjuncts(node.right)
    return [node]


def mentions(node: Node) -> frozenset[str]:
    return frozenset(leaf.name if isinstance(leaf, Flag) else leaf.hand for leaf in leaves(node))


def value_of(node: Node, facts: Facts) -> int:
    if isinstance(node, Flag):
        return facts.flag(node.name)
    if isinstance(node, Within):
        return node.low <= facts.strength(node.hand) <= node.high
    if isinstance(node, Not):
        return not value_of(node.operand, facts)
    if isinstance(node, Operation):
        left = value_of(node.left, facts)
        if node.symbol == "and":
            return left and value_of(node.right, facts)
        if node.symbol == "or":
            return left or value_of(node.right, facts)
        return int(OPERATORS[node.symbol](left, value_of(node.right, facts)))
    if isinstance(node, Count):
        return sum(node.mask >> card & 1 for card in facts.cards(node.hand))
    if isinstance(node, Total):
        return sum(POINTS[rank_of(card)] for card in facts.cards(node.hand))
    if isinstance(node, Score):
        return facts.points(node.hand)
    return node.value
