"""Lays a grading and a policy out as a kernel's tables, and reads the kernel's counts back."""

from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from threecard.core.ranking import FIVE_CARD, Ranking
from threecard.lookup.grading import Grading
from threecard.lookup.hands import BINOMIALS, Array, all_hands, joined_rank_sets, masks_of, number_rows, subset_index
from threecard.lookup.labels import classes_of
from threecard.lookup.levels import levels_by_ranks, levels_by_suit, levels_of, six_card_levels_by_suit
from threecard.lookup.policy import Policy
from threecard.lookup.suits import classify, relabelled
from threecard.sim import kernels, pattern_kernel
from threecard.sim.drawing import Block
from threecard.sim.kernels import LOW_BITS, TURN_BITS, BestOf, Tables
from threecard.sim.numbering import RANK_SETS
from threecard.sim.streams import BLOCK, Batch
from threecard.sim.vectors import SPAN

_NONE = np.zeros(0, np.uint32)


class KernelDealer:
    """A kernel has counters of its own, and the cell of each is looked up afterwards."""

    def __init__(self, grading: Grading, policy: Policy, choices_made: Array) -> None:
        tables = _tables(grading, policy, choices_made)
        self._shape = policy.choice_count, len(grading.outcomes)
        self._card_count = tables.seat_cards + tables.dealer_cards
        outcomes = grading.outcomes_in(np.arange(len(grading.column))[:, None], np.arange(grading.strides[0]))
        self._cell_of = np.add.outer(choices_made * len(grading.outcomes), outcomes.ravel()).ravel()
        self._kernel = partial(kernels.deal_three if tables.seat_cards == 3 else kernels.deal_five, tables)
        if patterns := _patterns(grading.question.ranking, tables):
            self._kernel = partial(pattern_kernel.deal_patterns, patterns.places, patterns.score)
            self._cell_of = self._cell_of[patterns.counters]

    @staticmethod
    @lru_cache(maxsize=4)
    def for_order(grading: Grading, policy: Policy) -> "KernelDealer | None":
        """None if it tells apart more than a kernel's tables can hold."""
        made = np.flatnonzero(np.bincount(policy.choices.ravel()))
        if len(made) * grading.column.size >= 1 << LOW_BITS or np.count_nonzero(np.diff(grading.both)) > 255:
            return None
        return KernelDealer(grading, policy, made)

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
    rows = card_count + card_count % 2
    draws, places = aligned(np.zeros((rows // 2, BLOCK), np.uint16)), aligned(np.zeros((rows, SPAN), np.uint16))
    cards, ordered = aligned(np.zeros((2, rows, BLOCK), np.uint8))
    cells, dealer_entries, wide = aligned(np.zeros((3, BLOCK), np.uint32))
    first, second = aligned(np.zeros((2, BLOCK), np.uint16))
    fair, flushes = aligned(np.zeros(BLOCK, np.uint8)), np.zeros(BLOCK // SPAN, np.uint64)
    words = draws.ravel().view(np.uint64)
    return Block(words, draws, places, cards, fair, cells, dealer_entries, flushes, ordered, wide, first, second)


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
    choices, kinds = number_of[policy.choices], np.zeros((0, 2), np.uint32)
    entries = (levels_of(ranking, *classes.members[:2]).astype(np.int64) << LOW_BITS) + grades * seat_step
    if exposed:
        choices = np.ascontiguousarray(np.broadcast_to(choices, (len(choices), len(grading.up))))
        if (
            exposed == 1 and classes.labels.by_class and len(rows) == suit_class.max() + 1
        ):  # each class is one suit class
            choices, rows = _without_own_cards(choices[rows], classes.members.cards), np.arange(len(rows))
        choices, kinds, kind_of = _kinds(choices, entries, rows)
        seat = (kind_of.astype(np.uint32) << TURN_BITS)[own] | relabelling
    else:
        seat = (entries + choices[rows, 0].astype(np.int64) * grading.column.size).astype(np.uint32)[own]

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


class _Patterns(NamedTuple):
    places: tuple[int, ...]  # of each category
    score: int  # that parts the dealer's hands
    counters: Array  # [pattern]: the counter that `deal_three` would have used


def _patterns(ranking: Ranking, tables: Tables) -> _Patterns | None:
    """None unless, over every hand, the patterns tell apart all that the tables do."""
    if tables.seat_cards != 3 or tables.exposed or len(tables.both):
        return None
    places, count = tuple(map(ranking.categories.index, pattern_kernel.CATEGORIES)), len(tables.seat)
    padded = np.resize(all_hands(3), (count + -count % SPAN, 3))
    judged = np.zeros((2, len(padded)), np.uint16)
    pattern_kernel.judge_hands(np.ascontiguousarray(padded.T), places, *judged)
    scores, numbers = judged[:, :count]
    levels, seat_parts = np.divmod(tables.seat.astype(np.int64), 1 << LOW_BITS)
    dealer_parts = -tables.dealer.astype(np.int64) % (1 << LOW_BITS)
    weakest, strongest = dealer_parts[[scores.argmin(), scores.argmax()]]
    score = scores[dealer_parts == strongest].min()
    part_of = np.zeros(pattern_kernel.PATTERNS // pattern_kernel.SHOWDOWNS, np.int64)
    part_of[numbers] = seat_parts
    if not (
        np.array_equal(np.unique(scores, return_inverse=True)[1], np.unique(levels, return_inverse=True)[1])
        and np.array_equal(dealer_parts, np.where(scores >= score, strongest, weakest))
        and np.array_equal(seat_parts, part_of[numbers])
    ):
        return None
    showdowns = np.add.outer([weakest, strongest], np.arange(3)).ravel()
    return _Patterns(places, int(score), np.add.outer(part_of, showdowns).ravel())


def _without_own_cards(choices: Array, cards: Array) -> Array:
    """[class, exposed card]. A hand never sees a card that it holds. With its usual choice there, rows repeat."""
    views = relabelled(1)[classify(masks_of(cards), cards.shape[1])[1][:, None], cards]
    usual = np.argmax([(choices == choice).sum(axis=1) for choice in range(choices.max() + 1)], axis=0)
    np.put_along_axis(choices, views.astype(np.intp), usual[:, None], axis=1)
    return choices


def _best_of(by_ranks: Array, by_suit: Array, size: int) -> BestOf:
    table = np.zeros((RANK_SETS, RANK_SETS), by_ranks.dtype)
    joined = joined_rank_sets(3, size - 3)
    table[:, : joined.shape[1]] = by_ranks[joined]
    return BestOf(table.ravel(), by_suit)


def _kinds(choices: Array, entries: Array, rows: Array) -> tuple[Array, Array, Array]:
    """The distinct rows of choices, the distinct kinds of hand, and each class's kind. Few of each stay in cache."""
    numbers: dict[bytes, int] = {}
    row_of = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in choices])
    kind_of, examples = number_rows([entries, row_of[rows]])
    kinds = np.column_stack([entries[examples], row_of[rows[examples]] * choices.shape[1]])
    return choices[np.unique(row_of, return_index=True)[1]], kinds.astype(np.uint32), kind_of
