"""Lays a grading and a policy out as a kernel's tables, and reads the kernel's counts back."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from threecard.cards.ranking import FIVE_CARD, Ranking
from threecard.lookup.grading import Grading
from threecard.lookup.hands import (
    Array,
    hand_tables,
    masks_of,
    number_alike,
    number_rows,
    rank_sets_of,
    subset_index,
)
from threecard.lookup.labels import classes_of, suited_levels
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits
from threecard.lookup.policy import Policy
from threecard.sim.kernels import lookups, patterns
from threecard.sim.kernels.drawing import Block
from threecard.sim.kernels.lookups import LOW_BITS, TURN_BITS, BestOf, Board, Tables
from threecard.sim.kernels.numbering import RANK_SETS
from threecard.sim.kernels.vectors import SPAN
from threecard.sim.streams import BLOCK, SURPLUS, Batch

_NONE = np.zeros(0, np.uint32)


class KernelDealer:
    """A kernel has counters of its own, and the cell of each is looked up afterwards."""

    def __init__(self, grading: Grading, policy: Policy, choices_made: Array) -> None:
        tables = _tables(grading, policy, choices_made)
        self._shape = policy.choice_count, len(grading.outcomes)
        self._card_count = grading.spec.cards_dealt
        self._cell_of = np.add.outer(
            choices_made * len(grading.outcomes), grading.outcome_of_cell
        ).ravel()
        self._deal_table = partial(lookups.deal_table, tables, cell_of=self._cell_of)
        self._kernel = partial(
            lookups.deal_three if tables.seat_cards == 3 else lookups.deal_five, tables
        )
        if found := _patterns(grading.spec.ranking, tables):
            self._kernel = partial(patterns.deal_patterns, found.places, found.score)
            self._cell_of = self._cell_of[found.counters]

    @staticmethod
    @lru_cache(maxsize=4)
    def for_order(grading: Grading, policy: Policy) -> "KernelDealer | None":
        """None if it tells apart more than a kernel's tables can hold."""
        made = np.flatnonzero(np.bincount(policy.choices.ravel()))
        if (
            len(made) * grading.column.size >= 1 << LOW_BITS
            or np.count_nonzero(np.diff(grading.both)) > 255
        ):
            return None
        return KernelDealer(grading, policy, made)

    def count(self, batch: Batch) -> Array:
        own = self._deal(batch, _NONE)[: len(self._cell_of)]
        met = np.flatnonzero(own > 0)
        counts = np.bincount(self._cell_of[met], own[met], self._shape[0] * self._shape[1])
        return counts.astype(np.int64).reshape(self._shape)

    def cells(self, batch: Batch) -> Array:
        trail = np.empty(int(batch.sizes().sum()), np.uint32)
        self._deal(batch, trail)
        cells: Array = self._cell_of.take(trail)
        return cells

    def table_cells(self, chunk: Batch, card_count: int, rows: Array) -> Array:
        out = np.empty((len(rows), chunk.sizes()[0]), np.intp)
        self._deal_table(
            new_block(card_count),
            new_block(self._card_count),
            aligned(chunk.states())[0],
            rows,
            out=out,
        )
        return out

    def _deal(self, batch: Batch, trail: Array) -> Array:
        counts = np.zeros(len(self._cell_of) + patterns.SPARE_COUNTERS, np.uint32)
        block = new_block(self._card_count)
        self._kernel(block, aligned(batch.states()), batch.sizes(), counts, trail)
        return counts


def aligned(array: Array) -> Array:
    """A copy that starts on a cache line, so that no vector straddles two."""
    room = np.empty(array.nbytes + 64, np.uint8)
    start = -room.ctypes.data % 64
    copy = room[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def new_block(card_count: int) -> Block:
    """The memory that a kernel works in, small enough for the first-level cache."""
    rows, pairs = card_count + -card_count % 6, (card_count + 1) // 2
    draws = aligned(np.zeros((rows // 2, BLOCK), np.uint16))
    cards_left = (52 - np.arange(rows)).astype(np.uint16)
    surplus = np.pad(SURPLUS[:pairs], (0, rows // 2 - pairs))
    cards_left, surplus = (
        aligned(each[:, None].repeat(SPAN, axis=1)) for each in (cards_left, surplus)
    )
    words, cards = draws[:pairs].ravel().view(np.uint64), aligned(np.zeros((rows, BLOCK), np.uint8))
    fair, suits = aligned(np.zeros((2, BLOCK), np.uint8))
    first, second = aligned(np.zeros((2, BLOCK), np.uint16))
    cells, entries, wide = aligned(np.zeros((3, BLOCK), np.uint32))
    flushes = np.zeros(BLOCK // SPAN, np.uint64)
    return Block(
        card_count,
        words,
        draws,
        cards_left,
        surplus,
        cards,
        fair,
        cells,
        entries,
        flushes,
        suits,
        wide,
        first,
        second,
    )


def _as_kernel_numbers(size: int) -> Array:
    """[a set of cards, by the number that a kernel gives it]: its cards, as everything else numbers them."""
    cards: Array = (hand_tables(size).cards & 3) * np.uint8(13) + (hand_tables(size).cards >> 2)
    return cards


def _tables(grading: Grading, policy: Policy, made: Array) -> Tables:
    """See `lookups` for how an entry is laid out."""
    shape, exposed = grading.spec.shape, grading.spec.exposed
    seat, kinds, choices = _seat_tables(grading, policy, made)
    views = subset_index(_as_kernel_numbers(exposed))
    return Tables(
        *(shape.seat_cards, shape.dealer_cards, exposed, seat),
        *(_three_card_dealer(grading) if shape.dealer_cards == 3 else _best_of_dealer(grading)),
        kinds=kinds,
        turned=np.ascontiguousarray(orbits(exposed).relabelled[:, views]).ravel(),
        choices=choices.ravel(),
        choice_step=grading.column.size,
        up=(grading.up[views] * grading.strides[2]).astype(np.uint32),
        board=_board(grading),
    )


def _board(grading: Grading) -> Board:
    size, five = grading.spec.board, levels_of(FIVE_CARD)
    if grading.spec.boards == 1:
        return Board(_NONE, _NONE, np.zeros(0, np.uint16), np.zeros(0, np.uint16), 0, 0)
    pairs = _as_kernel_numbers(1)[np.indices((52, 52)).reshape(2, -1).T, 0]
    by_cards = grading.board.take(subset_index(pairs[:, :size]), mode="clip") * grading.strides[4]
    ranks = rank_sets_of(np.indices((13, 13)).reshape(2, -1).T)
    levels = five.by_ranks(5)[hand_tables(2).after_three_ranks[:, ranks]].ravel(), five.by_suit
    by_ranks, by_suit = (
        grading.with_board.take(own, mode="clip").astype(np.uint16) for own in levels
    )
    seat_ranks = rank_sets_of(_as_kernel_numbers(3)) * len(ranks)
    return Board(
        by_cards.astype(np.uint32),
        seat_ranks.astype(np.uint32),
        by_ranks,
        by_suit,
        grading.strides[5],
        5 + size,
    )


def _entries(levels: Array, cell_parts: Array) -> Array:
    entries: Array = ((levels.astype(np.int64) << LOW_BITS) + cell_parts).astype(np.uint32)
    return entries


def _seat_tables(grading: Grading, policy: Policy, made: Array) -> tuple[Array, Array, Array]:
    """`seat`, `kinds` and `choices`. With no card exposed, a hand's entry already holds its choice."""
    size, exposed = grading.seat.size, grading.spec.exposed
    classes, cards = (
        classes_of(grading.seat, policy.rows, *suited_levels(grading.spec.ranking)),
        _as_kernel_numbers(size),
    )
    orbit, relabelling = orbits(size).find(masks_of(cards))
    class_of = orbit if classes.labels.by_orbit else classes.labels.of(cards)
    (grades, rows, *_), levels = (
        classes.shared,
        levels_of(grading.spec.ranking).of(*classes.members[:2]),
    )
    choices = np.searchsorted(made, np.arange(policy.choice_count)).astype(np.uint8)[policy.choices]
    if not exposed:
        parts = (
            grades * grading.strides[0] + choices[rows, 0].astype(np.int64) * grading.column.size
        )
        return _entries(levels, parts)[class_of], np.zeros((0, 2), np.uint32), choices
    choices = np.ascontiguousarray(np.broadcast_to(choices, (len(choices), len(grading.up))))
    if exposed == 1 and classes.labels.by_orbit:
        choices, rows = (
            _without_own_cards(choices[rows], classes.members.cards),
            np.arange(len(rows)),
        )
    # Few distinct rows of choices and kinds of hand stay in the cache.
    entries, (row_of, distinct) = (
        _entries(levels, grades * grading.strides[0]),
        number_alike(choices),
    )
    kind_of, examples = number_rows([entries, row_of[rows]])
    kinds = np.column_stack([entries[examples], row_of[rows[examples]] * choices.shape[1]]).astype(
        np.uint32
    )
    return (
        (kind_of.astype(np.uint32) << TURN_BITS)[class_of] | relabelling,
        kinds,
        choices[distinct],
    )


def _three_card_dealer(grading: Grading) -> tuple[Array, BestOf, Array]:
    """`dealer` by hand; and `best_of` and `both` for all six cards, by runs of levels that have one grade."""
    cards = _as_kernel_numbers(3)
    dealer = _entries(
        levels_of(grading.spec.ranking).of(cards),
        -grading.dealer[subset_index(cards)] * grading.strides[1],
    )
    runs = np.append(0, np.cumsum(np.diff(grading.both) != 0)).astype(np.uint8)
    if not runs.any():
        return dealer, BestOf(runs, runs), _NONE
    both = grading.both[np.flatnonzero(np.diff(runs, prepend=-1))] * grading.strides[3]
    return (
        dealer,
        _best_of(runs[levels_of(FIVE_CARD).by_ranks(6)], runs[levels_of(FIVE_CARD).by_suit], 6),
        both.astype(np.uint32),
    )


def _best_of_dealer(grading: Grading) -> tuple[Array, BestOf, Array]:
    """`dealer` by level, and `best_of` for the dealer's five or six cards."""
    levels, size = levels_of(grading.spec.ranking), grading.spec.shape.dealer_cards
    dealer = _entries(np.arange(len(grading.dealer)), -grading.dealer * grading.strides[1])
    return dealer, _best_of(levels.by_ranks(size), levels.by_suit, size), _NONE


class _Patterns(NamedTuple):
    places: tuple[int, ...]  # of each category
    score: int  # that parts the dealer's hands
    counters: Array  # [pattern]: the counter that `deal_three` would have used


def _patterns(ranking: Ranking, tables: Tables) -> _Patterns | None:
    """None unless, over every hand, the patterns tell apart all that the tables do."""
    if tables.seat_cards != 3 or tables.exposed or len(tables.both) or len(tables.board.by_cards):
        return None
    places, count = (
        tuple(16 * ranking.categories.index(name) for name in patterns.CATEGORIES),
        len(tables.seat),
    )
    padded = np.resize(hand_tables(3).cards, (count + -count % SPAN, 3))
    judged = np.zeros((2, len(padded)), np.uint16)
    patterns.judge_hands(np.ascontiguousarray(padded.T), places, *judged)
    scores, numbers = judged[0, :count], judged[1, :count] // patterns.SHOWDOWNS
    levels, seat_parts = np.divmod(tables.seat.astype(np.int64), 1 << LOW_BITS)
    dealer_parts = -tables.dealer.astype(np.int64) % (1 << LOW_BITS)
    weakest, strongest = dealer_parts[[scores.argmin(), scores.argmax()]]
    score = scores[dealer_parts == strongest].min()
    part_of = np.zeros(patterns.PATTERNS // patterns.SHOWDOWNS, np.int64)
    part_of[numbers] = seat_parts
    if not (
        np.array_equal(
            np.unique(scores, return_inverse=True)[1], np.unique(levels, return_inverse=True)[1]
        )
        and np.array_equal(dealer_parts, np.where(scores >= score, strongest, weakest))
        and np.array_equal(seat_parts, part_of[numbers])
    ):
        return None
    showdowns = np.add.outer([weakest, strongest], np.arange(3)).ravel()
    return _Patterns(places, int(score), np.add.outer(part_of, showdowns).ravel())


def _without_own_cards(choices: Array, cards: Array) -> Array:
    """[class, exposed card]. A hand never sees a card that it holds. With that rank's choice there, rows repeat."""
    views = (
        orbits(1)
        .relabelled[orbits(cards.shape[1]).find(masks_of(cards))[1][:, None], cards]
        .astype(np.intp)
    )
    np.put_along_axis(choices, views, 0, axis=1)
    by_rank = np.maximum.reduce([choices[:, start : start + 13] for start in range(0, 52, 13)])
    np.put_along_axis(choices, views, np.take_along_axis(by_rank, views % 13, axis=1), axis=1)
    return choices


def _best_of(by_ranks: Array, by_suit: Array, size: int) -> BestOf:
    table = np.zeros((RANK_SETS, RANK_SETS), by_ranks.dtype)
    joined = hand_tables(size - 3).after_three_ranks
    table[:, : joined.shape[1]] = by_ranks[joined]
    return BestOf(table.ravel(), by_suit)
