"""Counting for five cards against five or six, from one whole deck.

A plain count of 10^13 deals would take hours. With a card up this takes two seconds, and so its
result is kept in the user's cache.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import comb

import numpy as np

from threecard.cards.deck import CARD_COUNT
from threecard.cards.ranking import Ranking
from threecard.exact.fast.cache import cached_counts
from threecard.exact.fast.sweep import Sweep
from threecard.exact.spots import StoredSpots
from threecard.exact.symmetry import seat_classes
from threecard.game.model import Shape
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array, number_alike
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits
from threecard.lookup.views import Views

# Raise this when the counting or the meaning of a stored array changes.
_LAYOUT = 4


def count_spots(grading: Grading, views: Views) -> StoredSpots:
    spec = grading.spec
    classes, grade = seat_classes(grading, views)
    qualifying_level = int(np.searchsorted(levels_of(spec.poker).strengths, spec.qualifying[0]))
    counts = _showdowns(spec.shape, spec.poker, spec.exposed, qualifying_level)
    row = classes.orbit
    if views.read:
        # The cards of a group are added up, once for each way in which the groups fall on suits.
        alike, first = number_alike(views.canonical_table)
        in_view = views.canonical_table[first, :, None] == np.arange(views.count)
        row = alike[classes.relabelling] * counts.shape[1] + row
        counts = np.concatenate([counts @ one for one in in_view], axis=1)
    dealer_grades = grading.dealer[[0, -1] if qualifying_level else [-1]]
    cells = np.add.outer(dealer_grades * grading.strides.dealer, np.arange(3)).ravel()
    outcome_at = grading.outcomes_in(np.arange(grading.sizes.player)[:, None], cells)
    return StoredSpots(grading, views, classes, grade, outcome_at, counts, row)


@lru_cache(maxsize=3)
def _showdowns(shape: Shape, ranking: Ranking, exposed: int, qualifying_level: int) -> Array:
    """Count the dealer's hands by [comparison, orbit, exposed card].

    If some dealers do not qualify, three comparisons for them come before three for the others.
    """
    sweep = cache(lambda: Sweep(ranking, shape.dealer_cards, exposed))
    task = f"Solving {shape.title}, once"

    def kept(what: object, make: Callable[[], Array]) -> Array:
        key = (_LAYOUT, shape.dealer_cards, ranking.categories, exposed, what)
        return cached_counts(shape.name, repr(key), make)

    below, up_to = kept("around each seat", lambda: sweep().around_each_seat(task))
    counts = np.empty((6 if qualifying_level else 3, *below.shape), np.int32)
    behind, even, ahead = counts[-3:]
    dealers = comb(CARD_COUNT - shape.seat_cards - exposed, shape.dealer_cards - exposed)
    np.subtract(dealers, up_to, out=behind)
    if exposed:
        np.put_along_axis(behind, orbits(5).cards, 0, axis=1)
    np.subtract(up_to, below, out=even)
    ahead[...] = below
    if qualifying_level:
        unqualified = kept(qualifying_level, lambda: sweep().below(qualifying_level, task))
        counts[2] = np.minimum(below, unqualified)
        counts[1] = np.minimum(up_to, unqualified) - counts[2]
        counts[0] = unqualified - counts[1] - counts[2]
        counts[3:] -= counts[:3]
    return counts
