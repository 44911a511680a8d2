"""Cards, decks and their notation.

A card is the integer `suit * 13 + rank`. A hand is a tuple of cards, and from a shoe it may hold
one card twice. A mask has a bit for each card, and names a kind of card, such as the red ones.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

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
RANK_COUNT = len(RANKS)
SUIT_COUNT = len(SUITS)
CARD_COUNT = RANK_COUNT * SUIT_COUNT

JACK, QUEEN, KING, ACE = map(RANKS.index, "JQKA")
SPADES = SUITS.index("s")
RED_SUITS = (SUITS.index("d"), SUITS.index("h"))

# Each different card, once. What a game deals from is its `Deck`.
DECK: Cards = tuple(range(CARD_COUNT))
# The masks of every card, and of every rank of the lowest suit.
WHOLE_DECK = (1 << CARD_COUNT) - 1
WHOLE_SUIT = (1 << RANK_COUNT) - 1

_TEXTS = tuple(rank + suit for suit in SUITS for rank in RANKS)


def card_of(rank: int, suit: int) -> int:
    return suit * RANK_COUNT + rank


def rank_of(card: int) -> int:
    return card % RANK_COUNT


def suit_of(card: int) -> int:
    return card // RANK_COUNT


def is_red(card: int) -> bool:
    return suit_of(card) in RED_SUITS


def is_suited(cards: Iterable[int]) -> bool:
    return len({suit_of(card) for card in cards}) == 1


def card_texts(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple([_TEXTS[card] for card in cards])


def write_cards(cards: Iterable[int]) -> str:
    return " ".join(card_texts(cards))


def write_ranks(ranks: Iterable[int]) -> str:
    return "-".join(RANKS[rank] for rank in ranks)


def card_name(card: int) -> str:
    return f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"


def card_mask(cards: Iterable[int]) -> int:
    return sum(1 << card for card in set(cards))


def cards_in(mask: int) -> Cards:
    return tuple(card for card in DECK if mask >> card & 1)


def is_suit_blind(mask: int) -> bool:
    """Return whether the mask holds whole ranks only."""
    return len({mask >> card_of(0, suit) & WHOLE_SUIT for suit in range(SUIT_COUNT)}) == 1


@dataclass(frozen=True, repr=False)
class Deck:
    """A deck is how many copies there are of each card.

    A shoe, a stripped deck and a deck with some cards already seen differ only in those numbers.

    >>> shoe = Deck.of(decks=6)
    >>> shoe.size, shoe.without([0, 0]).copies[:3]
    (312, (4, 6, 6))
    """

    copies: tuple[int, ...]

    @classmethod
    def of(cls, decks: int = 1, removed: int = 0) -> "Deck":
        """Return a shoe of whole decks, each without the cards in the mask `removed`."""
        return cls(tuple(0 if removed >> card & 1 else decks for card in DECK))

    @cached_property
    def cards(self) -> Cards:
        """Every copy of every card in rising order, which is the order before a shuffle."""
        return tuple(card for card in DECK for _ in range(self.copies[card]))

    @property
    def size(self) -> int:
        return len(self.cards)

    @property
    def repeats(self) -> bool:
        """Whether one card can be dealt twice in a round."""
        return max(self.copies) > 1

    def holds(self, cards: Iterable[int]) -> bool:
        """Return whether all these cards can be dealt together."""
        return all(held <= self.copies[card] for card, held in Counter(cards).items())

    def require_holds(self, cards: Iterable[int]) -> None:
        """Raise a `DealError` that names the first card of which there are too few copies."""
        for card, held in Counter(cards).items():
            copies = self.copies[card]
            if held <= copies:
                continue
            name = f"{_TEXTS[card]} (the {card_name(card)})"
            if not copies:
                raise DealError(f"{name} is not in the deck: it has been removed or seen.")
            times = "twice" if held == 2 else f"{held} times"
            if self.repeats:
                raise DealError(f"{name} appears {times}, but the shoe holds only {copies}.")
            raise DealError(f"{name} appears {times}. A deck has one of each card.")

    def without(self, cards: Sequence[int]) -> "Deck":
        """Return the deck less one copy for each mention of a card, or raise a `DealError`."""
        self.require_holds(cards)
        return Deck(tuple(copies - cards.count(card) for card, copies in enumerate(self.copies)))

    def __repr__(self) -> str:
        return f"Deck({''.join(map(str, self.copies))})"


STANDARD_DECK = Deck.of()


def require_count(cards: Cards, count: int, whose: str) -> None:
    if len(cards) != count:
        given = quoted(write_cards(cards))
        raise DealError(f"{whose} needs {count} cards, but {given} has {len(cards)}.")
