"""Counting for five cards against six. It takes seconds, so the counts are kept in the user's cache."""

from math import comb

import numpy as np

from threecard.core.progress import announce
from threecard.exact.cache import cached_arrays
from threecard.exact.spots import Spots, hand_spots, merged_spots
from threecard.lookup.classes import HandClasses, hand_classes
from threecard.lookup.hands import BINOMIALS, Array, all_hands, hand_masks, hand_rank_sets, joined_rank_sets
from threecard.lookup.levels import best_levels, level_of, levels_by_ranks, scores
from threecard.rules.games import Fact, Game

_LAYOUT = 2  # raise this when the counting or the meaning of a stored array changes
_STORED = ("kind_of", "grade", "level", "weight", "counts")


def count_spots(game: Game, qualifying_score: int, exposed: int, facts: frozenset[Fact]) -> Spots:
    def solve() -> list[Array]:
        spots = _solve(game, level_of(game.ranking, qualifying_score))
        return [*spots.classes, *(getattr(spots, name) for name in _STORED)]

    key = (_LAYOUT, game.seat_cards, game.dealer_cards, game.ranking.categories, game.grader.specials, qualifying_score)
    arrays = cached_arrays(game.name, repr(key), solve)
    classes = HandClasses(*arrays[: -len(_STORED)])
    spots = Spots(game, 1, facts, classes, *arrays[-len(_STORED) :])
    if exposed:
        return spots
    by_up_card = (spots.counts[kinds].astype(np.int64) for kinds in spots.kind_of.T)
    return hand_spots(game, facts, classes, np.asarray(sum(by_up_card)) // game.dealer_cards)


def _solve(game: Game, qualifying_level: int) -> Spots:
    task = f"Solving {game.title}, once"
    announce(task, 0)
    try:
        classes = hand_classes(game, keep_colour=False)
        return merged_spots(game, 1, frozenset(), classes, _showdowns(game, classes, qualifying_level, task))
    finally:
        announce(task, 1)


def _dealers_by_level(game: Game) -> tuple[Array, Array]:
    """The numbers of all six-card hands, the weakest first, and where each level starts."""
    ranking = game.ranking
    by_ranks = levels_by_ranks(ranking, 6)[joined_rank_sets(5, 1)]
    levels = np.concatenate(
        [
            best_levels(ranking, by_ranks[hand_rank_sets(5)[:lower], top % 13], hand_masks(5)[:lower] | 1 << top)
            for top in range(5, 52)
            if (lower := comb(top, 5))
        ]
    )
    starts = np.concatenate([[0], np.bincount(levels, minlength=len(scores(ranking))).cumsum()])
    return np.argsort(levels, kind="stable").astype(np.int32), starts


def _showdowns(game: Game, classes: HandClasses, qualifying_level: int, task: str) -> Array:
    """[showdown, class, up-card]."""
    from threecard.exact.sweep import add_dealers, count_against
    from threecard.lookup.compiling import announcing

    dealers, dealer_starts = _dealers_by_level(game)
    seats = all_hands(5)[classes.example]
    seat_starts = np.searchsorted(classes.level, np.arange(len(dealer_starts)))
    starts = np.cumsum([0, *(comb(52, size) for size in range(7))])
    holding = np.zeros(starts[-1], np.int32)
    below = np.zeros((4, len(seats), 52), np.int32)  # the qualifier, the seat's level, the level above, and anything
    with announcing("the solver"):
        for level in range(len(dealer_starts) - 1):
            ours = slice(seat_starts[level], seat_starts[level + 1])
            if level == qualifying_level and level:
                count_against(holding, starts, BINOMIALS, seats, below[0])
            count_against(holding, starts, BINOMIALS, seats[ours], below[1, ours])
            add_dealers(
                holding, starts, BINOMIALS, all_hands(5), dealers[dealer_starts[level] : dealer_starts[level + 1]]
            )
            count_against(holding, starts, BINOMIALS, seats[ours], below[2, ours])
            announce(task, 0.15 + 0.7 * dealer_starts[level] / len(dealers))
    below[3] = comb(52 - game.seat_cards - 1, game.dealer_cards - 1)
    np.maximum(below, below[0], out=below)
    below[:, np.arange(len(seats))[:, None], seats] = 0
    for showdown in (3, 2, 1):
        below[showdown] -= below[showdown - 1]
    return below
