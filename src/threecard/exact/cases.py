"""The cases of a strategy card: what the dealer shows, as far as a person would tell it apart."""

from typing import NamedTuple

import numpy as np

from threecard.cards.deck import RANKS, write_ranks
from threecard.game.model import Group
from threecard.lookup.hands import Array, hand_tables, rank_sets_of


class Case(NamedTuple):
    title: str
    when: str  # as a condition; empty if there is no other case
    views: Array  # the sets of exposed cards in it


def counted_up(words: tuple[str, ...]) -> str:
    return f"up.count({', '.join(map(repr, words))})"


def cases_for(exposed: int, read: tuple[Group, ...]) -> list[Case]:
    """By the group read, or else by the ranks exposed."""
    if read:
        named = tuple(word for group in read for word in group.words)
        return [
            Case(
                group.title,
                f"{counted_up(group.words)} == 1" if group.words else f"{counted_up(named)} == 0",
                np.flatnonzero(hand_tables(1).masks & group.mask),
            )
            for group in read
        ]
    cases, rank_set = [], rank_sets_of(hand_tables(exposed).cards)
    for number, ranks in enumerate(hand_tables(exposed).rank_sets.tolist()):
        counts = (
            f"{counted_up((RANKS[rank],))} == {ranks.count(rank)}"
            for rank in sorted(set(ranks), reverse=True)
        )
        cases.append(
            Case(
                write_ranks(reversed(ranks)),
                " and ".join(counts),
                np.flatnonzero(rank_set == number),
            )
        )
    return cases
