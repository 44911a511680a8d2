"""The plain counter: it sets each hand of the seat's against every dealer's hand and every board.

It answers any rules about three cards, for any deck. The deals with a dealer's hand d behind a
seat's hand h number `ways(copies - h, d)`, and each is added to the column that its cell gives.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from threecard.exact.spots import Spots
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array, hand_tables, ways_beside

# Some deals, as three arrays of one shape: a group, a column, and how many deals have those two.
Deals = tuple[Array, Array, Array]
Walk = Callable[[Grading, Array, Array, Array], Iterator[Deals]]


def walk(grading: Grading, hand: Array, groups: Array, dealers: Array) -> Iterator[Deals]:
    """Yield the deals behind one hand of the seat's, one board at a time.

    `groups` and `dealers` are listed by [which cards are exposed, dealer's hand]. They give each a
    number to count it under, and the ways in which it can be dealt.
    """
    grade = int(grading.seat.of(hand))
    cells = grading.cells_against(hand)
    if not grading.board_size:
        yield groups, grading.columns_in(grade, cells), dealers
        return
    # A game with a board has one copy of a card at most.
    board_cells = grading.board_cells(hand[None])[0]
    for board in np.flatnonzero(ways_beside(grading.spec.deck, hand, grading.board_size)):
        apart = hand_tables(3).masks & hand_tables(grading.board_size).masks[board] == 0
        yield groups, grading.columns_in(grade, cells + board_cells[board]), dealers * apart


def add_deals(deals: Iterator[Deals], group_count: int, width: int) -> Array:
    """Return the number of deals by [group, column].

    >>> groups, columns = np.array([0, 1, 1]), np.array([1, 0, 0])
    >>> add_deals(iter([(groups, columns, np.array([5, 2, 4]))]), 2, 2).tolist()
    [[0, 5], [6, 0]]
    """
    counts = np.zeros(group_count * width, np.int64)
    for groups, columns, ways in deals:
        np.add.at(counts, (groups * width + columns).ravel(), ways.ravel())
    return counts.reshape(group_count, width)


@dataclass(frozen=True, eq=False)
class WalkedSpots(Spots):
    """These spots are counted afresh for each question, and so they take no memory."""

    walk: Walk = walk

    @property
    def _row_size(self) -> int:
        return len(hand_tables(3).cards)

    def _deals(self, at: int, group_of_view: Array) -> Iterator[Deals]:
        spec = self.grading.spec
        hand = self.classes.cards[at]
        by_exposed = group_of_view.take(self.views.table[self.classes.relabelling[at]])
        groups = by_exposed.take(hand_tables(3).parts[spec.exposed])
        dealers = np.broadcast_to(ways_beside(spec.deck, hand, 3), groups.shape)
        return self.walk(self.grading, hand, groups, dealers)

    def _add_up(self, values: Array, classes: Array, sums: Array) -> None:
        for place, at in enumerate(classes):
            for views, columns, ways in self._deals(at, np.arange(self.views.count)):
                for total, by_column in zip(sums[:, place], values[:, place], strict=True):
                    terms = by_column.take(columns) * ways.astype(sums.dtype)
                    np.add.at(total, views.ravel(), terms.ravel())

    def counts_by_choice(self, classes: Array, choices: Array) -> Iterator[tuple[int, Array]]:
        choice_count = int(choices.max()) + 1
        counts = [
            add_deals(self._deals(at, own), choice_count, self.width)
            for at, own in zip(classes, choices.astype(np.intp), strict=True)
        ]
        return enumerate(np.swapaxes(counts, 0, 1))

    def stored(self) -> Spots:
        """Return the same spots counted once and for all, if there is room for that."""
        counts = self.empty_counts()
        if counts is None:
            return self
        views = np.arange(self.views.count)
        for block in self.blocks("Counting the deals", len(self.classes)):
            for at in block:
                counts[:, at] = add_deals(self._deals(at, views), len(views), self.width).T
        return self.with_counts(counts)
