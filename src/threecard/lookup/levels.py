"""Hand strength by table. A level is a score's place among all the scores of its ranking.

The best hand among up to six cards is the better of two lookups: by its ranks, and by the ranks of each suit.
"""

from functools import cache

import numpy as np

from threecard.core.ranking import FIVE_CARD, Ranking
from threecard.lookup.hands import (
    SUIT_BITS,
    Array,
    all_hands,
    hand_masks,
    masks_of,
    rank_sets,
    rank_sets_of,
    subsets,
    suit_ranks,
    with_one_more_rank,
)
from threecard.rules.hand_names import crowned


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
    np.maximum.at(levels, with_one_more_rank(size - 1).ravel(), levels_by_ranks(ranking, size - 1).repeat(13))
    return levels


@cache
def levels_by_suit(ranking: Ranking) -> Array:
    """[the ranks held in one suit]: the level of their best flush, or 0."""
    levels = np.zeros(SUIT_BITS + 1, np.uint16)
    held = masks_of(subsets(13, ranking.size))
    levels[held] = np.searchsorted(scores(ranking), _scored(ranking)[1])
    for rank in range(13):  # more cards hold whatever fewer did
        halves = levels.reshape(-1, 2, 1 << rank)
        np.maximum(halves[:, 0], halves[:, 1], out=halves[:, 1])
    return levels


def _best_levels(ranking: Ranking, cards: Array, masks: Array, by_suit: Array) -> Array:
    levels: Array = levels_by_ranks(ranking, cards.shape[-1]).take(rank_sets_of(cards))
    for suit in range(4):
        np.maximum(levels, by_suit[suit_ranks(masks, suit)], out=levels)
    return levels


def levels_of(ranking: Ranking, cards: Array, masks: Array | None = None) -> Array:
    """The level of the cards along the last axis. Their `masks` save time, if they are at hand."""
    return _best_levels(ranking, cards, masks_of(cards) if masks is None else masks, levels_by_suit(ranking))


@cache
def hand_levels(ranking: Ranking, size: int) -> Array:
    """[hand]: its level."""
    return levels_of(ranking, all_hands(size), hand_masks(size))


def strengths_of(ranking: Ranking, cards: Array, masks: Array) -> Array:
    """`hand_names.strength` of each hand."""
    strengths: Array = 2 * scores(ranking)[levels_of(ranking, cards, masks)]
    for mask in crowned(ranking):
        strengths[masks == mask] += 1
    return strengths


@cache
def six_card_strengths() -> Array:
    """[six-card level]: its strength. These are the five-card levels, and one more for the six-card royal."""
    return np.append(2 * scores(FIVE_CARD), 2 * scores(FIVE_CARD)[-1] + 1)


@cache
def six_card_levels_by_suit() -> Array:
    """As `levels_by_suit`, with the six-card royal."""
    levels = levels_by_suit(FIVE_CARD).copy()
    levels[min(crowned(FIVE_CARD))] = len(six_card_strengths()) - 1
    return levels


def six_card_levels_of(cards: Array) -> Array:
    return _best_levels(FIVE_CARD, cards, masks_of(cards), six_card_levels_by_suit())
