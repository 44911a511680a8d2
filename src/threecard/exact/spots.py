"""A spot is all that a seat sees before it decides. Spots that face the same outcomes are of one kind."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from threecard.lookup.classes import HandClasses, relabelled
from threecard.lookup.hands import Array
from threecard.rules.games import Fact, Game

_BLOCK = 1 << 14


@dataclass(frozen=True, eq=False)
class Spots:
    """The counts behind every decision. They do not depend on any pay, stake or rule on ties."""

    game: Game
    exposed: int
    facts: frozenset[Fact]  # what the columns tell apart, beside the showdown
    classes: HandClasses
    kind_of: Array  # [class, exposed cards]: the kind; one of weight 0 where the cards overlap
    grade: Array  # [kind], in rising order
    level: Array  # [kind]
    weight: Array  # [kind]: how many spots it has
    counts: Array  # [kind, column]: the dealer's hands behind one such spot

    def kinds(self, hands: Array | int, seen: Array | int) -> Array:
        """The kind of each spot, given the numbers of the seat's hand and of the exposed cards."""
        classes = self.classes
        found: Array = self.kind_of[classes.of_hand[hands], relabelled(self.exposed)[classes.relabelling[hands], seen]]
        return found

    @cached_property
    def blocks(self) -> list[tuple[int, slice]]:
        """All the kinds in order, as runs of one grade that are short enough to work on within the CPU's cache."""
        ends = np.searchsorted(self.grade, np.arange(len(self.game.grader.grades) + 1, dtype=np.uint8)).tolist()
        return [
            (grade, slice(start, min(start + _BLOCK, end)))
            for grade, (first, end) in enumerate(pairwise(ends))
            for start in range(first, end, _BLOCK)
        ]


def hand_spots(game: Game, facts: frozenset[Fact], classes: HandClasses, counts: Array) -> Spots:
    """With no card exposed each class is a kind. `counts` is [class, column]."""
    kind_of = np.arange(len(counts))[:, None]
    return Spots(game, 0, facts, classes, kind_of, classes.grade, classes.level, classes.size, counts)


def merged_spots(game: Game, exposed: int, facts: frozenset[Fact], classes: HandClasses, counts: Array) -> Spots:
    """Gather spots into kinds. `counts` is [column, class, exposed cards], and 0 where the cards overlap."""
    shape = counts.shape[1:]
    flat = counts.reshape(len(counts), -1)
    key = np.repeat(classes.grade.astype(np.int64) << 13 | classes.level, shape[1])
    for column in flat:
        span = int(column.max()) + 1
        if (int(key.max()) + 1) * span >= 2**63:
            key = np.unique(key, return_inverse=True)[1]
        key *= span
        key += column
    _, first, found = np.unique(key, return_index=True, return_inverse=True)
    rows = np.ascontiguousarray(flat[:, first].T, np.int32)
    weight = np.bincount(found, np.repeat(classes.size, shape[1])).astype(np.uint32) * rows.any(axis=1)
    owner = first // shape[1]
    kind_of = found.astype(np.uint32).reshape(shape)
    return Spots(game, exposed, facts, classes, kind_of, classes.grade[owner], classes.level[owner], weight, rows)
