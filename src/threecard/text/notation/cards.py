"""Reads cards as people and other programs write them: `Qs`, `♠Q`, `0H`, `🂭`, `queen of spades`, or a list of those."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from threecard.cards.deck import (
    DECK,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    Cards,
    card_texts,
    require_distinct,
)
from threecard.core.errors import CardError, quoted

CardsLike = str | Sequence[str]

_MOST_CHARACTERS = 4000
_EXAMPLE = "Write a rank (2-9, 10 or T, J, Q, K, A) and a suit (s, h, d, c), as in 'Qs 6h 4d'."
_BY_TEXT = {text: card for card, text in enumerate(card_texts(DECK))}
_RANK_WORDS = {name: RANKS[rank].lower() for rank, name in enumerate(RANK_NAMES)} | {
    "deuce": "2",
    "trey": "3",
}
_WORDS = _RANK_WORDS | dict.fromkeys(("of", "and", "an", "the", "rank", "suit"), "")
_WORDS |= {
    word: suit for name, suit in zip(SUIT_NAMES, SUITS, strict=True) for word in (name, name[:-1])
}
_COUNTS = {
    "two": 2,
    "2": 2,
    "pair of": 2,
    "three": 3,
    "3": 3,
    "trip": 3,
    "four": 4,
    "4": 4,
    "quad": 4,
}
# "a" is also the ace, so it is an article only before a word.
_ARTICLE = re.compile(rf"\ba (?=pair |(?:{'|'.join(_RANK_WORDS)})\b)")
_SEVERAL = re.compile(rf"\b(?:({'|'.join(_COUNTS)}) )?({'|'.join(_RANK_WORDS)})e?s\b")
_WORD = re.compile(rf"(?<![a-z])({'|'.join(_WORDS)})(?![a-z])")
_TOKEN = re.compile(
    r"(?P<rank>10|[02-9tjqka])|(?P<suit>[cdhs])|(?P<open>\()|[\s,;/|_.:=+\-–—\[\]{})'\"‘’“”]"
)

# Unicode has a row of 16 playing cards for each suit, with a knight between the jack and the queen.
_GLYPHS = {
    0x1F0A0 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("shdc")
    for column, rank in enumerate("a23456789tj qk", 1)
    if rank != " "
}
_SYMBOLS = _GLYPHS | str.maketrans(
    SUIT_SYMBOLS + "♧♢♡♤❤🔟", SUITS * 2 + "ht", "\ufe0e\ufe0f\u20e3\u200b\ufeff"
)


class _Written(NamedTuple):
    rank: int
    suit: int | None


def read_cards(text: CardsLike) -> Cards:
    """Cards in the order written. Every card needs its suit."""
    try:  # our own notation, which a large log is full of
        cards = tuple(
            [_BY_TEXT[word] for word in (text.split() if isinstance(text, str) else list(text))]
        )
    except (KeyError, TypeError):
        cards = _with_suits(text, _scan(text))
    require_distinct(cards)
    return cards


def read_ranks(text: str) -> tuple[int, ...]:
    """The ranks of `Q-6-4` or `Q64`."""
    written = _scan(text)
    if any(card.suit is not None for card in written):
        raise CardError(
            f"{quoted(text)} has suits, which do not count here. Write ranks alone, as in 'Q-6-4'."
        )
    ranks = tuple(card.rank for card in written)
    _require_in_deck(text, ranks)
    return ranks


def read_loose_cards(text: CardsLike, *, taken: Cards = ()) -> tuple[Cards, bool]:
    """Cards, or ranks alone given suits that are as mixed as possible; and whether suits were assumed."""
    written = _scan(text)
    if not written or any(card.suit is not None for card in written):
        return read_cards(text), False
    _require_in_deck(text, [card.rank for card in written] + [card % 13 for card in taken])
    cards: list[int] = []
    for rank, _ in written:
        used = Counter(card // 13 for card in (*taken, *cards))
        free = [
            card for card in reversed(DECK[rank::13]) if card not in taken and card not in cards
        ]
        cards.append(min(free, key=lambda card: used[card // 13]))
    return tuple(cards), True


def _require_in_deck(text: object, ranks: Iterable[int]) -> None:
    for rank, count in Counter(ranks).items():
        if count > 4:
            raise CardError(
                f"{quoted(text)} needs {count} cards of rank {RANKS[rank]}. A deck has four."
            )


def _in_letters(text: object) -> str:
    """Lower case, with a letter or digit in place of each symbol and word."""

    def repeated(match: re.Match[str]) -> str:
        if not match[1]:
            raise CardError(
                f"{quoted(text)} does not say how many {match[0]}. Write 'two {match[0]}', or each card."
            )
        return f"{match[2]} " * _COUNTS[match[1]]

    parts = [text] if isinstance(text, str) else text
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        raise CardError(f"{quoted(text)} is not text, or a list of cards as text. {_EXAMPLE}")
    if len(joined := " ".join(parts)) > _MOST_CHARACTERS:
        raise CardError(f"{quoted(text)} is too long to be a hand of cards. {_EXAMPLE}")
    plain = " ".join(unicodedata.normalize("NFKC", joined).casefold().split())
    plain = _SEVERAL.sub(repeated, _ARTICLE.sub("", plain))
    return _WORD.sub(lambda word: _WORDS[word[1]], plain).translate(_SYMBOLS)


def _unreadable(text: object, rest: str) -> CardError:
    if rest[0].isascii():
        return CardError(f"Cannot read a card at {quoted(rest)} in {quoted(text)}. {_EXAMPLE}")
    name = unicodedata.name(rest[0], f"U+{ord(rest[0]):04X}").lower().replace("small ", "")
    alike = (
        ", which only looks like a Latin one"
        if rest[0].isalpha() and name.startswith(("cyr", "greek"))
        else ""
    )
    return CardError(
        f"{quoted(text)} holds the {name}{alike}, and that is no rank or suit. {_EXAMPLE}"
    )


def _scan(text: object) -> list[_Written]:
    plain = _in_letters(text)
    tokens, at = [], 0
    while at < len(plain):
        if not (token := _TOKEN.match(plain, at)):
            raise _unreadable(text, plain[at:])
        tokens += [token] if token.lastgroup else []
        at = token.end()
    suit_first = next(
        (token.lastgroup == "suit" for token in tokens if token.lastgroup != "open"), False
    )
    cards: list[_Written] = []
    while tokens:
        bracketed = tokens[0].lastgroup == "open"
        while tokens and tokens[0].lastgroup == "open":
            tokens.pop(0)
        if tokens:
            card = _take_card(text, tokens, suit_first)
            if not (
                bracketed and card.suit is not None and cards[-1:] == [card]
            ):  # "ace of spades (As)" is one card
                cards.append(card)
    return cards


def _take_card(text: object, tokens: list[re.Match[str]], suit_first: bool) -> _Written:
    first, parts = tokens[0], {}
    for kind in ("suit", "rank") if suit_first else ("rank", "suit"):
        if tokens and tokens[0].lastgroup == kind:
            parts[kind] = tokens.pop(0)[0]
    rank, suit = parts.get("rank"), parts.get("suit")
    if rank is None or (rank == "0" and suit is None):
        raise _unreadable(text, first.string[first.start() :])
    return _Written(
        RANKS.index("T" if rank in ("0", "10") else rank.upper()),
        SUITS.index(suit) if suit else None,
    )


def _with_suits(text: object, written: list[_Written]) -> Cards:
    cards = []
    for rank, suit in written:
        if suit is None:
            raise CardError(f"The {RANKS[rank]} in {quoted(text)} has no suit. {_EXAMPLE}")
        cards.append(suit * 13 + rank)
    return tuple(cards)
