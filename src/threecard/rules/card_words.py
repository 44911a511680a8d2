"""The words that pick cards out of the deck, for `count` and for `read`."""

from threecard.core.card_text import read_cards
from threecard.core.cards import DECK, RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SYMBOLS, card_mask, is_red
from threecard.core.errors import CardError, RulesError, quoted
from threecard.core.ranking import plural

WHOLE_DECK = card_mask(DECK)


def _words() -> dict[str, int]:
    red = card_mask(filter(is_red, DECK))
    masks = {"red": red, "black": WHOLE_DECK - red}
    for rank, name in enumerate(RANK_NAMES):
        short = RANKS[rank].lower()
        masks |= dict.fromkeys((short, short.replace("t", "10"), name, plural(rank)), card_mask(DECK[rank::13]))
    for suit, name in enumerate(SUIT_NAMES):
        masks |= dict.fromkeys((name, name[:-1], SUIT_SYMBOLS[suit]), card_mask(DECK[13 * suit :][:13]))
    return masks


_MASKS = _words()


def read_card_word(word: str) -> int:
    """The mask of the cards that fit a rank, a card, a suit or a colour."""
    if mask := _MASKS.get(word.strip().casefold()):
        return mask
    try:
        cards = read_cards(word)
    except CardError:
        cards = ()
    if len(cards) != 1:
        raise RulesError(
            f"{quoted(word)} does not pick cards. Use a rank ('7'), a card ('7h'), a suit ('hearts'), 'red' or "
            "'black', each as a word of its own."
        )
    return card_mask(cards)


def is_suit_blind(mask: int) -> bool:
    """Whether the mask holds whole ranks only."""
    return len({(mask >> 13 * suit) & 0x1FFF for suit in range(4)}) == 1
