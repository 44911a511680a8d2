"""The cases of a strategy card: what the dealer shows, as far as a person would tell it apart."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import DECK, RANK_COUNT, RANKS, WHOLE_DECK, card_mask, rank_of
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
    groups = views.read or tuple(_group_of_ranks([rank]) for rank in reversed(range(RANK_COUNT)))
    cases = []
    for mix in sorted(set(mixes.tolist())):
        hands = dealt[mixes == mix]
        cards = exposed.cards[hands[0]].tolist()
        shown = sorted((group_of(groups, card) for card in cards), key=groups.index)
        title = (", with " if views.read else "-").join(group.title for group in shown)
        when = all_of(*(_exposed(views, group, count) for group, count in Counter(shown).items()))
        cases.append(Case(title, when, np.flatnonzero(np.bincount(views.table[:, hands].ravel()))))
    return cases


def ranks_exposed(ranks: Sequence[int], count: int) -> Condition:
    """Return the condition that `count` of the exposed cards are of these ranks."""
    return _count_is(_group_of_ranks(ranks), count)


def _group_of_ranks(ranks: Sequence[int]) -> Group:
    mask = card_mask(card for card in DECK if rank_of(card) in ranks)
    return Group(tuple(RANKS[rank] for rank in ranks), mask)


def _exposed(views: Views, group: Group, count: int) -> Condition:
    if group.words:
        return _count_is(group, count)
    # The cards left over have no words, and so all the others are counted.
    named = tuple(word for other in views.read for word in other.words)
    return _count_is(Group(named, WHOLE_DECK ^ group.mask), views.exposed - count)


def _count_is(group: Group, count: int) -> Condition:
    text = f"up.count({', '.join(map(repr, group.words))}) == {count}"
    return Condition(text, Operation("==", Count("up", group.mask), Number(count)))
