"""Conditions in English, made from their trees, so that no prose has to repeat a rule."""

from collections.abc import Mapping
from dataclasses import replace

from threecard.game.condition import (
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
)

# In these two, the first words are for when a thing holds, and the second for when it does not.
_FLAGS = {
    "won": ("your hand wins", "your hand does not win"),
    "tied": ("the hands tie", "the hands do not tie"),
    "lost": ("your hand loses", "your hand does not lose"),
    "qualified": ("the dealer qualifies", "the dealer does not qualify"),
    "folded": ("you fold", "you do not fold"),
}
HOLDERS = {
    "player": ("you have", "you do not have"),
    "dealer": ("the dealer has", "the dealer does not have"),
    "both": ("the two hands together make", "the two hands together do not make"),
    "with_board": ("your cards and the board make", "your cards and the board do not make"),
}
_CARDS_OF = {
    "player": "your cards",
    "dealer": "the dealer's cards",
    "both": "the six cards",
    "up": "the exposed cards",
    "board": "the board's cards",
    "with_board": "your cards with the board's",
}
_BOUNDS = {
    "==": "",
    "!=": "not ",
    "<": "less than ",
    "<=": "at most ",
    ">": "more than ",
    ">=": "at least ",
}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "%": "modulo", "and": "and", "or": "or"}
# How tightly each operation binds. One that is inside a tighter one needs brackets.
_BINDING = {"or": 1, "and": 2, "+": 4, "-": 4, "*": 5, "%": 5}


def condition_words(node: Node, *, negated: bool = False, binding: int = 0) -> str:
    """Return words that fit after "when". `binding` is that of the operation around the node.

    >>> condition_words(Not(Operation("and", Flag("qualified"), Flag("lost"))))
    'the dealer does not qualify or your hand does not lose'
    """
    match node:
        case Not(operand):
            return condition_words(operand, negated=not negated, binding=binding)
        case Flag(name):
            return _FLAGS[name][negated]
        case Number(value):
            return "never" if bool(value) == negated else "anything else"
        case Within(words=words) | Operation(words=words) if words:
            hand = next(leaf.hand for leaf in leaves(node) if not isinstance(leaf, Flag))
            return f"{HOLDERS[hand][negated]} {words}"
        case Operation("and" | "or"):
            return _joined(node, binding, negated=negated)
        case Operation(symbol) if symbol in _BOUNDS:
            return _comparison(node, negated=negated)
    return _comparison(Operation("!=", node, Number(0)), negated=negated)


def _joined(node: Operation, binding: int, *, negated: bool) -> str:
    # By De Morgan's laws, a negation moves inside and swaps `and` with `or`.
    word = "or" if (node.symbol == "or") != negated else "and"
    left = condition_words(node.left, negated=negated, binding=_BINDING[word])
    right = condition_words(node.right, negated=negated, binding=_BINDING[word])
    comma = "," if word == "or" and " and " in left + right else ""
    words = f"{left}{comma} {word} {right}"
    return f"({words})" if _BINDING[word] < binding else words


def _comparison(node: Operation, *, negated: bool) -> str:
    if isinstance(node.left, Number) and not isinstance(node.right, Number):
        # `1 <= x` is said as `x >= 1`.
        node = Operation(_MIRRORED.get(node.symbol, node.symbol), node.right, node.left)
    symbol = _OPPOSITES[node.symbol] if negated else node.symbol
    if isinstance(node.left, Count) and isinstance(node.right, Number) and symbol != "!=":
        if symbol == ">":
            return count_words(node.left, node.right.value + 1, "at least ")
        return count_words(node.left, node.right.value, _BOUNDS[symbol].replace("less", "fewer"))
    return f"{amount_words(node.left)} is {_BOUNDS[symbol]}{amount_words(node.right)}"


def count_words(count: Count, number: int, bound: str = "") -> str:
    """Return words such as `at least 2 of your cards are red`."""
    amount = f"{bound}{number}" if bound or number else "none"
    return f"{amount} of {_CARDS_OF[count.hand]} {'is' if number <= 1 else 'are'} {count.words}"


def amount_words(node: Node, binding: int = 0) -> str:
    """Return the words for a number in a condition, such as `your score`."""
    match node:
        case Number(value):
            return str(value)
        case Score(hand):
            return "your score" if hand == "player" else "the dealer's score"
        case Total(hand):
            return f"the total of {_CARDS_OF[hand]}"
        case Count(hand, words=words):
            return f"the number of {_CARDS_OF[hand]} that are {words}"
        case Operation(symbol, left, right, words="") if symbol in _BINDING:
            own = _BINDING[symbol]
            words = (
                f"{amount_words(left, own)} {_ARITHMETIC[symbol]} {amount_words(right, own + 1)}"
            )
            return f"({words})" if own < binding or symbol in ("and", "or") else words
    return f"(1 if {condition_words(node)}, else 0)"


def assuming(node: Node, flags: Mapping[str, bool]) -> Node:
    """Return what is left of a condition once these flags are known: a `Number` if they decide it.

    >>> assuming(Operation("or", Flag("tied"), Not(Flag("qualified"))), {"qualified": True})
    Flag(name='tied')
    """
    match node:
        case Flag(name) if name in flags:
            return Number(flags[name])
        case Not(operand):
            inner = assuming(operand, flags)
            return Number(not inner.value) if isinstance(inner, Number) else Not(inner)
        case Operation("and" | "or"):
            left = assuming(node.left, flags)
            right = assuming(node.right, flags)
            for known, other in ((left, right), (right, left)):
                if isinstance(known, Number):
                    return known if bool(known.value) == (node.symbol == "or") else other
            return replace(node, left=left, right=right)
    return node
