"""Lays a grading and a policy out as a kernel's tables, and reads the kernel's counts back."""

from functools import cache, lru_cache

import numpy as np

from threecard.core.ranking import FIVE_CARD
from threecard.lookup.grading import Grading
from threecard.lookup.hands import BINOMIALS, Array, all_hands, joined_rank_sets, masks_of, number_rows, subset_index
from threecard.lookup.labels import classes_of
from threecard.lookup.levels import levels_by_ranks, levels_by_suit, levels_of, six_card_levels_by_suit
from threecard.lookup.policy import Policy
from threecard.lookup.suits import RELABELLINGS, classify, relabelled
from threecard.sim import kernels
from threecard.sim.kernels import LOW_BITS, BestOf, Block, Tables
from threecard.sim.streams import BLOCK, Batch
from threecard.sim.vectors import SPAN

_NONE = np.zeros(0, np.uint32)


class KernelDealer:
    """The kernel counts by a grading's cells for each choice made, and outcomes are looked up afterwards."""

    def __init__(self, grading: Grading, policy: Policy, choices_made: Array, tables: Tables) -> None:
        self._tables, self._shape = tables, (policy.choice_count, len(grading.outcomes))
        self._kernel = kernels.deal_three if tables.seat_cards == 3 else kernels.deal_five
        outcomes = grading.outcomes_in(np.arange(len(grading.column))[:, None], np.arange(grading.strides[0]))
        self._cell_of = np.add.outer(choices_made * len(grading.outcomes), outcomes.ravel()).ravel()

    @staticmethod
    @lru_cache(maxsize=4)
    def for_order(grading: Grading, policy: Policy) -> "KernelDealer | None":
        """None if it tells apart more than a kernel's tables can hold."""
        made = np.flatnonzero(np.bincount(policy.choices.ravel()))
        if len(made) * grading.column.size >= 1 << LOW_BITS or np.count_nonzero(np.diff(grading.both)) > 255:
            return None
        tables = _tables(grading, policy, made)
        return KernelDealer(grading, policy, made, tables) if len(tables.kinds) < 1 << LOW_BITS else None

    def count(self, batch: Batch) -> Array:
        own = self._deal(batch, _NONE)
        counts = np.bincount(self._cell_of, own[:-1], self._shape[0] * self._shape[1])
        return counts.astype(np.int64).reshape(self._shape)

    def cells(self, batch: Batch) -> Array:
        trail = np.empty(int(batch.sizes().sum()), np.uint32)
        self._deal(batch, trail)
        cells: Array = self._cell_of.take(trail)
        return cells

    def _deal(self, batch: Batch, trail: Array) -> Array:
        counts = np.zeros(len(self._cell_of) + 1, np.uint32)  # the last takes the attempts thrown away
        block = new_block(self._tables.seat_cards + self._tables.dealer_cards)
        self._kernel(self._tables, block, aligned(batch.states()), batch.sizes(), counts, trail)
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
    rows = card_count + card_count % 2
    draws, places = aligned(np.zeros((rows // 2, BLOCK), np.uint16)), aligned(np.zeros((rows, SPAN), np.uint16))
    cards, ordered = aligned(np.zeros((2, rows, BLOCK), np.uint8))
    cells, wide = aligned(np.zeros((2, BLOCK), np.uint32))
    first, second = aligned(np.zeros((2, BLOCK), np.uint16))
    fair = aligned(np.zeros(BLOCK, np.uint8))
    return Block(draws.ravel().view(np.uint64), draws, places, cards, fair, cells, ordered, wide, first, second)


def _as_kernel_numbers(size: int) -> Array:
    """[a set of cards, by the number that a kernel gives it]: its cards, as everything else numbers them."""
    cards: Array = (all_hands(size) & 3) * np.uint8(13) + (all_hands(size) >> 2)
    return cards


@cache
def _seat_hands(size: int) -> tuple[Array, Array]:
    """[the kernel's number for a hand]: its suit class and its relabelling."""
    suit_class, relabelling = classify(masks_of(_as_kernel_numbers(size)), size)
    return suit_class.astype(np.int32), relabelling


def _tables(grading: Grading, policy: Policy, made: Array) -> Tables:
    question, (seat_step, dealer_step, up_step, both_step) = grading.question, grading.strides
    game, ranking, exposed = question.game, question.ranking, question.exposed
    classes = classes_of(grading.seat, policy.rows)
    suit_class, relabelling = _seat_hands(game.seat_cards)
    own = suit_class if classes.labels.by_class else classes.labels.of(_as_kernel_numbers(game.seat_cards))
    grades, rows = classes.shared
    number_of = np.zeros(policy.choice_count, np.uint8)
    number_of[made] = np.arange(len(made))
    choices, kinds = number_of[policy.choices], np.zeros((0, 4), np.uint32)
    if exposed:
        choices = np.ascontiguousarray(np.broadcast_to(choices, (len(choices), len(grading.up))))
        choices, kinds, low = _kinds(choices, grades * seat_step, rows, own, relabelling)
    else:
        low = (grades * seat_step + choices[rows, 0].astype(np.intp) * grading.column.size)[own]
    seat = (levels_of(ranking, *classes.members[:2]).astype(np.uint32) << LOW_BITS)[own] + low.astype(np.uint32)

    if game.dealer_cards == 3:
        dealers = _as_kernel_numbers(3)
        dealer_levels, dealer_grades = levels_of(ranking, dealers), grading.dealer[subset_index(dealers)]
        bands = np.append(0, np.cumsum(np.diff(grading.both) != 0)).astype(np.uint8)  # runs of levels with one grade
        both = grading.both[np.flatnonzero(np.diff(bands, prepend=-1))] * both_step if bands.any() else _NONE
        best_of = (
            _best_of(bands[levels_by_ranks(FIVE_CARD, 6)], bands[six_card_levels_by_suit()], 6)
            if bands.any()
            else BestOf(bands, bands)
        )
    else:
        dealer_levels, dealer_grades, both = np.arange(len(grading.dealer)), grading.dealer, _NONE
        best_of = _best_of(levels_by_ranks(ranking, game.dealer_cards), levels_by_suit(ranking), game.dealer_cards)
    views = subset_index(_as_kernel_numbers(exposed))
    return Tables(
        *(game.seat_cards, game.dealer_cards, exposed, BINOMIALS.astype(np.uint32)),
        seat=seat,
        dealer=((dealer_levels.astype(np.int64) << LOW_BITS) - dealer_grades * dealer_step).astype(np.uint32),
        kinds=kinds,
        turned=np.ascontiguousarray(relabelled(exposed)[:, views]).ravel(),
        choices=choices.ravel(),
        choice_step=grading.column.size,
        up=(grading.up[views] * up_step).astype(np.uint32),
        best_of=best_of,
        both=both.astype(np.uint32),
    )


def _best_of(by_ranks: Array, by_suit: Array, size: int) -> BestOf:
    table = np.zeros((kernels.RANK_SETS, kernels.RANK_SETS), by_ranks.dtype)
    joined = joined_rank_sets(3, size - 3)
    table[:, : joined.shape[1]] = by_ranks[joined]
    return BestOf(table.ravel(), by_suit)


def _kinds(choices: Array, offsets: Array, rows: Array, own: Array, relabelling: Array) -> tuple[Array, Array, Array]:
    """The distinct rows of choices, the distinct kinds of hand, and each hand's kind. Few rows keep the table in cache."""
    numbers: dict[bytes, int] = {}
    row_of = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in choices])
    distinct = choices[np.unique(row_of, return_index=True)[1]]
    varies = (distinct != distinct[:, :1]).any(axis=1)
    pair_of, examples = number_rows([offsets, row_of[rows]])
    turns = relabelling * varies[row_of[rows]][own]
    kind_of, first = number_rows([pair_of[own] * len(RELABELLINGS) + turns])
    classes, views = examples[pair_of[own[first]]], choices.shape[1]
    parts = offsets[classes], row_of[rows[classes]] * views, turns[first].astype(np.intp) * views, np.zeros(len(first))
    return distinct, np.column_stack(parts).astype(np.uint32), kind_of
