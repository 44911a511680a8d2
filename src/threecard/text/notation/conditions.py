"""Reads a condition. Python's parser gives the syntax; nothing is ever run, and only our own words get through."""

import ast
import re
from functools import lru_cache, reduce
from itertools import product

from threecard.cards.ranking import FIVE_CARD, STRONGEST, Ranking
from threecard.core.errors import LimitError, RulesError, quoted
from threecard.core.names import listed, pick
from threecard.game.condition import (
    AS_POKER,
    FLAGS,
    HANDS,
    OPERATORS,
    Condition,
    Count,
    Flag,
    Node,
    Not,
    Number,
    Operation,
    Total,
    Within,
)
from threecard.text.notation.card_words import read_card_word
from threecard.text.notation.hand_names import read_span, with_article
from threecard.text.wording.condition_words import condition_words

LONGEST_CONDITION = 1000  # characters
DEEPEST_CONDITION = 24  # operations inside one another; a run of `and`, of `or` or of sums is one
MOST_PARTS = 300  # words, numbers and signs
LARGEST_NUMBER = 10**15  # that any step of a condition may reach

_SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Mod: "%", ast.And: "and", ast.Or: "or"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_UNRANKED = ("up", "board")
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SIGNS = "Use and, or, not, brackets, + - * %, and == != < <= > >="


def read_condition(text: object, ranking: Ranking) -> Condition:
    if not isinstance(text, str) or not text.strip():
        raise RulesError(
            f"{quoted(text)} is not a condition. Write one such as \"player >= 'pair'\"."
        )
    if len(text) > LONGEST_CONDITION:
        raise LimitError(
            f"A condition may have {LONGEST_CONDITION:,} characters, and this one has {len(text):,}."
        )
    return _read(" ".join(text.translate(_QUOTES).split()), ranking)


@lru_cache(maxsize=2048)
def _read(text: str, ranking: Ranking) -> Condition:
    if stray := re.search(r"[#\\&|!](?<!!(?==))|[^\x20-\x7e♠♥♦♣]", text):
        raise RulesError(
            f"{quoted(stray[0])} has no meaning in the condition {quoted(text)}. {_SIGNS}."
        )
    if glued := re.search(
        r"(?<!['\"\w])\d+[a-zA-Z_]\w*", re.sub(r"'[^']*'|\"[^\"]*\"", "''", text)
    ):
        raise RulesError(
            f"{quoted(glued[0])} is not a whole number. A card needs quotes, as in player.count('7h')."
        )
    if len(re.findall(r"\w+|[-+*%(]|[<>=!]+", text)) > MOST_PARTS:
        raise LimitError(
            f"A condition may have {MOST_PARTS} words, numbers and signs. Split it over several lines."
        )
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise _syntax_error(text, error) from None
    root = _Reader(ranking).node(tree, 0)
    _bounds(root)
    return Condition(text, root, condition_words(root))


def _syntax_error(text: str, error: Exception) -> Exception:
    if not isinstance(error, SyntaxError) or "too many nested" in error.msg:
        return _too_deep()
    rest = text[max((error.offset or len(text) + 1) - 1, 0) :]
    if re.search(r"(?<![=!<>])=(?!=)", text):
        cure = "Compare with ==, not =."
    elif text.count("'") % 2 or text.count("(") != text.count(")"):
        cure = "A quotation mark or a bracket is not closed."
    else:
        cure = f"{_SIGNS}, in lower case. A hand's name needs quotes, as in player >= 'pair'."
    return RulesError(
        f"Cannot read the condition {quoted(text)} at {quoted(rest) if rest else 'its end'}. {cure}"
    )


def _too_deep() -> LimitError:
    return LimitError(
        f"A condition may be nested {DEEPEST_CONDITION} deep. Split it over several lines."
    )


class _Reader:
    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking

    def node(self, tree: ast.expr, depth: int) -> Node:
        if depth > DEEPEST_CONDITION:
            raise _too_deep()
        match tree:
            case ast.Constant(value=int(value)):
                return Number(int(value))
            case ast.Name(id=word):
                return self._flag(word)
            case ast.Attribute(value=ast.Name(id=hand), attr="total"):
                return Total(_hand(hand))
            case ast.Call(
                func=ast.Attribute(value=ast.Name(id=hand), attr="count"), args=words, keywords=[]
            ):
                return self._count(_hand(hand), words)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return Not(self.node(operand, depth + 1))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return Operation(
                    "-" if isinstance(sign, ast.USub) else "+",
                    Number(0),
                    self.node(operand, depth + 1),
                )
            case ast.BoolOp(op=sign, values=operands):
                return _joined(
                    _SYMBOLS[type(sign)], [self.node(operand, depth + 1) for operand in operands]
                )
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _SYMBOLS:
                left_depth = depth if isinstance(left, ast.BinOp) else depth + 1
                return Operation(
                    _SYMBOLS[type(sign)], self.node(left, left_depth), self.node(right, depth + 1)
                )
            case ast.Compare(left=left, ops=signs, comparators=others) if set(
                map(type, signs)
            ) <= set(_SYMBOLS):
                steps = zip(
                    [left, *others], (_SYMBOLS[type(sign)] for sign in signs), others, strict=False
                )
                return _joined("and", [self._comparison(*step, depth + 1) for step in steps])
        raise _unknown(tree)

    def _flag(self, word: str) -> Flag:
        if word in HANDS:
            example = f"{word}.count('A') == 1" if word in _UNRANKED else f"{word} >= 'pair'"
            raise RulesError(
                f"{word!r} needs a hand's name, .count or .total to go with it, as in {example}."
            )
        if word not in FLAGS:
            meant = pick(word, (*FLAGS, *HANDS), what="a word of a condition", error=RulesError)
            raise RulesError(f"{quoted(word)} is not a word of a condition. Write it as {meant!r}.")
        return Flag(word)

    def _count(self, hand: str, arguments: list[ast.expr]) -> Count:
        words = [
            one.value
            for one in arguments
            if isinstance(one, ast.Constant) and isinstance(one.value, str)
        ]
        if not words or len(words) < len(arguments):
            raise RulesError(
                f"{hand}.count takes words in quotes, as in {hand}.count('7') or {hand}.count('K', 'A')."
            )
        return Count(hand, reduce(int.__or__, map(read_card_word, words)), listed(words, "or"))

    def _comparison(self, left: ast.expr, symbol: str, right: ast.expr, depth: int) -> Node:
        match left, right:
            case ast.Name(id=hand), ast.Constant(value=str(name)):
                return self._within(_hand(hand), symbol, name)
            case ast.Constant(value=str(name)), ast.Name(id=hand):
                return self._within(_hand(hand), _TURNED.get(symbol, symbol), name)
            case ast.Name(id="player" | "dealer"), ast.Name(id="player" | "dealer"):
                raise RulesError(
                    "To compare 'player' with 'dealer', use the words won, tied and lost."
                )
        return Operation(symbol, self.node(left, depth), self.node(right, depth))

    def _within(self, hand: str, symbol: str, name: str) -> Node:
        if hand in _UNRANKED:
            raise RulesError(
                f"{hand!r} can be counted, but not ranked. Write a count, as in {hand}.count('A') == 1."
            )
        ranking = FIVE_CARD if hand in AS_POKER else self.ranking
        span = read_span(ranking, name)
        low, high, title = span.low, span.high, with_article(ranking.say(span.title))
        if span.suited:
            if symbol not in ("==", "!="):
                raise RulesError(f"Suits have no order, so {quoted(name)} goes with == or != only.")
            return _in_one_suit(
                Within(hand, low, high, title), span.cards, ranking.size, negated=symbol == "!="
            )
        ranges = {
            "==": (low, high, title),
            ">=": (low, STRONGEST, f"{title.removesuffix(' or better')} or better"),
            ">": (high + 1, STRONGEST, f"better than {title}"),
            "<=": (0, high, f"{title} or less"),
            "<": (0, low - 1, f"less than {title}"),
        }
        return Not(Within(hand, *ranges["=="])) if symbol == "!=" else Within(hand, *ranges[symbol])


def _in_one_suit(within: Within, suit: str, size: int, *, negated: bool) -> Node:
    suited = Operation(">=", Count(within.hand, read_card_word(suit)), Number(size))
    named = Operation("and", within, suited, within.words)
    return Not(named) if negated else named


def _joined(symbol: str, operands: list[Node]) -> Node:
    return reduce(lambda left, right: Operation(symbol, left, right), operands)


def _hand(word: str) -> str:
    if word not in HANDS:
        meant = pick(word, HANDS, what="a hand", error=RulesError)
        raise RulesError(f"{quoted(word)} is not a hand. Write it as {meant!r}.")
    return word


def _unknown(tree: ast.expr) -> RulesError:
    match tree:
        case ast.Constant(value=str(name)):
            cure = f"Compare a hand with it, as in player == {quoted(name)}"
        case ast.Constant():
            cure = "Numbers are whole"
        case ast.Attribute() | ast.Call():
            cure = "A hand has .total and .count(...), as in player.total == 21 or player.count('7') > 0"
        case _:
            cure = _SIGNS
    return RulesError(f"{quoted(ast.unparse(tree))} has no meaning in a condition. {cure}.")


def _bounds(node: Node) -> tuple[int, int]:
    """The least and the most that `node` could be. Refuses what could overflow or divide by zero."""
    if isinstance(node, Not):
        _bounds(node.operand)
    low, high = 0, 1
    if isinstance(node, Number):
        low = high = node.value
    elif isinstance(node, Count):
        high = 6
    elif isinstance(node, Total):
        low, high = int(node.hand != "up"), 78
    elif isinstance(node, Operation):
        left, right = _bounds(node.left), _bounds(node.right)
        if node.symbol == "%":
            if right[0] <= 0 <= right[1]:
                raise RulesError(
                    "The number after '%' could be zero. Use one that never is, as in player.total % 2."
                )
            low, high = min(right[0], 0), max(right[1], 0)
        elif node.symbol == "or":  # which gives its left side only when that is not zero
            low, high = min(left[0] or 1, right[0]), max(left[1], right[1])
        elif node.symbol == "and":
            low, high = min(0, right[0]), max(0, right[1])
        elif node.symbol in "+-*":
            corners = [OPERATORS[node.symbol](*ends) for ends in product(left, right)]
            low, high = min(corners), max(corners)
    if max(-low, high) > LARGEST_NUMBER:
        raise LimitError(
            f"A condition's numbers may reach {LARGEST_NUMBER:,}, and these could pass that."
        )
    return low, high
