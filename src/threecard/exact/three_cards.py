"""Counting for three cards against three, in NumPy alone."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from threecard.core.cards import DECK
from threecard.exact.spots import Spots, hand_spots, merged_spots
from threecard.lookup.cells import fact_sizes, outcome_grid
from threecard.lookup.classes import HandClasses, colours, hand_classes
from threecard.lookup.hands import (
    Array,
    all_hands,
    hand_masks,
    hand_rank_sets,
    joined_rank_sets,
    subset_index,
    suit_ranks,
)
from threecard.lookup.levels import hand_levels, level_of, scores, six_card_tables
from threecard.lookup.playbook import Playbook
from threecard.rules.games import Fact, Game
from threecard.rules.model import ACTIONS


def count_spots(game: Game, qualifying_score: int, exposed: int, facts: frozenset[Fact]) -> Spots:
    classes = hand_classes(game, keep_colour="colour" in facts)
    if not exposed and not facts:
        return hand_spots(game, facts, classes, _showdowns(game, classes, level_of(game.ranking, qualifying_score)))
    width = len(outcome_grid(game, facts)[0])
    walk = _walk(game, qualifying_score, facts, classes)
    if not exposed:
        counts = np.array([np.bincount(columns, minlength=width + 1)[:width] for columns in walk])
        return hand_spots(game, facts, classes, counts)
    if exposed == game.dealer_cards:
        return _open_spots(game, facts, classes, width, walk)
    views = comb(52, exposed)
    places = _parts(exposed) * (width + 1)
    counts = np.empty((width, len(classes.size), views), np.uint16)
    for at, columns in enumerate(walk):
        counted = np.bincount((places + columns).ravel(), minlength=views * (width + 1))
        counts[:, at] = counted.reshape(views, -1)[:, :width].T
    return merged_spots(game, exposed, facts, classes, counts)


def count_deals(game: Game, qualifying_score: int, facts: frozenset[Fact], playbook: Playbook) -> Array:
    """[action, grade, column] under a strategy, for when a table by spot and column would be too large."""
    classes, parts = playbook.classes, _parts(playbook.exposed)
    span = len(outcome_grid(game, facts)[0]) + 1
    counts = np.zeros((len(ACTIONS), len(game.grader.grades), span), np.int64)
    for at, columns in enumerate(_walk(game, qualifying_score, facts, classes)):
        choices = playbook.choices[at]
        if choices.min() == choices.max():
            counts[choices[0], classes.grade[at]] += (
                np.bincount(columns, minlength=span) * len(parts) * classes.size[at]
            )
        else:
            cells = (choices.astype(np.intp) * span).take(parts) + columns
            counted = np.bincount(cells.ravel(), minlength=len(ACTIONS) * span)
            counts[:, classes.grade[at]] += counted.reshape(-1, span) * classes.size[at]
    return counts[:, :, :-1]


def count_one_spot(game: Game, qualifying_score: int, facts: frozenset[Fact], hand: int, seen_mask: int) -> Array:
    """[column]: the dealer's hands that hold the cards seen."""
    width = len(outcome_grid(game, facts)[0])
    columns = _columns(game, level_of(game.ranking, qualifying_score), facts, hand)
    return np.bincount(columns[hand_masks(3) & seen_mask == seen_mask], minlength=width + 1)[:width]


@cache
def _parts(size: int) -> Array:
    """[which cards, hand]: the number of each set of `size` of its cards."""
    return np.array([subset_index(all_hands(3)[:, places]) for places in combinations(range(3), size)], np.intp)


def _showdowns(game: Game, classes: HandClasses, qualifying_level: int) -> Array:
    """[class, showdown]: the hands below a level, less those that share a card, by inclusion-exclusion."""
    levels = hand_levels(game.ranking, 3).astype(np.intp)
    span = len(scores(game.ranking)) + 1
    level = classes.level.astype(np.intp)
    bounds = np.maximum([np.zeros_like(level), level, level + 1, np.full_like(level, span - 1)], qualifying_level)
    below = np.zeros(bounds.shape, np.int64)
    for shared in range(4):
        parts = _parts(shared)
        held = np.sort((parts * span + levels).ravel())  # the hands that hold each set of cards, by level
        for start in parts[:, classes.example] * span:
            below += (-1) ** shared * (np.searchsorted(held, start + bounds) - np.searchsorted(held, start))
    return np.ascontiguousarray(np.diff(below, axis=0, prepend=0).T)


def _open_spots(game: Game, facts: frozenset[Fact], classes: HandClasses, width: int, walk: Iterator[Array]) -> Spots:
    """With every dealer card exposed, a spot has one outcome: a kind is a hand's strength and a column."""
    _, first, strength = np.unique(classes.grade.astype(np.int64) << 13 | classes.level, True, True)
    kind_of = np.empty((len(strength), len(all_hands(3))), np.uint16)
    weight = np.zeros((len(first), width + 1), np.int64)
    for at, columns in enumerate(walk):
        kind_of[at] = strength[at] * (width + 1) + columns
        weight[strength[at], :width] += np.bincount(columns, minlength=width + 1)[:width] * classes.size[at]
    grade, level = (by_class[first].repeat(width + 1) for by_class in (classes.grade, classes.level))
    counts = np.tile(np.eye(width + 1, width, dtype=np.int32), (len(first), 1))
    return Spots(game, 3, facts, classes, kind_of, grade, level, weight.ravel(), counts)


def _walk(game: Game, qualifying_score: int, facts: frozenset[Fact], classes: HandClasses) -> Iterator[Array]:
    qualifying_level = level_of(game.ranking, qualifying_score)
    return (_columns(game, qualifying_level, facts, hand) for hand in classes.example.tolist())


@cache
def _dealer_tables() -> tuple[Array, Array, Array, list[Array]]:
    masks = hand_masks(3)
    by_suit = np.array([suit_ranks(masks, suit) for suit in range(4)], np.intp)
    holding = [np.flatnonzero(masks >> card & 1) for card in DECK]
    return hand_rank_sets(3).astype(np.intp), by_suit, colours(masks), holding


def _columns(game: Game, qualifying_level: int, facts: frozenset[Fact], hand: int) -> Array:
    """[dealer's hand]: the column of its outcome against `hand`; one past the last where they share a card."""
    levels = hand_levels(game.ranking, 3)
    rank_set, by_suit, colour, holding = _dealer_tables()
    sixes, colour_grades = fact_sizes(facts)
    columns: Array = (levels >= levels[hand]).view(np.uint8) + (levels > levels[hand]).view(np.uint8) + 1
    columns *= (levels >= qualifying_level).view(np.uint8)
    if "six_card" in facts:
        tables = six_card_tables()
        six = tables.by_ranks[joined_rank_sets(3, 3)[rank_set[hand]]].take(rank_set)
        for suit, held in enumerate(by_suit[:, hand].tolist()):
            if held.bit_count() >= 2:  # with fewer, three more cards make no flush
                np.maximum(six, tables.by_suit[suit].take(by_suit[suit] | held), out=six)
        columns = columns * sixes + six
    if "colour" in facts:
        columns *= colour_grades
        if colour[hand]:
            columns += (colour == colour[hand]).view(np.uint8) + 1
    for card in all_hands(3)[hand].tolist():
        columns[holding[card]] = len(outcome_grid(game, facts)[0])
    return columns
