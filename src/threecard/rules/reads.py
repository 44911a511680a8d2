"""A partial read: the seat learns only which group the dealer's exposed card is in."""

import re
from typing import NamedTuple

from threecard.core.cards import Cards, card_texts, cards_in, write_cards
from threecard.core.errors import RulesError, quoted
from threecard.core.names import listed
from threecard.rules.card_words import WHOLE_DECK, is_suit_blind, read_card_word

LEFT_OVER = "other"


class Group(NamedTuple):
    words: tuple[str, ...]  # as `count` takes them; none for the cards left over
    mask: int

    @property
    def name(self) -> str:
        return " ".join(self.words) or LEFT_OVER

    @property
    def title(self) -> str:
        return listed(self.words, "or") if self.words else "any other card"


def read_groups(text: str) -> tuple[Group, ...]:
    """`A; J Q K`. The cards left over make one more group."""
    groups: list[Group] = []
    taken = 0
    for part in [] if text.strip().casefold() in ("", "none") else text.split(";"):
        words = tuple(dict.fromkeys(re.findall(r"[^\s,'\"]+", part)))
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


def group_of(groups: tuple[Group, ...], card: int) -> Group:
    return next(group for group in groups if (group.mask >> card) & 1)


def group_named(groups: tuple[Group, ...], text: object) -> Group | None:
    """By its name or its title, as text or as a list of words."""
    words = " ".join(map(str, text)) if isinstance(text, list | tuple) else str(text)
    plain = " ".join(words.casefold().split())
    return next((group for group in groups if plain in (group.name.casefold(), group.title.casefold())), None)


def seen_as(groups: tuple[Group, ...], exposed: Cards) -> tuple[str, ...]:
    """The exposed cards as the seat knows them: by name, or under a partial read by their group's."""
    return (group_of(groups, exposed[0]).name,) if groups else card_texts(exposed)


def reads_suits(groups: tuple[Group, ...]) -> bool:
    return not all(is_suit_blind(group.mask) for group in groups)
