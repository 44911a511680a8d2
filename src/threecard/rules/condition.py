"""A condition as a tree, and its value for one deal. `lookup.grading` asks it of all deals."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from threecard.core.cards import Cards

HANDS = ("player", "dealer", "both", "up")
COMPARISONS = ("won", "tied", "lost")
FLAGS = (*COMPARISONS, "qualified", "folded")
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod},
    **{"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
POINTS = (*range(2, 14), 1)  # [rank]: what it adds to a total


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Flag:
    name: str


@dataclass(frozen=True)
class Within:
    """A hand's strength lies from `low` to `high`."""

    hand: str
    low: int
    high: int
    words: str = field(default="", compare=False)  # what fits after "has": `a flush or better`


@dataclass(frozen=True)
class Count:
    hand: str
    mask: int
    words: str = field(default="", compare=False)


@dataclass(frozen=True)
class Total:
    hand: str


@dataclass(frozen=True)
class Not:
    operand: "Node"


@dataclass(frozen=True)
class Operation:
    symbol: str  # `and`, `or`, or one of OPERATORS
    left: "Node"
    right: "Node"


Node = Number | Flag | Within | Count | Total | Not | Operation


class Facts(Protocol):
    """What a condition may ask of one deal."""

    def cards(self, hand: str) -> Cards: ...
    def strength(self, hand: str) -> int: ...
    def flag(self, name: str) -> bool: ...


@dataclass(frozen=True)
class Condition:
    """Equal to another with the same text, which means the same under the same ranking."""

    text: str
    root: Node = field(compare=False, repr=False)

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The hands and the flags that it asks about."""
        return mentions(self.root)

    def holds(self, facts: Facts) -> bool:
        return bool(_value(self.root, facts))


def leaves(node: Node) -> Iterator[Flag | Within | Count | Total]:
    if isinstance(node, Operation):
        yield from leaves(node.left)
        yield from leaves(node.right)
    elif isinstance(node, Not):
        yield from leaves(node.operand)
    elif not isinstance(node, Number):
        yield node


def mentions(node: Node) -> frozenset[str]:
    return frozenset(leaf.name if isinstance(leaf, Flag) else leaf.hand for leaf in leaves(node))


def _value(node: Node, facts: Facts) -> int:
    if isinstance(node, Flag):
        return facts.flag(node.name)
    if isinstance(node, Within):
        return node.low <= facts.strength(node.hand) <= node.high
    if isinstance(node, Not):
        return not _value(node.operand, facts)
    if isinstance(node, Operation):
        left = _value(node.left, facts)
        if node.symbol == "and":
            return left and _value(node.right, facts)
        if node.symbol == "or":
            return left or _value(node.right, facts)
        return int(OPERATORS[node.symbol](left, _value(node.right, facts)))
    if isinstance(node, Count):
        return sum([(node.mask >> card) & 1 for card in facts.cards(node.hand)])
    if isinstance(node, Total):
        return sum([POINTS[card % 13] for card in facts.cards(node.hand)])
    return node.value
