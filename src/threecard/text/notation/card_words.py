"""The words that pick cards out of the deck, for `count` and for `read`."""

import re
from functools import reduce

from threecard.cards.deck import (
    DECK,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    WHOLE_DECK,
    card_mask,
    cards_in,
    is_red,
    write_cards,
)
from threecard.cards.ranking import plural
from threecard.core.errors import CardError, RulesError, quoted
from threecard.core.names import normalize_name
from threecard.game.model import Group
from threecard.text.notation.cards import read_cards


def _words() -> dict[str, int]:
    red = card_mask(filter(is_red, DECK))
    masks = {"red": red, "black": WHOLE_DECK - red}
    for rank, name in enumerate(RANK_NAMES):
        short = RANKS[rank].lower()
        masks |= dict.fromkeys(
            (short, short.replace("t", "10"), name, plural(rank)), card_mask(DECK[rank::13])
        )
    for suit, name in enumerate(SUIT_NAMES):
        masks |= dict.fromkeys(
            (name, name[:-1], SUIT_SYMBOLS[suit]), card_mask(DECK[13 * suit :][:13])
        )
    faces = card_mask(card for card in DECK if RANKS[card % 13] in "JQK")
    return (
        masks
        | dict.fromkeys(("face", "faces", "picture", "pictures", "paint"), faces)
        | {"deuces": masks["2"]}
    )


_MASKS = _words()
_THE_REST = (
    "other",
    "others",
    "anyother",
    "anyothercard",
    "othercards",
    "rest",
    "therest",
    "else",
    "anythingelse",
)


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


def _split(text: str) -> tuple[str, ...]:
    """Into words that pick cards, as people list them: `J, Q or K`, `face cards`, `2 to 5`."""

    def run(ends: re.Match[str]) -> str:
        low, high = sorted(cards_in(read_card_word(end))[0] % 13 for end in ends.groups())
        return " ".join(RANKS[low : high + 1])

    words = re.findall(
        r"[^\s,'\"]+", re.sub(r"(?i)\b(10|[2-9tjqka]) to (10|[2-9tjqka])\b", run, text)
    )
    return tuple(
        dict.fromkeys(
            word for word in words if word.casefold() not in ("or", "and", "card", "cards", "any")
        )
    )


def read_card_words(text: str) -> int:
    """The mask of all that some words pick: `A K 4 7`."""
    return (
        0
        if text.strip().casefold() in ("", "none")
        else reduce(int.__or__, map(read_card_word, _split(text)), 0)
    )


def write_card_words(mask: int) -> str:
    words = []
    for word in (*SUIT_NAMES, *reversed(RANKS)):
        if mask & read_card_word(word) == read_card_word(word):
            words.append(word)
    rest = mask & ~reduce(int.__or__, map(read_card_word, words), 0)
    return " ".join([*words, *write_cards(cards_in(rest)).split()]) or "none"


def read_groups(text: str) -> tuple[Group, ...]:
    """`A; J Q K`. The cards left over make one more group."""
    groups: list[Group] = []
    taken = 0
    for part in [] if text.strip().casefold() in ("", "none") else text.split(";"):
        words = () if normalize_name(part) in _THE_REST else _split(part)
        mask = 0
        for word in words:
            mask |= read_card_word(word)
        if mask & taken:
            card = write_cards(cards_in(mask & taken)[:1])
            raise RulesError(
                f"{card} is in {quoted(part.strip())} and in an earlier group. Put each card in one group."
            )
        if words:
            groups.append(Group(words, mask))
        taken |= mask
    return (*groups, Group((), WHOLE_DECK - taken)) if 0 < taken < WHOLE_DECK else tuple(groups)


def write_groups(groups: tuple[Group, ...]) -> str:
    return "; ".join(group.name for group in groups if group.words) or "none"


def group_named(groups: tuple[Group, ...], text: object) -> Group | None:
    """By its name or its title, as text or as a list of words."""
    words = " ".join(map(str, text)) if isinstance(text, list | tuple) else str(text)
    plain = " ".join(words.casefold().split())
    return next(
        (group for group in groups if plain in (group.name.casefold(), group.title.casefold())),
        None,
    )
