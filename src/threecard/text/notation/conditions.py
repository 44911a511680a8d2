"""This module reads a condition into a tree.

Python's parser gives the syntax. Nothing is ever run, and only our own words get through.
"""

import ast
import re
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import pairwise, product

from threecard.cards.deck import SUIT_NAMES
from threecard.cards.points import MOST_POINTS, Points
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
    Score,
    Total,
    Within,
)
from threecard.text.notation.card_words import mask_of, read_card_word
from threecard.text.notation.hand_names import Span, label_key, read_span, with_article
from threecard.text.wording.condition_words import condition_words

LONGEST_CONDITION = 1000
# This limits operations inside one another. A run of `and`, of `or` or of sums counts as one.
DEEPEST_CONDITION = 24
# This limits the words, numbers and signs.
MOST_PARTS = 300
# No step of a condition may pass this.
LARGEST_NUMBER = 10**15

_SYMBOLS: dict[type, str] = {
    ast.Add: "+",
    ast.UAdd: "+",
    ast.Sub: "-",
    ast.USub: "-",
    ast.Mult: "*",
    ast.Mod: "%",
    ast.And: "and",
    ast.Or: "or",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_UNRANKED = ("up", "board")
_SIGNS = "Use and, or, not, brackets, + - * %, and == != < <= > >="
_TOO_DEEP = f"A condition may be nested {DEEPEST_CONDITION} deep. Split it over several lines."
# Some scores name a hand. Each of these conditions says what the name means.
_SCORED_HANDS = {
    "blackjack": "{0}.count('A') >= 1 and {0}.count('10', 'face') >= 1",
    "three faces": "{0}.count('face') == 3",
}


def read_condition(text: object, poker: Ranking, score: Points | None = None) -> Condition:
    """Read a condition. `poker` gives the names of hands their meaning, and `score` `.score`."""
    if not isinstance(text, str) or not text.strip():
        raise RulesError(
            f"{quoted(text)} is not a condition. Write one such as \"player >= 'pair'\"."
        )
    if len(text) > LONGEST_CONDITION:
        raise LimitError(
            f"A condition may have {LONGEST_CONDITION:,} characters, and this has {len(text):,}."
        )
    straight_quotes = text.translate(str.maketrans("‘’“”", "''\"\""))
    return _read(" ".join(straight_quotes.split()), poker, score)


@lru_cache(maxsize=2048)
def _read(text: str, poker: Ranking, score: Points | None) -> Condition:
    if stray := re.search(r"[#\\&|!](?<!!(?==))|[^\x20-\x7e♠♥♦♣]", text):
        raise RulesError(
            f"{quoted(stray[0])} has no meaning in the condition {quoted(text)}. {_SIGNS}."
        )
    outside_quotes = re.sub(r"'[^']*'|\"[^\"]*\"", " ", text)
    if glued := re.search(r"(?<!['\"\w])\d+\.?[a-zA-Z_]\w*", outside_quotes):
        raise RulesError(
            f"{quoted(glued[0])} is not a whole number. "
            "A card needs quotes, as in player.count('7h')."
        )
    if len(re.findall(r"\w+|[-+*%(]|[<>=!]+", text)) > MOST_PARTS:
        raise LimitError(
            f"A condition may have {MOST_PARTS} words, numbers and signs. "
            "Split it over several lines."
        )
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise _syntax_error(text, error) from None
    root = _Reader(poker, score).node(tree, 0)
    _bounds(root)
    return Condition(text, root, condition_words(root))


def _syntax_error(text: str, error: Exception) -> Exception:
    if not isinstance(error, SyntaxError) or "too many nested" in error.msg:
        return LimitError(_TOO_DEEP)
    rest = text[error.offset - 1 :] if error.offset else ""
    place = quoted(rest) if rest else "its end"
    if re.search(r"(?<![=!<>])=(?!=)", text):
        cure = "Compare with ==, not =."
    elif text.count("'") % 2 or text.count("(") != text.count(")"):
        cure = "A quotation mark or a bracket is not closed."
    else:
        cure = f"{_SIGNS}, in lower case. A hand's name needs quotes, as in player >= 'pair'."
    return RulesError(f"Cannot read the condition {quoted(text)} at {place}. {cure}")


@dataclass
class _Reader:
    poker: Ranking
    score: Points | None

    def node(self, tree: ast.expr, depth: int) -> Node:
        if depth > DEEPEST_CONDITION:
            raise LimitError(_TOO_DEEP)
        match tree:
            case ast.Constant(int(value)):
                return Number(int(value))
            case ast.Name(word):
                return _flag(word)
            case ast.Attribute(ast.Name(hand), "total"):
                return Total(_hand(hand))
            case ast.Attribute(ast.Name(hand), "score"):
                return self._score(_hand(hand))
            case ast.Call(ast.Attribute(ast.Name(hand), "count"), words, []):
                return _count(_hand(hand), words)
            case ast.UnaryOp(ast.Not(), operand):
                return Not(self.node(operand, depth + 1))
            case ast.UnaryOp(sign, operand) if type(sign) in _SYMBOLS:
                return Operation(_SYMBOLS[type(sign)], Number(0), self.node(operand, depth + 1))
            case ast.BoolOp(sign, operands):
                parts = [self.node(operand, depth + 1) for operand in operands]
                return _joined(_SYMBOLS[type(sign)], parts)
            case ast.BinOp(left, sign, right) if type(sign) in _SYMBOLS:
                first = self.node(left, depth if isinstance(left, ast.BinOp) else depth + 1)
                return Operation(_SYMBOLS[type(sign)], first, self.node(right, depth + 1))
            case ast.Compare(left, signs, others) if all(type(sign) in _SYMBOLS for sign in signs):
                steps = [
                    self._comparison(_SYMBOLS[type(sign)], *sides, depth + 1)
                    for sign, sides in zip(signs, pairwise([left, *others]), strict=True)
                ]
                return _joined("and", steps)
        raise _unknown(tree)

    def _score(self, hand: str) -> Score:
        if not self.score:
            raise RulesError(
                f"{hand}.score needs the rule 'score', which says how points are counted. "
                "Set it, as in score=blackjack."
            )
        if hand not in ("player", "dealer"):
            raise RulesError(f"{hand!r} has no score. Only player and dealer have one.")
        return Score(hand)

    def _comparison(self, symbol: str, left: ast.expr, right: ast.expr, depth: int) -> Node:
        match left, right:
            case ast.Name(hand), ast.Constant(str(name)):
                return self._named_hand(_hand(hand), symbol, name)
            case ast.Constant(str(name)), ast.Name(hand):
                turned = symbol.translate(str.maketrans("<>", "><"))
                return self._named_hand(_hand(hand), turned, name)
            case ast.Name("player" | "dealer"), ast.Name("player" | "dealer"):
                raise RulesError(
                    "To compare 'player' with 'dealer', use the words won, tied and lost."
                )
        return Operation(symbol, self.node(left, depth), self.node(right, depth))

    def _named_hand(self, hand: str, symbol: str, name: str) -> Node:
        if hand in _UNRANKED:
            raise RulesError(
                f"{hand!r} can be counted, but not ranked. "
                f"Write a count, as in {hand}.count('A') == 1."
            )
        if self.score and re.fullmatch(r"\d\d?( points?)?", name):
            raise RulesError(f"A score is a number without quotes, as in {hand}.score == 21.")
        if symbol == "!=":
            return Not(self._named_hand(hand, "==", name))
        ranking = FIVE_CARD if hand in AS_POKER else self.poker
        scored = next((own for own in _SCORED_HANDS if label_key(own) == label_key(name)), None)
        if scored:
            node = self._scored_hand(hand, scored)
        else:
            span = read_span(ranking, name)
            node = _within(hand, symbol, span, with_article(ranking.say(span.title)))
            if not span.suited:
                return node
            node = _in_one_suit(node, span, ranking.size)
        if symbol != "==":
            raise RulesError(
                f"{quoted(name)} has no place in the order of poker hands, "
                "so it goes with == or != only."
            )
        return node

    def _scored_hand(self, hand: str, name: str) -> Node:
        meaning = _SCORED_HANDS[name].format(hand)
        if not self.score or name not in self.score.named or hand in AS_POKER:
            raise RulesError(f"{name!r} is not a hand under these rules. Write {meaning}.")
        node = _read(meaning, self.poker, None).root
        assert isinstance(node, Operation)
        return replace(node, words=name)


def _within(hand: str, symbol: str, span: Span, title: str) -> Within:
    ranges = {
        "==": (span.low, span.high, title),
        ">=": (span.low, STRONGEST, f"{title.removesuffix(' or better')} or better"),
        ">": (span.high + 1, STRONGEST, f"better than {title}"),
        "<=": (0, span.high, f"{title} or less"),
        "<": (0, span.low - 1, f"less than {title}"),
    }
    return Within(hand, *ranges[symbol])


def _in_one_suit(within: Within, span: Span, size: int) -> Node:
    """Add to a hand's name that its cards are in the span's suit, or else in any one suit."""
    suits = [span.cards] if span.cards else SUIT_NAMES
    counts = [Count(within.hand, read_card_word(suit), suit) for suit in suits]
    suited = _joined("or", [Operation(">=", count, Number(size)) for count in counts])
    return Operation("and", within, suited, within.words)


def _joined(symbol: str, operands: list[Node]) -> Node:
    return reduce(lambda left, right: Operation(symbol, left, right), operands)


def _flag(word: str) -> Flag:
    if word in HANDS:
        example = f"{word}.count('A') == 1" if word in _UNRANKED else f"{word} >= 'pair'"
        raise RulesError(
            f"{word!r} needs a hand's name, .count, .total or .score, as in {example}."
        )
    return Flag(_exactly(word, (*FLAGS, *HANDS), "a word of a condition"))


def _hand(word: str) -> str:
    return _exactly(word, HANDS, "a hand")


def _exactly(word: str, choices: tuple[str, ...], what: str) -> str:
    meant = pick(word, choices, what=what, error=RulesError)
    if word != meant:
        raise RulesError(f"{quoted(word)} is not {what}. Write it as {meant!r}.")
    return word


def _count(hand: str, arguments: list[ast.expr]) -> Count:
    words = [
        one.value
        for one in arguments
        if isinstance(one, ast.Constant) and isinstance(one.value, str)
    ]
    if not words or len(words) < len(arguments):
        raise RulesError(
            f"{hand}.count takes words in quotes, "
            f"as in {hand}.count('7') or {hand}.count('K', 'A')."
        )
    return Count(hand, mask_of(words), listed(words, "or"))


def _unknown(tree: ast.expr) -> RulesError:
    match tree:
        case ast.Constant(str(name)):
            cure = f"Compare a hand with it, as in player == {quoted(name)}"
        case ast.Constant():
            cure = "Numbers are whole"
        case ast.Attribute() | ast.Call():
            cure = "A hand has .total, .score and .count(...), as in player.count('7') > 0"
        case _:
            cure = _SIGNS
    return RulesError(f"{quoted(ast.unparse(tree))} has no meaning in a condition. {cure}.")


def _bounds(node: Node) -> tuple[int, int]:
    """Return bounds on a node's value. Refuse one that could overflow or divide by zero.

    >>> _bounds(Operation("-", Number(10), Count("both", 1)))
    (4, 10)
    """
    match node:
        case Number(value):
            bounds = value, value
        case Count():
            bounds = 0, 6
        case Total(hand):
            # With no card exposed, the total of `up` is zero.
            bounds = (0 if hand == "up" else 1), 78
        case Score():
            bounds = -3 * MOST_POINTS, 3 * MOST_POINTS
        case Operation(symbol, left, right):
            bounds = _operation_bounds(symbol, _bounds(left), _bounds(right))
        case Not(operand):
            _bounds(operand)
            bounds = 0, 1
        case _:
            bounds = 0, 1
    if max(map(abs, bounds)) > LARGEST_NUMBER:
        raise LimitError(
            f"A condition's numbers may reach {LARGEST_NUMBER:,}, and these could pass that."
        )
    return bounds


def _operation_bounds(
    symbol: str, left: tuple[int, int], right: tuple[int, int]
) -> tuple[int, int]:
    if symbol == "%" and right[0] <= 0 <= right[1]:
        raise RulesError(
            "The number after '%' could be zero. Use one that never is, as in player.total % 2."
        )
    if symbol in ("%", "and"):
        values = [0, *right]
    elif symbol == "or":
        # This gives its left side only when that is not zero.
        values = [left[0] or 1, left[1], *right]
    elif symbol in "+-*":
        values = [OPERATORS[symbol](*ends) for ends in product(left, right)]
    else:
        values = [0, 1]
    return min(values), max(values)
