"""Hand strength and grades by table. A level is a score's place among all the scores of its ranking.

The best hand among up to six cards is the better of two lookups: by its ranks, and by the ranks of each suit.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from threecard.core.ranking import FIVE_CARD, Ranking
from threecard.lookup.hands import (
    SUIT_BITS,
    Array,
    all_hands,
    hand_masks,
    hand_rank_sets,
    joined_rank_sets,
    rank_sets,
    subsets,
    suit_ranks,
)
from threecard.rules.grades import SIX_CARD_GRADES, SIX_CARD_ROYAL_RANKS, HandGrader, best_five_grade


class GradeTables(NamedTuple):
    by_ranks: Array  # [rank set]
    by_suit: Array  # [suit, the ranks held in it]


@cache
def _scored(ranking: Ranking) -> tuple[Array, Array]:
    """The score of each rank set unsuited (a deck has no five of a kind), and of each set of ranks suited."""
    unsuited = [
        ranking.score_ranks(ranks) if ranks.count(ranks[0]) < 5 else -1 for ranks in rank_sets(ranking.size).tolist()
    ]
    suited = [ranking.score_ranks(ranks, suited=True) for ranks in subsets(13, ranking.size).tolist()]
    return np.array(unsuited), np.array(suited)


@cache
def scores(ranking: Ranking) -> Array:
    """[level]: its score."""
    every = np.sort(np.concatenate(_scored(ranking)))
    possible: Array = every[every >= 0]
    return possible


def level_of(ranking: Ranking, score: int) -> int:
    """The lowest level that reaches `score`."""
    return int(np.searchsorted(scores(ranking), score))


@cache
def levels_by_ranks(ranking: Ranking, size: int) -> Array:
    """[rank set of `size` cards]: the level of its best hand, flushes aside."""
    if size == ranking.size:
        return np.searchsorted(scores(ranking), _scored(ranking)[0]).astype(np.uint16)
    levels = np.zeros(len(rank_sets(size)), np.uint16)
    np.maximum.at(levels, joined_rank_sets(size - 1, 1).ravel(), levels_by_ranks(ranking, size - 1).repeat(13))
    return levels


@cache
def levels_by_suit(ranking: Ranking) -> Array:
    """[the ranks held in one suit]: the level of their best flush, or 0."""
    levels = np.zeros(SUIT_BITS + 1, np.uint16)
    held = (np.int64(1) << subsets(13, ranking.size)).sum(axis=1)
    levels[held] = np.searchsorted(scores(ranking), _scored(ranking)[1])
    for rank in range(13):  # more cards hold whatever fewer did
        halves = levels.reshape(-1, 2, 1 << rank)
        np.maximum(halves[:, 0], halves[:, 1], out=halves[:, 1])
    return levels


def best_levels(ranking: Ranking, by_ranks: Array, masks: Array) -> Array:
    """The levels of hands, given their levels by ranks alone and their cards."""
    for suit in range(4):
        by_ranks = np.maximum(by_ranks, levels_by_suit(ranking)[suit_ranks(masks, suit)])
    return by_ranks


@cache
def hand_levels(ranking: Ranking, size: int) -> Array:
    """[hand]: its level."""
    return best_levels(ranking, levels_by_ranks(ranking, size)[hand_rank_sets(size)], hand_masks(size))


@cache
def level_grades(grader: HandGrader) -> Array:
    """[suit, level]: the number of the grade."""
    every = scores(grader.ranking).tolist()
    grades = np.array([[grader.grades.index(grader.grade(score)) for score in every]] * 4, np.uint8)
    for special in grader.specials:
        if special.suit is not None:
            for level in np.flatnonzero(grades[0] >= grader.grades.index(special.category)):
                grades[special.suit, level] = grader.grades.index(grader.grade(every[level], special.suit))
    return grades


@cache
def hand_grades(grader: HandGrader, size: int) -> Array:
    """[hand]: the number of its grade."""
    grades: Array = level_grades(grader)[all_hands(size)[:, 0] // 13, hand_levels(grader.ranking, size)]
    return grades


def hand_grade_tables(grader: HandGrader, size: int) -> GradeTables:
    grades = level_grades(grader)
    return GradeTables(grades[0][levels_by_ranks(grader.ranking, size)], grades[:, levels_by_suit(grader.ranking)])


@cache
def six_card_tables() -> GradeTables:
    grades = np.array([SIX_CARD_GRADES.index(best_five_grade(score)) for score in scores(FIVE_CARD).tolist()], np.uint8)
    by_suit = grades[levels_by_suit(FIVE_CARD)]
    by_suit[sum(1 << rank for rank in SIX_CARD_ROYAL_RANKS)] = SIX_CARD_GRADES.index("six-card-royal")
    return GradeTables(grades[levels_by_ranks(FIVE_CARD, 6)], np.tile(by_suit, (4, 1)))
