"""Counting for five cards against five or six. With a card up it takes seconds, so it is kept in the user's cache."""

from collections.abc import Callable
from functools import cache
from math import comb

import numpy as np

from threecard.core.caching import shared_cache
from threecard.core.ranking import Ranking
from threecard.exact.cache import cached_arrays
from threecard.exact.spots import StoredSpots
from threecard.exact.sweep import Sweep
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array
from threecard.lookup.labels import Classes
from threecard.lookup.levels import level_of
from threecard.lookup.suits import class_examples
from threecard.rules.games import Game

_LAYOUT = 3  # raise this when the counting or the meaning of a stored array changes


def count_spots(grading: Grading, classes: Classes, grade: Array) -> StoredSpots:
    question = grading.question
    qualifying_level = level_of(question.ranking, question.qualifying_score)
    counts = _showdowns(question.game, question.ranking, question.exposed, qualifying_level)
    dealer_grades = grading.dealer[[0, -1] if qualifying_level else [-1]]
    cells = np.add.outer(dealer_grades * grading.strides[1], np.arange(3)).ravel()
    outcome_at = grading.outcomes_in(np.arange(len(grading.column))[:, None], cells)
    return StoredSpots(grading, classes, grade, outcome_at, counts, classes.members.suit_class)


@shared_cache(3)
def _showdowns(game: Game, ranking: Ranking, exposed: int, qualifying_level: int) -> Array:
    """[comparison, suit class, view]: against dealers who do not qualify, if there are any; then against the rest."""
    sweep = cache(lambda: Sweep(ranking, game.dealer_cards, exposed))
    task = f"Solving {game.title}, once"

    def kept(what: object, make: Callable[[], list[Array]]) -> list[Array]:
        return cached_arrays(game.name, repr((_LAYOUT, game.dealer_cards, ranking.categories, exposed, what)), make)

    below, up_to = kept("around each seat", lambda: sweep().around_each_seat(task))
    counts = np.empty((6 if qualifying_level else 3, *below.shape), np.int32)
    behind, even, ahead = counts[-3:]
    np.subtract(comb(47 - exposed, game.dealer_cards - exposed), up_to, out=behind)
    if exposed:
        behind[np.arange(len(behind))[:, None], class_examples(5).cards] = 0
    np.subtract(up_to, below, out=even)
    ahead[...] = below
    if qualifying_level:
        (unqualified,) = kept(qualifying_level, lambda: [sweep().below(qualifying_level, task)])
        below, up_to = np.minimum(below, unqualified), np.minimum(up_to, unqualified)
        counts[0], counts[1], counts[2] = unqualified - up_to, up_to - below, below
        counts[3:] -= counts[:3]
    return counts
