"""This module reads cards as people and other programs write them.

`Qs`, `♠Q`, `0H`, `🂭` and `queen of spades` are all cards, and a list of them is a hand.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from threecard.cards.deck import (
    DECK,
    RANK_NAMES,
    RANKS,
    STANDARD_DECK,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    Cards,
    Deck,
    card_of,
    card_texts,
    rank_of,
    suit_of,
)
from threecard.core.errors import CardError, quoted

CardsLike = str | Sequence[str]

_MOST_CHARACTERS = 4000
_EXAMPLE = "Write a rank (2-9, 10 or T, J, Q, K, A) and a suit (s, h, d, c), as in 'Qs 6h 4d'."
_BY_TEXT = {text: card for card, text in enumerate(card_texts(DECK))}
_RANK_WORDS = dict(zip(RANK_NAMES, RANKS.lower(), strict=True), deuce="2", trey="3")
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
    r"(?P<rank>10|[02-9tjqka])|(?P<suit>[cdhs])|(?P<open>\()"
    r"|[\s,;/|_.:=+\-–—\[\]{})'\"‘’“”]|(?P<stray>.)"
)

# Unicode has a row of 16 playing cards for each suit, with a knight between jack and queen.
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


def read_cards(text: CardsLike, deck: Deck | None = STANDARD_DECK) -> Cards:
    """Read cards in the order written. Each needs its suit, and any `deck` must hold them all."""
    try:
        # A large log is full of our own notation, and this reads it seconds sooner.
        cards = tuple(_BY_TEXT[word] for word in (text.split() if isinstance(text, str) else text))
    except (KeyError, TypeError):
        cards = tuple(_with_its_suit(text, card) for card in _scan(text))
    if deck:
        deck.require_holds(cards)
    return cards


def read_ranks(text: str) -> tuple[int, ...]:
    """Read ranks alone, such as `Q-6-4` or `Q64`."""
    written = _scan(text)
    if any(card.suit is not None for card in written):
        raise CardError(
            f"{quoted(text)} has suits, which do not count here. Write ranks alone, as in 'Q-6-4'."
        )
    return tuple(card.rank for card in written)


def read_loose_cards(
    text: CardsLike, *, taken: Cards = (), deck: Deck = STANDARD_DECK
) -> tuple[Cards, bool]:
    """Read cards or ranks alone, and return them with whether suits were assumed.

    Ranks are given suits that are as mixed as possible, from the deck less the cards `taken`.
    """
    written = _scan(text)
    if not written or any(card.suit is not None for card in written):
        return read_cards(text, deck), False
    cards: list[int] = []
    for rank, _ in written:
        gone = (*taken, *cards)
        suits_used = Counter(map(suit_of, gone))
        of_rank = [card for card in reversed(DECK) if rank_of(card) == rank]
        free = [card for card in of_rank if gone.count(card) < deck.copies[card]]
        if not free:
            held = sum(deck.copies[card] for card in of_rank)
            raise CardError(
                f"{quoted(text)} needs more cards of rank {RANKS[rank]} than are left. "
                f"The deck has {held}."
            )
        cards.append(min(free, key=lambda card: suits_used[suit_of(card)]))
    return tuple(cards), True


def _in_letters(text: object) -> str:
    """Return the text in lower case, with a letter or digit in place of each symbol and word."""

    def repeated(match: re.Match[str]) -> str:
        if not match[1]:
            raise CardError(
                f"{quoted(text)} does not say how many {match[0]}. "
                f"Write 'two {match[0]}', or each card."
            )
        return " ".join([match[2]] * _COUNTS[match[1]]) + " "

    parts = [text] if isinstance(text, str) else text
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        raise CardError(f"{quoted(text)} is not text, or a list of cards as text. {_EXAMPLE}")
    joined = " ".join(parts)
    if len(joined) > _MOST_CHARACTERS:
        raise CardError(f"{quoted(text)} is too long to be a hand of cards. {_EXAMPLE}")
    plain = " ".join(unicodedata.normalize("NFKC", joined).casefold().split())
    plain = _SEVERAL.sub(repeated, _ARTICLE.sub("", plain))
    return _WORD.sub(lambda word: _WORDS[word[1]], plain).translate(_SYMBOLS)


def _unreadable(text: object, rest: str) -> CardError:
    if rest[0].isascii():
        return CardError(f"Cannot read a card at {quoted(rest)} in {quoted(text)}. {_EXAMPLE}")
    name = unicodedata.name(rest[0], f"U+{ord(rest[0]):04X}").lower().replace("small ", "")
    if rest[0].isalpha() and name.startswith(("cyr", "greek")):
        name += ", which only looks like a Latin one"
    return CardError(f"{quoted(text)} holds the {name}, and that is no rank or suit. {_EXAMPLE}")


def _scan(text: object) -> list[_Written]:
    plain = _in_letters(text)
    tokens = [token for token in _TOKEN.finditer(plain) if token.lastgroup]
    for token in tokens:
        if token.lastgroup == "stray":
            raise _unreadable(text, plain[token.start() :])
    kinds = [token.lastgroup for token in tokens if token.lastgroup != "open"]
    order = ("suit", "rank") if kinds[:1] == ["suit"] else ("rank", "suit")
    cards: list[_Written] = []
    bracketed = False
    while tokens:
        if tokens[0].lastgroup == "open":
            tokens.pop(0)
            bracketed = True
            continue
        card = _take_card(text, tokens, order)
        # "ace of spades (As)" is one card.
        if not (bracketed and card.suit is not None and cards[-1:] == [card]):
            cards.append(card)
        bracketed = False
    return cards


def _take_card(text: object, tokens: list[re.Match[str]], order: tuple[str, str]) -> _Written:
    """Remove one card's rank and suit from the front of the tokens."""
    first = tokens[0]
    parts = {}
    for kind in order:
        if tokens and tokens[0].lastgroup == kind:
            parts[kind] = tokens.pop(0)[0]
    rank = parts.get("rank")
    suit = parts.get("suit")
    if rank is None or (rank == "0" and suit is None):
        raise _unreadable(text, first.string[first.start() :])
    letter = "T" if rank in ("0", "10") else rank.upper()
    return _Written(RANKS.index(letter), SUITS.index(suit) if suit else None)


def _with_its_suit(text: object, card: _Written) -> int:
    if card.suit is None:
        raise CardError(f"The {RANKS[card.rank]} in {quoted(text)} has no suit. {_EXAMPLE}")
    return card_of(card.rank, card.suit)
