"""A condition as a tree, and its value for one deal. `lookup.grading` asks it of all deals."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from threecard.cards.deck import Cards
from threecard.core.frozen import hashed_once

BOARD_HANDS = ("board", "with_board")
HANDS = ("player", "dealer", "both", "up", *BOARD_HANDS)
AS_POKER = ("both", "with_board")  # ranked as their best five, in ordinary poker order
COMPARISONS = ("won", "tied", "lost")
FLAGS = (*COMPARISONS, "qualified", "folded")
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod},
    **{
        "==": operator.eq,
        "!=": operator.ne,
        "<": operator.lt,
        "<=": operator.le,
        ">": operator.gt,
        ">=": operator.ge,
    },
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
    words: str = field(
        default="", compare=False
    )  # where it stands for a hand's name, as in `Within`


Node = Number | Flag | Within | Count | Total | Not | Operation


class Facts(Protocol):
    """What a condition may ask of one deal."""

    def cards(self, hand: str) -> Cards: ...
    def strength(self, hand: str) -> int: ...
    def flag(self, name: str) -> bool: ...


@hashed_once
@dataclass(frozen=True)
class Condition:
    """What its text means depends on the ranking that it was read under, so `root` is compared too."""

    text: str
    root: Node = field(repr=False)
    words: str = field(default="", compare=False, repr=False)  # that fit after "when"

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The hands and the flags that it asks about."""
        return mentions(self.root)

    def holds(self, facts: Facts) -> bool:
        return bool(value_of(self.root, facts))


ALWAYS = Condition("True", Number(1), "anything else")


class Classifier(NamedTuple):
    """Which of these conditions is the first to hold? A name in brackets is no wager's."""

    name: str
    conditions: tuple[Condition, ...]
    folded: bool = False  # what the word `folded` is taken to be

    @property
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(condition.mentions for condition in self.conditions))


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
        return sum([(node.mask >> card) & 1 for card in facts.cards(node.hand)])
    if isinstance(node, Total):
        return sum([POINTS[card % 13] for card in facts.cards(node.hand)])
    return node.value
