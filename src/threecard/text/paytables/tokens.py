"""Splits a pasted row into hands, pays, words that change nothing, and words that are unknown."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from threecard.text.notation.hand_names import SYNONYMS, label_key
from threecard.text.notation.pays import PAY
from threecard.text.paytables.lines import Paytable
from threecard.text.rule_files.catalogue import USUAL_BETS

# These stand in for a line's key, and for a pay.
OTHER_HANDS = "(all other hands)"
NO_PAY = ""
TABLE_LABEL = (
    r"(?:pay ?table|table|option|version|schedule|page|pt)[ #-]{0,2}(?:[a-z]|\d\d?|[ivx]+)\b"
    r"(?! (?:to|for) |[:/-]\d)"
)

_PAY = re.compile(
    rf"(?i)(?:(?<![^\s(])[-+](?=[\d.]))?(?:1 in [\d,.]+|[\d.]+% of (?!the )[a-z][\w-]*|{PAY})"
    r"(?![^\W_])"
)
_EMPTY_CELL = re.compile(
    r"(?i)n/?a\b|no pay\b|(?<![^\t ])-{1,2}(?= *(?:\t|$)| -(?!\d))|(?<=\t)(?= *(?:\t|$))"
)
_OTHER_HANDS = re.compile(
    r"(?i)(?:(?:all|any)(?:thing)? |everything )?(?:others?|else|nothing|no (?:win|pair|hand)"
    r"|los(?:s|er|ing)|(?:less|lower)(?: than (?:an? )?(?:pair|three of a kind|trips|straight"
    r"|flush))?)(?: else| hands?| outcomes?)?\b"
)
# Phrases that look like a hand or a pay, and are neither.
_LOOKALIKE = re.compile(
    rf"(?i){TABLE_LABEL}|(?:[34]|three|four)[ -]card(?: poker| brag|(?= straight| flush))"
    r"|(?:e\.g\.? )?(?:(?:10|[2-9tjqka])[♠♥♦♣][ ,-]*){3,6}"
)
_FILLER = re.compile(
    r"(?i)an?|the|and|or|on|for|at|of|with|if|when|is|are|be|will|it|your?|player|hands?|each|any"
    r"|pay(s|ing|outs?|offs?|tables?)?|paid|out|(win|get|receive|return|hold|make|hit)s?|odds"
    r"|have|has|dealt|while|whereas|then|finally|to|bet|wager|x|in|bonus|table|schedule|as|follows"
    r"|times"
)
_WORD = re.compile(r"[^\W\d_]+|\d+|[♠♥♦♣+<>≤≥≠±]")
_NOT_ONE_HAND = re.compile(
    r"(?i)[\t;+<>≤≥≠±]|straights?\W*(?:,|/|&|or|and)\W*(?:an? )?flush|\(\w\W"
)
_MOST_WORDS = 12

# How a paytable may spell out what a hand is, as in `Flush: three cards of the same suit`.
_ONE_SUIT = r"(?:all )?(?:of |in )?(?:the )?(?:same|one) suit|suited"
_IN_SEQUENCE = (
    r"in (?:a row|sequence|order)|(?:of |in )?(?:consecutive|sequential)(?: rank| order)?"
)
_ONE_RANK = r"(?:of |with )?(?:the )?(?:same|one|equal) (?:rank|value)|matching"
_DEFINITIONS = {
    key: re.compile(
        rf"(?i)(?:all |any )?(?:two|three|four|five|[2-5]) (?=(?:cards,? )?(?:{traits}))"
        rf"(?:(?:{traits}) )*cards(?:,? (?:and )?(?:{traits}))*"
    )
    for key, traits in {
        "straight-flush": f"{_ONE_SUIT}|{_IN_SEQUENCE}",
        "straight": f"{_IN_SEQUENCE}|(?:of |in )?(?:mixed|different|any) suits?",
        "flush": f"{_ONE_SUIT}|not in sequence",
        "pair": _ONE_RANK,
        "three-of-a-kind": _ONE_RANK,
        "four-of-a-kind": _ONE_RANK,
    }.items()
}

Kind = Literal["hand", "pay", "this bet", "other bet", "filler", "unknown"]


class Token(NamedTuple):
    kind: Kind
    value: str  # A hand's is the key of its line. Any other's is its text.
    start: int
    end: int


def of_kind(tokens: Iterable[Token], *kinds: Kind) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


def _names_pattern(names: Iterable[str]) -> re.Pattern[str]:
    """Compile a pattern for the names of bets, however they are spaced."""
    patterns = [
        r"\W{0,3}".join(map(re.escape, re.findall(r"\w+", name))).replace("plus", r"(?:plus|\+)")
        for name in sorted(map(str.lower, names), key=len, reverse=True)
        if re.search(r"\w", name)
    ]
    return re.compile(rf"(?i)(?:{'|'.join(patterns)})(?: jackpot)?(?!\w)")


class Tokenizer:
    """Knows the names that the lines of one paytable have, and those of the other bets."""

    def __init__(self, table: Paytable, *, pay_first: bool = False) -> None:
        self._first_due = "pay" if pay_first else "hand"
        # An alias of one word, such as `bonus`, is as often an ordinary word.
        aliases = [alias for alias in table.aliases if "-" in alias]
        self._this_bet = _names_pattern([table.bet.title, table.bet.name, *aliases])
        self._other_bet = _names_pattern(
            name
            for bet, others in USUAL_BETS.items()
            for name in (bet, *others)
            if bet not in SYNONYMS and (name == bet or "-" in name)
        )
        self._find = cache(table.find)
        self.tokens = cache(self._tokens)

    def _tokens(self, row: str) -> list[Token]:
        found: list[Token] = []
        hands_and_pays: list[Token] = []
        at = 0
        while at <= len(row):
            token = self._token_at(row, at, hands_and_pays)
            if token:
                found.append(token)
                hands_and_pays += of_kind([token], "hand", "pay")
            at = max(token.end if token else 0, at + 1)
        return found

    def _token_at(self, row: str, at: int, earlier: list[Token]) -> Token | None:
        last = earlier[-1] if earlier else None
        definition = _DEFINITIONS.get(last.value) if last and last.kind == "hand" else None
        hand = self._hand_at(row, at, earlier)
        pay = self._pay_at(row, at)
        for pattern in (definition, _LOOKALIKE):
            if (filler := _match(pattern, "filler", row, at)) and _covers(filler, hand):
                return filler
        bet = _match(self._this_bet, "this bet", row, at)
        bet = bet or _match(self._other_bet, "other bet", row, at)
        # `Mini Royal` and `Progressive` name a bet only where they are no part of a line.
        is_a_line = (hand and _PAY.search(row, hand.end)) or (pay and of_kind(earlier, "hand"))
        if bet and _covers(bet, hand) and not (is_a_line and _covers(hand or pay, bet)):
            return bet
        pay_is_due = last.kind == "hand" if last else self._first_due == "pay"
        if hand and not (pay and pay_is_due and self._can_be_split(row, hand, pay.end)):
            return hand
        if pay:
            return pay
        if at and (empty := _EMPTY_CELL.match(row, at)):
            return Token("pay", NO_PAY, at, empty.end())
        word = _match(_WORD, "unknown", row, at)
        return word._replace(kind="filler") if word and _FILLER.fullmatch(word.value) else word

    def _pay_at(self, row: str, at: int) -> Token | None:
        pay = _PAY.match(row, at)
        if pay and pay["per"]:
            # The 3 of `30 - 3 of a kind` starts a hand.
            hand = self._hand_at(row, pay.start("per"), [])
            if hand and not self._can_be_split(row, hand, pay.end()):
                pay = _PAY.match(row, at, pay.end("number"))
        return Token("pay", pay[0], at, pay.end()) if pay else None

    def _can_be_split(self, row: str, hand: Token, at: int) -> bool:
        """Say whether a hand's name would leave nothing, or another name, if a pay ended there."""
        if at >= hand.end:
            return True
        fills_a_cell = row[hand.start : hand.end] in row.split("\t")[1:]
        return not fills_a_cell and bool(self._find(row[at : hand.end]))

    def _hand_at(self, row: str, start: int, earlier: list[Token]) -> Token | None:
        """Return the longest name of a line that starts here."""
        first = _WORD.match(row, start)
        if not first:
            return None
        found = None
        others = _OTHER_HANDS.match(row, start)
        if others and not (earlier and _PAY.match(row, start)):
            found = Token("hand", OTHER_HANDS, start, others.end())
        # No name starts with a word such as `of` or `pays`.
        if not label_key(first[0]) and not re.match(r"(?i)a\W{0,3}[k2]|all|any other", row[start:]):
            return found
        # In a row of hands alone, a second `straight flush` is a straight and then a flush.
        taken = [] if of_kind(earlier, "pay") else [token.value for token in earlier]
        for word in _WORD.finditer(row, start, start + 200):
            text = row[start : word.end()]
            if _NOT_ONE_HAND.search(text) or len(text.split()) > _MOST_WORDS:
                break
            if label_key(word[0]) or word[0].lower() in ("better", "higher"):
                key = self._find(text)
                if key and not (found and key in taken and row[start - 1] != "("):
                    found = Token("hand", key, start, word.end())
        return found


def _match(pattern: re.Pattern[str] | None, kind: Kind, row: str, at: int) -> Token | None:
    found = pattern.match(row, at) if pattern else None
    return Token(kind, found[0], at, found.end()) if found else None


def _covers(token: Token | None, other: Token | None) -> bool:
    """Say whether a token reaches at least as far as another that starts with it."""
    return token is not None and (other is None or token.end >= other.end)
