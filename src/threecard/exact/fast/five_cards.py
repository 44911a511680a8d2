"""Counting for five cards against five or six. With a card up it takes seconds, so it is kept in the user's cache."""

from collections.abc import Callable
from functools import cache
from math import comb

import numpy as np

from threecard.cards.ranking import Ranking
from threecard.core.caching import shared_cache
from threecard.exact.fast.cache import cached_arrays
from threecard.exact.fast.sweep import Sweep
from threecard.exact.spots import StoredSpots
from threecard.game.model import Shape
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array
from threecard.lookup.labels import Classes
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits

_LAYOUT = 3  # raise this when the counting or the meaning of a stored array changes


def count_spots(grading: Grading, classes: Classes, grade: Array) -> StoredSpots:
    spec = grading.spec
    qualifying_level = int(np.searchsorted(levels_of(spec.ranking).scores, spec.qualifying[0] // 2))
    counts = _showdowns(spec.shape, spec.ranking, spec.exposed, qualifying_level)
    dealer_grades = grading.dealer[[0, -1] if qualifying_level else [-1]]
    cells = np.add.outer(dealer_grades * grading.strides[1], np.arange(3)).ravel()
    outcome_at = grading.outcomes_in(np.arange(len(grading.column))[:, None], cells)
    return StoredSpots(grading, classes, grade, outcome_at, counts, classes.members.orbit)


@shared_cache(3)
def _showdowns(shape: Shape, ranking: Ranking, exposed: int, qualifying_level: int) -> Array:
    """[comparison, orbit, view]: against dealers who do not qualify, if there are any; then against the rest."""
    sweep = cache(lambda: Sweep(ranking, shape.dealer_cards, exposed))
    task = f"Solving {shape.title}, once"

    def kept(what: object, make: Callable[[], list[Array]]) -> list[Array]:
        return cached_arrays(
            shape.name, repr((_LAYOUT, shape.dealer_cards, ranking.categories, exposed, what)), make
        )

    below, up_to = kept("around each seat", lambda: sweep().around_each_seat(task))
    counts = np.empty((6 if qualifying_level else 3, *below.shape), np.int32)
    behind, even, ahead = counts[-3:]
    np.subtract(comb(47 - exposed, shape.dealer_cards - exposed), up_to, out=behind)
    if exposed:
        behind[np.arange(len(behind))[:, None], orbits(5).canonical.cards] = 0
    np.subtract(up_to, below, out=even)
    ahead[...] = below
    if qualifying_level:
        (unqualified,) = kept(qualifying_level, lambda: [sweep().below(qualifying_level, task)])
        below, up_to = np.minimum(below, unqualified), np.minimum(up_to, unqualified)
        counts[0], counts[1], counts[2] = unqualified - up_to, up_to - below, below
        counts[3:] -= counts[:3]
    return counts
