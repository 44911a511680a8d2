"""Cards and their notation. A card is the integer `suit * 13 + rank`, so a set of cards is a 52-bit mask."""

from collections.abc import Iterable, Sequence

from threecard.core.errors import DealError, quoted

Cards = tuple[int, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)
QUEEN, ACE = RANKS.index("Q"), RANKS.index("A")
SPADES = SUITS.index("s")
RED_SUITS = (SUITS.index("d"), SUITS.index("h"))
DECK: Cards = tuple(range(52))
WHOLE_DECK = (1 << 52) - 1  # as a mask

_TEXTS = tuple(rank + suit for suit in SUITS for rank in RANKS)


def write_cards(cards: Iterable[int]) -> str:
    return " ".join([_TEXTS[card] for card in cards])


def card_texts(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple([_TEXTS[card] for card in cards])


def write_ranks(ranks: Iterable[int]) -> str:
    return "-".join(RANKS[rank] for rank in ranks)


def card_name(card: int) -> str:
    return f"{RANK_NAMES[card % 13]} of {SUIT_NAMES[card // 13]}"


def card_mask(cards: Iterable[int]) -> int:
    return sum([1 << card for card in cards])


def cards_in(mask: int) -> Cards:
    return tuple(card for card in DECK if mask >> card & 1)


def is_red(card: int) -> bool:
    return card // 13 in RED_SUITS


def is_suit_blind(mask: int) -> bool:
    """Whether the mask holds whole ranks only."""
    return len({(mask >> 13 * suit) & 0x1FFF for suit in range(4)}) == 1


def require_distinct(cards: Sequence[int]) -> None:
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise DealError(
            f"{_TEXTS[twice]} (the {card_name(twice)}) appears twice. A deck has one of each card."
        )


def require_count(cards: Cards, count: int, whose: str) -> None:
    if len(cards) != count:
        raise DealError(
            f"{whose} needs {count} cards, but {quoted(write_cards(cards))} has {len(cards)}."
        )
