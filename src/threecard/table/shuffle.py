"""The table's shuffle. The seeded one never changes: `docs/playing.md` specifies it."""

import hashlib
import itertools
import secrets
import struct
from collections.abc import Callable, Iterator

from threecard.cards.deck import STANDARD_DECK, Cards, Deck

_WORD_VALUES = 2**32


def shuffled(
    seed: int | None, round_number: int, deck: Deck = STANDARD_DECK, *, count: int | None = None
) -> Cards:
    """Return the deck after a Fisher-Yates shuffle, or only its top `count` cards.

    With no seed, the shuffle draws on the operating system's randomness.

    >>> from threecard.cards.deck import write_cards
    >>> write_cards(shuffled(1, 1, count=6))
    'Js 7d 8c 4h 2s Th'
    """
    below = secrets.randbelow if seed is None else _seeded_draws(seed, round_number)
    cards = list(deck.cards)
    for place in range(deck.size - 1)[:count]:
        other = place + below(deck.size - place)
        cards[place], cards[other] = cards[other], cards[place]
    return tuple(cards[:count])


def _seeded_words(seed: int, round_number: int) -> Iterator[int]:
    for block in itertools.count():
        digest = hashlib.sha256(f"threecard:{seed}:{round_number}:{block}".encode()).digest()
        yield from struct.unpack(">8I", digest)


def _seeded_draws(seed: int, round_number: int) -> Callable[[int], int]:
    """Return a function that draws a whole number below its argument, all equally likely."""
    words = _seeded_words(seed, round_number)

    def below(size: int) -> int:
        # The words from here up would favour the small remainders, so they are passed over.
        limit = _WORD_VALUES - _WORD_VALUES % size
        return next(word for word in words if word < limit) % size

    return below
