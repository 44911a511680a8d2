"""These words pick cards out of the deck, for `count`, `wild`, `remove` and `read`."""

import re
from collections.abc import Iterable

from threecard.cards.deck import (
    DECK,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    WHOLE_DECK,
    card_mask,
    card_texts,
    cards_in,
    is_red,
    rank_of,
    suit_of,
)
from threecard.cards.ranking import plural
from threecard.core.errors import CardError, RulesError, quoted
from threecard.core.names import normalize_name
from threecard.game.model import Group
from threecard.text.notation.cards import read_cards, read_ranks


def _words_for(card: int) -> list[str]:
    """Return every word that picks this card, along with others."""
    rank = rank_of(card)
    suit = SUIT_NAMES[suit_of(card)]
    letter = RANKS[rank].lower()
    words = [letter, letter.replace("t", "10"), RANK_NAMES[rank], plural(rank)]
    words += [suit, suit.removesuffix("s"), SUIT_SYMBOLS[suit_of(card)]]
    words.append("red" if is_red(card) else "black")
    if letter in "jqk":
        words += ["face", "faces", "picture", "pictures", "paint"]
    return [*words, "deuces"] if letter == "2" else words


_MASKS: dict[str, int] = {}
for _card in DECK:
    for _word in _words_for(_card):
        _MASKS[_word] = _MASKS.get(_word, 0) | 1 << _card

_THE_REST = re.compile(r"(any)?other(s|cards?)?|(the)?rest|(anything)?else")
_RANK = "(10|[2-9tjqka])"
_RUN = re.compile(rf"(?i)\b{_RANK} to {_RANK}\b")
_GLUED_RANKS = re.compile(rf"(?i){_RANK}+|{_RANK}(-{_RANK}){{2,}}")


def read_card_word(word: str) -> int:
    """Return the mask of the cards that fit a rank, a card, a suit or a colour."""
    if mask := _MASKS.get(word.strip().casefold()):
        return mask
    try:
        cards = read_cards(word)
    except CardError:
        cards = ()
    if len(cards) != 1:
        raise RulesError(
            f"{quoted(word)} does not pick cards. Use a rank ('7'), a card ('7h'), a suit "
            "('hearts'), 'red' or 'black', each as a word of its own."
        )
    return card_mask(cards)


def mask_of(words: Iterable[str]) -> int:
    """Return the mask of the cards that fit any of the words."""
    mask = 0
    for word in words:
        mask |= read_card_word(word)
    return mask


def _split(text: str) -> tuple[str, ...]:
    """Split a list as people write it: `J, Q or K`, `face cards`, `2 to 5`, `AK47`, `A-K-4-7`."""
    words = []
    for word in re.findall(r"[^\s,'\"]+", _RUN.sub(_spell_run, text)):
        ranks = re.findall(r"10|\w", word)
        # `22` is more likely a slip than a list, and `2-5` could be a run.
        if _GLUED_RANKS.fullmatch(word) and len(set(ranks)) == len(ranks):
            words += ranks
        elif word.casefold() not in ("or", "and", "card", "cards", "any"):
            words.append(word)
    return tuple(dict.fromkeys(words))


def _spell_run(run: re.Match[str]) -> str:
    low, high = sorted(read_ranks(" ".join(run.groups())))
    return " ".join(RANKS[low : high + 1])


def read_card_words(text: str) -> int:
    """Return the mask of all the cards that a list of words picks, such as `A K 4 7`."""
    return mask_of(_split(text))


def write_card_words(mask: int) -> str:
    """Write a mask as its whole suits, its whole ranks, and then any other cards."""
    words = [word for word in (*SUIT_NAMES, *reversed(RANKS)) if not read_card_word(word) & ~mask]
    return " ".join([*words, *card_texts(cards_in(mask & ~mask_of(words)))])


def read_groups(text: str) -> tuple[Group, ...]:
    """Read groups such as `A; J Q K`. The cards left over make one more group."""
    groups = []
    taken = 0
    for part in text.split(";"):
        words = () if _THE_REST.fullmatch(normalize_name(part)) else _split(part)
        mask = mask_of(words)
        if twice := card_texts(cards_in(mask & taken)):
            raise RulesError(
                f"{twice[0]} is in {quoted(part.strip())} and in an earlier group. "
                "Put each card in one group."
            )
        if words:
            groups.append(Group(words, mask))
        taken |= mask
    if 0 < taken < WHOLE_DECK:
        groups.append(Group((), WHOLE_DECK - taken))
    return tuple(groups)


def write_groups(groups: tuple[Group, ...]) -> str:
    return "; ".join(group.name for group in groups if group.words)


def group_named(groups: tuple[Group, ...], text: object) -> Group | None:
    """Find a group by its name or its title, given as text or as a list of words."""
    words = " ".join(map(str, text)) if isinstance(text, list | tuple) else str(text)
    plain = " ".join(words.casefold().split())
    for group in groups:
        if plain in (group.name.casefold(), group.title.casefold()):
            return group
    return None
