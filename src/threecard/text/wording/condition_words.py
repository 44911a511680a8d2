"""A condition in English, so that no prose has to repeat a rule."""

from threecard.game.condition import Count, Flag, Node, Not, Number, Operation, Total, Within

_FLAGS = {  # when it holds, and when it does not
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
CARDS_OF = {
    **{
        "player": "your cards",
        "dealer": "the dealer's cards",
        "both": "the six cards",
        "up": "the exposed cards",
    },
    **{"board": "the board's cards", "with_board": "your cards with the board's"},
}
_SIGNS = {
    **{
        "==": "is",
        "!=": "is not",
        "<": "is below",
        "<=": "is at most",
        ">": "is above",
        ">=": "is at least",
    },
    **{"+": "plus", "-": "minus", "*": "times", "%": "modulo", "and": "and", "or": "or"},
}
_BINDING = {"or": 1, "and": 2, "+": 4, "-": 4, "*": 5, "%": 5}
_COMPARING = 3


def condition_words(root: Node) -> str:
    """Words that fit after "when"."""
    return _claim(root, 0)


def _claim(node: Node, binding: int) -> str:
    """`node` as something true or false. `binding` is how tightly the operation around it binds."""
    negated = isinstance(node, Not)
    inner = node.operand if isinstance(node, Not) else node
    if isinstance(inner, Flag):
        return _FLAGS[inner.name][negated]
    if isinstance(inner, Operation) and inner.words:
        inner = inner.left
    if isinstance(inner, Within):
        return f"{HOLDERS[inner.hand][negated]} {inner.words}"
    if negated:
        return f"it is not so that {_claim(inner, _COMPARING)}"
    if isinstance(node, Number):
        return "anything else" if node.value else "never"
    if isinstance(node, Operation) and node.symbol in ("and", "or"):
        own = _BINDING[node.symbol]
        comma = "," if node.symbol == "or" and _has_and(node) else ""
        words = f"{_claim(node.left, own)}{comma} {node.symbol} {_claim(node.right, own)}"
        return f"({words})" if own < binding else words
    if isinstance(node, Operation) and node.symbol not in _BINDING:
        return (
            _count_claim(node)
            or f"{_amount(node.left, 0)} {_SIGNS[node.symbol]} {_amount(node.right, 0)}"
        )
    return f"{_amount(node, 0)} is not 0"


def _has_and(node: Node) -> bool:
    return isinstance(node, Operation) and (
        node.symbol == "and" or _has_and(node.left) or _has_and(node.right)
    )


def _count_claim(node: Operation) -> str | None:
    bounds = {"==": "", ">=": "at least ", "<=": "at most ", ">": "more than ", "<": "fewer than "}
    if not (
        isinstance(node.left, Count) and isinstance(node.right, Number) and node.symbol in bounds
    ):
        return None
    number = node.right.value
    amount = "none" if (node.symbol, number) == ("==", 0) else f"{bounds[node.symbol]}{number}"
    return (
        f"{amount} of {CARDS_OF[node.left.hand]} {'is' if number <= 1 else 'are'} {node.left.words}"
    )


def _amount(node: Node, binding: int) -> str:
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Total):
        return f"the total of {CARDS_OF[node.hand]}"
    if isinstance(node, Count):
        return f"the number of {CARDS_OF[node.hand]} that are {node.words}"
    if not isinstance(node, Operation) or node.symbol not in _BINDING:
        return f"(1 if {_claim(node, 0)}, else 0)"
    own = _BINDING[node.symbol]
    words = f"{_amount(node.left, own)} {_SIGNS[node.symbol]} {_amount(node.right, own + 1)}"
    return f"({words})" if own < binding or own < _COMPARING else words
