"""Cards and their notation. A card is the integer `suit * 13 + rank`, so a set of cards is a 52-bit mask."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from threecard.core.errors import CardError, DealError, quoted

Cards = tuple[int, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
QUEEN, ACE = RANKS.index("Q"), RANKS.index("A")
SPADES = SUITS.index("s")
RED_SUITS = (SUITS.index("d"), SUITS.index("h"))
DECK: Cards = tuple(range(52))

_TEXTS = tuple(rank + suit for suit in SUITS for rank in RANKS)
_BY_TEXT = {text: card for card, text in enumerate(_TEXTS)}
_RANK_WORDS = {name: RANKS[rank].lower() for rank, name in enumerate(RANK_NAMES)} | {"deuce": "2"}
_WORDS = _RANK_WORDS | {name[:-1]: suit for name, suit in zip(SUIT_NAMES, SUITS, strict=True)} | {"of": "", "and": ""}
_WORD = re.compile(rf"\b({'|'.join(_WORDS)})s?\b")
_SYMBOLS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_SEPARATORS = r"[\s,;/|_.:+\-–—\[\]()'\"]*"
_CARD = re.compile(rf"{_SEPARATORS}(10|[2-9tjqka])(?:[\s-]*([cdhs]))?{_SEPARATORS}")
_EXAMPLE = "Write a rank (2-9, 10 or T, J, Q, K, A) and a suit (s, h, d, c), as in 'Qs 6h 4d'."


def write_cards(cards: Iterable[int]) -> str:
    return " ".join([_TEXTS[card] for card in cards])


def write_ranks(ranks: Iterable[int]) -> str:
    return "-".join(RANKS[rank] for rank in ranks)


def card_name(card: int) -> str:
    return f"{RANK_NAMES[card % 13]} of {SUIT_NAMES[card // 13]}"


def is_red(card: int) -> bool:
    return card // 13 in RED_SUITS


def read_cards(text: str) -> Cards:
    """Cards in the order written. Every card needs its suit."""
    try:  # our own notation, which a large log is full of
        cards = tuple([_BY_TEXT[word] for word in text.split()])
    except (KeyError, AttributeError):
        cards = _with_suits(text, _scan(text))
    require_distinct(cards)
    return cards


def read_ranks(text: str) -> tuple[int, ...]:
    """The ranks of `Q-6-4` or `Q64`."""
    scanned = _scan(text)
    if any(suit is not None for _, suit in scanned):
        raise CardError(f"{quoted(text)} has suits, which do not count here. Write ranks alone, as in 'Q-6-4'.")
    ranks = tuple(rank for rank, _ in scanned)
    _require_in_deck(text, ranks)
    return ranks


def read_loose_cards(text: str, *, taken: Cards = ()) -> tuple[Cards, bool]:
    """Cards, or ranks alone given suits that are as mixed as possible; and whether suits were assumed."""
    scanned = _scan(text)
    if not scanned or any(suit is not None for _, suit in scanned):
        return read_cards(text), False
    _require_in_deck(text, [rank for rank, _ in scanned] + [card % 13 for card in taken])
    cards: list[int] = []
    for rank, _ in scanned:
        used = Counter(card // 13 for card in (*taken, *cards))
        free = [card for card in reversed(DECK[rank::13]) if card not in taken and card not in cards]
        cards.append(min(free, key=lambda card: used[card // 13]))
    return tuple(cards), True


def require_distinct(cards: Sequence[int]) -> None:
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise DealError(f"{_TEXTS[twice]} (the {card_name(twice)}) appears twice. A deck has one of each card.")


def require_count(cards: Cards, count: int, whose: str) -> None:
    if len(cards) != count:
        raise DealError(f"{whose} needs {count} cards, but {quoted(write_cards(cards))} has {len(cards)}.")


def _require_in_deck(text: str, ranks: Iterable[int]) -> None:
    for rank, count in Counter(ranks).items():
        if count > 4:
            raise CardError(f"{quoted(text)} needs {count} cards of rank {RANKS[rank]}. A deck has four.")


def _scan(text: object) -> list[tuple[int, int | None]]:
    if not isinstance(text, str):
        raise CardError(f"{quoted(text)} is not text. {_EXAMPLE}")
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_SYMBOLS).strip()
    plain = _WORD.sub(lambda word: _WORDS[word[1]], plain)
    found: list[tuple[int, int | None]] = []
    at = 0
    while at < len(plain):
        match = _CARD.match(plain, at)
        if not match:
            raise CardError(f"Cannot read a card at {quoted(plain[at:])} in {quoted(text)}. {_EXAMPLE}")
        rank = RANKS.index(match[1].replace("10", "t").upper())
        found.append((rank, SUITS.index(match[2]) if match[2] else None))
        at = match.end()
    return found


def _with_suits(text: str, scanned: list[tuple[int, int | None]]) -> Cards:
    cards = []
    for rank, suit in scanned:
        if suit is None:
            raise CardError(f"The {RANKS[rank]} in {quoted(text)} has no suit. {_EXAMPLE}")
        cards.append(suit * 13 + rank)
    return tuple(cards)
