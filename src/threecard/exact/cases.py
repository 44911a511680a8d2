"""The cases of a strategy card: what the dealer shows, as far as a person would tell it apart."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import DECK, RANKS, WHOLE_DECK, card_mask, rank_of, write_ranks
from threecard.game.condition import Condition, Count, Number, Operation
from threecard.game.model import Group, group_of
from threecard.game.strategy import all_of
from threecard.lookup.hands import Array, hand_tables, hand_ways
from threecard.lookup.views import Views


class Case(NamedTuple):
    title: str
    # It is `ALWAYS` if no card is exposed.
    when: Condition
    views: Array


def cases_for(views: Views) -> list[Case]:
    """Return a case for each mix of groups under a read, and otherwise for each mix of ranks."""
    exposed = hand_tables(views.exposed)
    dealt = np.flatnonzero(hand_ways(views.deck, views.exposed))
    mixes = (views.table[0] if views.read else exposed.rank_set)[dealt]
    cases = []
    for mix in sorted(set(mixes.tolist())):
        hands = dealt[mixes == mix]
        cards = exposed.cards[hands[0]].tolist()
        title, when = _groups_up(views.read, cards) if views.read else _ranks_up(cards)
        cases.append(Case(title, when, np.flatnonzero(np.bincount(views.table[:, hands].ravel()))))
    return cases


def ranks_exposed(ranks: Iterable[int], count: int) -> Condition:
    """Return the condition that so many of the exposed cards are of these ranks."""
    ranks = tuple(ranks)
    mask = card_mask(card for card in DECK if rank_of(card) in ranks)
    return _exposed(tuple(RANKS[rank] for rank in ranks), mask, count)


def _ranks_up(cards: list[int]) -> tuple[str, Condition]:
    ranks = sorted(map(rank_of, cards), reverse=True)
    counts = [ranks_exposed([rank], count) for rank, count in Counter(ranks).items()]
    return write_ranks(ranks), all_of(*counts)


def _groups_up(read: tuple[Group, ...], cards: list[int]) -> tuple[str, Condition]:
    groups = sorted((group_of(read, card) for card in cards), key=read.index)
    named = tuple(word for group in read for word in group.words)
    counts = [
        _exposed(group.words, group.mask, count)
        if group.words
        else _exposed(named, WHOLE_DECK ^ group.mask, len(cards) - count)
        for group, count in Counter(groups).items()
    ]
    return ", with ".join(group.title for group in groups), all_of(*counts)


def _exposed(words: tuple[str, ...], mask: int, count: int) -> Condition:
    text = f"up.count({', '.join(map(repr, words))}) == {count}"
    return Condition(text, Operation("==", Count("up", mask), Number(count)))
