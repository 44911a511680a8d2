"""The cases of a strategy card: what the dealer shows, as far as a person would tell it apart."""

from functools import cache
from typing import NamedTuple

import numpy as np

from threecard.core.cards import RANKS, write_ranks
from threecard.lookup.hands import Array, all_hands, hand_masks, rank_sets, rank_sets_of
from threecard.rules.reads import Group


class Case(NamedTuple):
    title: str
    when: str  # as a condition; empty if there is no other case
    views: Array  # the sets of exposed cards in it


def counted_up(words: tuple[str, ...]) -> str:
    return f"up.count({', '.join(map(repr, words))})"


@cache
def cases_for(exposed: int, read: tuple[Group, ...]) -> list[Case]:
    """By the group read, or else by the ranks exposed."""
    if read:
        named = tuple(word for group in read for word in group.words)
        return [
            Case(
                group.title,
                f"{counted_up(group.words)} == 1" if group.words else f"{counted_up(named)} == 0",
                np.flatnonzero(hand_masks(1) & group.mask),
            )
            for group in read
        ]
    cases, rank_set = [], rank_sets_of(all_hands(exposed))
    for number, ranks in enumerate(rank_sets(exposed).tolist()):
        counts = (f"{counted_up((RANKS[rank],))} == {ranks.count(rank)}" for rank in sorted(set(ranks), reverse=True))
        cases.append(Case(write_ranks(reversed(ranks)), " and ".join(counts), np.flatnonzero(rank_set == number)))
    return cases
