"""The table's shuffle. The seeded one is frozen: `docs/playing.md` specifies it, and tests hold its vectors."""

import hashlib
import itertools
import secrets
import struct
from collections.abc import Callable

from threecard.cards.deck import DECK, Cards


def shuffled(seed: int | None, round_number: int, count: int = len(DECK)) -> Cards:
    """The top `count` cards of a deck from the operating system's randomness, or from `seed` and the round's number."""
    below = secrets.randbelow if seed is None else _seeded_draws(seed, round_number)
    deck = list(DECK)
    for place in range(min(count, len(deck) - 1)):
        other = place + below(len(deck) - place)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck[:count])


def _seeded_draws(seed: int, round_number: int) -> Callable[[int], int]:
    digests = (
        hashlib.sha256(f"threecard:{seed}:{round_number}:{n}".encode()).digest()
        for n in itertools.count()
    )
    words = (word for digest in digests for word in struct.unpack(">8I", digest))

    def below(size: int) -> int:
        while (word := next(words)) >= 2**32 - 2**32 % size:
            pass
        return int(word % size)

    return below
