"""Lays a grading and a policy out as the vector kernels' tables, and reads their counts back.

These kernels deal only one whole deck. They are 3 to 8 times as fast as the scalar kernel, which
saves 5 s or more on a billion rounds; `make bench` measures that. Counting by pattern is about
twice as fast as looking hands up, and saves another second.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import CARD_COUNT, RANK_COUNT, STANDARD_DECK
from threecard.cards.ranking import FIVE_CARD, Ranking, Scorer
from threecard.lookup.grading import Grading
from threecard.lookup.hands import (
    Array,
    hand_numbers,
    hand_tables,
    number_alike,
    number_rows,
    rank_sets_of,
    subsets,
)
from threecard.lookup.labels import Labels, classes_of
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import relabellings_of
from threecard.lookup.policy import Policy
from threecard.sim.kernels import lookups, patterns
from threecard.sim.kernels.drawing import Block
from threecard.sim.kernels.lookups import LOW_BITS, TURN_BITS, BestOf, Board, Tables
from threecard.sim.kernels.numbering import RANK_SETS
from threecard.sim.kernels.vectors import SPAN
from threecard.sim.plain import biased_draws, dealing_order, draw_sizes
from threecard.sim.streams import BLOCK, Batch

_CARD_AT = dealing_order(STANDARD_DECK)  # [a card, as the kernels number it]
_NONE = np.zeros(0, np.uint32)
_CACHE_LINE = 64


def fits_vectors(grading: Grading, policy: Policy) -> bool:
    """Return whether these kernels can deal the order, and their tables can hold it."""
    return bool(
        grading.spec.deck == STANDARD_DECK
        and grading.spec.shape.dealer_cards
        and len(_choices_made(policy)) * grading.column.size < 1 << LOW_BITS
        and np.count_nonzero(np.diff(grading.both)) <= np.iinfo(np.uint8).max
    )


def _choices_made(policy: Policy) -> Array:
    return np.flatnonzero(np.bincount(policy.choices.ravel()))


class VectorDealer:
    """Counts rounds. A kernel has counters of its own, and the cell of each is looked up later."""

    def __init__(self, grading: Grading, policy: Policy) -> None:
        made = _choices_made(policy)
        self.tables = _tables(grading, policy, made)
        self._cell_count = policy.choice_count * len(grading.outcomes)
        self._card_count = grading.spec.cards_dealt
        self._cell_of = np.add.outer(made * len(grading.outcomes), grading.outcome_of_cell).ravel()
        deal = lookups.deal_three if self.tables.seat_cards == 3 else lookups.deal_five
        self._kernel = partial(deal, self.tables)
        if found := _patterns(grading.spec.ranking, self.tables):
            self._kernel = partial(patterns.deal_patterns, found.places, found.score)
            self._cell_of = self._cell_of[found.counters]

    def count(self, batch: Batch) -> Array:
        counters = np.zeros(len(self._cell_of) + patterns.SPARE_COUNTERS, np.uint32)
        self._kernel(new_block(self._card_count), _aligned(batch.states()), batch.sizes(), counters)
        met = np.flatnonzero(counters[: len(self._cell_of)] > 0)
        return np.bincount(self._cell_of[met], counters[met], self._cell_count).astype(np.int64)


def _aligned(array: Array) -> Array:
    """Return a copy that starts on a cache line, so that no vector straddles two."""
    room = np.empty(array.nbytes + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    copy = room[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def new_block(card_count: int) -> Block:
    """Return the memory that a kernel works in, which is small enough for the first-level cache."""

    def rows_of(count: int, dtype: type) -> Array:
        return _aligned(np.zeros((count, BLOCK), dtype))

    rows = card_count + -card_count % 6
    pairs = (card_count + 1) // 2
    sizes = draw_sizes(STANDARD_DECK, rows)
    surplus = biased_draws(sizes)
    surplus[pairs:] = 0  # the spare rows never spoil an attempt
    draws = rows_of(rows // 2, np.uint16)
    fair, suits = rows_of(2, np.uint8)
    first, second = rows_of(2, np.uint16)
    cells, dealer_entries, wide = rows_of(3, np.uint32)
    return Block(
        card_count=card_count,
        words=draws[:pairs].ravel().view(np.uint64),
        draws=draws,
        cards_left=_aligned(sizes.reshape(-1, 1).repeat(SPAN, axis=1)),
        surplus=_aligned(surplus[:, None].repeat(SPAN, axis=1)),
        cards=rows_of(rows, np.uint8),
        fair=fair,
        cells=cells,
        dealer_entries=dealer_entries,
        flushes=np.zeros(BLOCK // SPAN, np.uint64),
        suits=suits,
        wide=wide,
        first=first,
        second=second,
    )


def _hands(size: int) -> Array:
    """Return the hands of a size, in the order of the numbers that a kernel gives them."""
    return _CARD_AT[subsets(CARD_COUNT, size)]


def _tables(grading: Grading, policy: Policy, made: Array) -> Tables:
    """Return the tables. `lookups` says how an entry is laid out."""
    spec = grading.spec
    seat, kinds, choices = _seat_tables(grading, policy, made)
    lay_out = _three_card_dealer if spec.shape.dealer_cards == 3 else _best_of_dealer
    dealer, best_of, both = lay_out(grading)
    exposed = _hands(spec.exposed)
    views = policy.views.table[:, hand_numbers(exposed[:, : policy.views.exposed])]
    return Tables(
        seat_cards=spec.shape.seat_cards,
        dealer_cards=spec.shape.dealer_cards,
        exposed=spec.exposed,
        seat=seat,
        dealer=dealer,
        best_of=best_of,
        both=both,
        kinds=kinds,
        views=views.astype(np.uint16).ravel(),
        choices=choices.ravel(),
        choice_step=grading.column.size,
        up=(grading.up[hand_numbers(exposed)] * grading.strides.up).astype(np.uint32),
        board=_board(grading),
    )


def _board(grading: Grading) -> Board:
    size = grading.board_size
    if not size:
        return Board(_NONE, _NONE, np.zeros(0, np.uint16), np.zeros(0, np.uint16), 0, 0)
    five = levels_of(FIVE_CARD)
    pairs = _CARD_AT[np.argwhere(np.ones((CARD_COUNT, CARD_COUNT)))]
    rank_pairs = rank_sets_of(np.argwhere(np.ones((RANK_COUNT, RANK_COUNT))))
    by_cards = grading.board[hand_numbers(pairs[:, :size])] * grading.strides.board
    unsuited = five.by_ranks(5)[hand_tables(2).after_three_ranks[:, rank_pairs]].ravel()
    return Board(
        by_cards=by_cards.astype(np.uint32),
        seat_ranks=(rank_sets_of(_hands(3)) * len(rank_pairs)).astype(np.uint32),
        by_ranks=grading.with_board.take(unsuited, mode="clip").astype(np.uint16),
        by_suit=grading.with_board.take(five.by_suit, mode="clip").astype(np.uint16),
        step=grading.strides.with_board,
        last=grading.spec.cards_dealt - 1,
    )


def _entries(levels: Array, cell_parts: Array) -> Array:
    entries: Array = (levels.astype(np.int64) << LOW_BITS) + cell_parts
    return entries.astype(np.uint32)


def _seat_tables(grading: Grading, policy: Policy, made: Array) -> tuple[Array, Array, Array]:
    """Return `seat`, `kinds` and `choices`. With no card exposed, an entry holds the choice."""
    levels = levels_of(grading.spec.ranking)
    hands = _hands(grading.seat.size)
    # Wild cards of some suits only can part the hands of one orbit.
    by_level = [Labels(3, levels.by_hand)] if grading.seat.size == 3 else []
    classes = classes_of(STANDARD_DECK, grading.seat, policy.rows, *by_level)
    grades, rows, *_ = classes.shared
    class_of = classes.labels.of(hands)
    entries = _entries(levels.of(classes.cards), grades * grading.strides.player)
    renumbered = np.searchsorted(made, np.arange(policy.choice_count)).astype(np.uint8)
    choices = renumbered[policy.choices[rows]]
    if not grading.spec.exposed:
        entries += choices[:, 0] * np.uint32(grading.column.size)
        return entries[class_of], np.zeros((0, 2), np.uint32), choices
    if classes.labels.by_orbit and policy.views.count == CARD_COUNT:
        _fill_own_cards(choices, classes.cards)
    # Few distinct rows of choices and kinds of hand stay in the cache.
    row_of, distinct = number_alike(choices)
    kind_of, examples = number_rows([entries, row_of])
    kinds = np.column_stack([entries[examples], row_of[examples] * policy.views.count])
    seat = (kind_of.astype(np.uint32) << TURN_BITS)[class_of] | relabellings_of(hands)
    return seat, kinds.astype(np.uint32), choices[distinct]


def _fill_own_cards(choices: Array, cards: Array) -> None:
    """Make rows repeat. A hand never sees its own cards, so they can take their rank's choice."""
    np.put_along_axis(choices, cards, 0, axis=1)
    by_rank = choices.reshape(len(choices), -1, RANK_COUNT).max(axis=1)
    np.put_along_axis(choices, cards, np.take_along_axis(by_rank, cards % RANK_COUNT, 1), axis=1)


def _three_card_dealer(grading: Grading) -> tuple[Array, BestOf, Array]:
    """Return `dealer` by hand, and `best_of` and `both` by runs of levels that have one grade."""
    hands = _hands(3)
    parts = grading.dealer[hand_numbers(hands)] * grading.strides.dealer
    dealer = _entries(levels_of(grading.spec.ranking).of(hands), -parts)
    runs = np.append(0, np.cumsum(np.diff(grading.both) != 0)).astype(np.uint8)
    if not runs.any():
        return dealer, BestOf(runs, runs), _NONE
    five = levels_of(FIVE_CARD)
    both = grading.both[np.flatnonzero(np.diff(runs, prepend=-1))] * grading.strides.both
    return dealer, _best_of(runs[five.by_ranks(6)], runs[five.by_suit], 6), both.astype(np.uint32)


def _best_of_dealer(grading: Grading) -> tuple[Array, BestOf, Array]:
    """Return `dealer` by level, and `best_of` for the dealer's five or six cards."""
    levels = levels_of(grading.spec.ranking)
    size = grading.spec.shape.dealer_cards
    dealer = _entries(np.arange(len(grading.dealer)), -grading.dealer * grading.strides.dealer)
    return dealer, _best_of(levels.by_ranks(size), levels.by_suit, size), _NONE


def _best_of(by_ranks: Array, by_suit: Array, size: int) -> BestOf:
    table = np.zeros((RANK_SETS, RANK_SETS), by_ranks.dtype)
    joined = hand_tables(size - 3).after_three_ranks
    table[:, : joined.shape[1]] = by_ranks[joined]
    return BestOf(table.ravel(), by_suit)


class _Patterns(NamedTuple):
    places: tuple[int, ...]  # of each category
    score: int  # that parts the dealer's hands
    counters: Array  # [pattern]: the counter that `deal_three` would have used


def _patterns(ranking: Scorer, tables: Tables) -> _Patterns | None:
    """Return None unless, over every hand, the patterns tell apart all that the tables do."""
    looks_further = tables.exposed or len(tables.both) or len(tables.board.by_cards)
    if looks_further or not isinstance(ranking, Ranking) or ranking.size != 3:
        return None
    places = tuple(16 * ranking.categories.index(name) for name in patterns.CATEGORIES)
    count = len(tables.seat)
    padded = np.resize(subsets(CARD_COUNT, 3), (count + -count % SPAN, 3))
    judged = np.zeros((2, len(padded)), np.uint16)
    patterns.judge_hands(np.ascontiguousarray(padded.T), places, *judged)
    scores, starts = judged[:, :count]
    numbers = starts // patterns.SHOWDOWNS
    levels, seat_parts = np.divmod(tables.seat.astype(np.int64), 1 << LOW_BITS)
    dealer_parts = -tables.dealer.astype(np.int64) % (1 << LOW_BITS)
    weakest, strongest = dealer_parts[[scores.argmin(), scores.argmax()]]
    score = scores[dealer_parts == strongest].min()
    part_of = np.zeros(patterns.PATTERNS // patterns.SHOWDOWNS, np.int64)
    part_of[numbers] = seat_parts
    orders_alike = np.array_equal(number_rows([scores])[0], number_rows([levels])[0])
    dealers_alike = np.array_equal(dealer_parts, np.where(scores >= score, strongest, weakest))
    if not (orders_alike and dealers_alike and np.array_equal(seat_parts, part_of[numbers])):
        return None
    showdowns = np.add.outer([weakest, strongest], np.arange(3)).ravel()
    return _Patterns(places, int(score), np.add.outer(part_of, showdowns).ravel())
