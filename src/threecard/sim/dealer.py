"""Sets a kernel up for one game and strategy, and deals batches with it."""

from collections.abc import Callable
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from threecard.lookup.cells import outcome_grid
from threecard.lookup.classes import RED_CARDS, relabelled
from threecard.lookup.compiling import announcing
from threecard.lookup.hands import (
    BINOMIALS,
    Array,
    all_hands,
    hand_masks,
    hand_rank_sets,
    joined_rank_sets,
    subset_index,
)
from threecard.lookup.levels import level_of, levels_by_ranks, levels_by_suit, six_card_tables
from threecard.lookup.playbook import Playbook
from threecard.rules.games import Fact, Game
from threecard.sim import kernels
from threecard.sim.streams import Batch


class Order(NamedTuple):
    """All that a dealer is told. It pickles, so that it can be sent to another machine."""

    game: Game
    qualifying_score: int
    facts: frozenset[Fact]
    playbook: Playbook
    choice_count: int  # the playbook's choices are below this


class Dealer:
    """Safe to share among threads: the kernels only read its tables."""

    def __init__(self, order: Order) -> None:
        game, classes = order.game, order.playbook.classes
        grid = outcome_grid(game, order.facts)
        self.shape = (order.choice_count, len(grid), len(grid[0]))
        self._seat = kernels.SeatTables(
            classes.of_hand << 5 | classes.relabelling,
            classes.level,
            classes.grade,
            np.ascontiguousarray(relabelled(order.playbook.exposed)),
            np.ascontiguousarray(order.playbook.choices),
            len(grid),
            len(grid[0]),
            level_of(game.ranking, order.qualifying_score),
        )
        self._kernel, build = _METHODS[game.seat_cards, game.dealer_cards]
        self._tables = build(order)
        with announcing("the simulator"):
            self.count(Batch(0, 1, range(1)))

    def count(self, batch: Batch) -> Array:
        """Rounds by [choice, grade, column]."""
        return self._deal(batch, 0)[0]

    def record(self, batch: Batch) -> tuple[Array, Array]:
        """The counts; and for each round, masks of the seat's, the dealer's and the exposed cards, then its cell."""
        return self._deal(batch, int(batch.sizes().sum()))

    def _deal(self, batch: Batch, log_rows: int) -> tuple[Array, Array]:
        counts, log = np.zeros(self.shape, np.int64), np.empty((log_rows, 4), np.int64)
        self._kernel(self._tables, self._seat, batch.states(4 * kernels.LANES), batch.sizes(), counts.ravel(), log)
        return counts, log


def _entries(size: int) -> Array:
    entries = hand_masks(size).astype(np.uint64) | hand_rank_sets(size).astype(np.uint64) << kernels.TAG_SHIFT
    return np.append(entries, np.uint64(kernels.ALL_CARDS))


def _short_entries(tags: Array, repeats: int = 1) -> Array:
    entries = all_hands(3) @ (1 << np.arange(0, 18, 6)) | tags << kernels.SHORT_TAG_SHIFT
    return np.append(entries.repeat(repeats), kernels.SHORT_VOID).astype(np.uint32)


def _three_card_tables(order: Order) -> kernels.ThreeCardTables:
    classes, exposed, choices = order.playbook
    row_count = order.choice_count * len(order.game.grader.grades)
    row = choices[:, 0].astype(np.int64) * (not exposed) * len(order.game.grader.grades) + classes.grade
    pairs, pair_of_class = np.unique(classes.level.astype(np.int64) * row_count + row, return_inverse=True)
    levels = pairs // row_count
    variants = np.arange(len(pairs)) - np.searchsorted(levels, levels)
    assert variants.max() < 4, "only best play tells suits apart, and it has at most four actions"
    tags = levels * 4 + variants
    rows = np.zeros(1 << 12, np.uint32)
    rows[tags] = pairs % row_count
    hand_tags = tags[pair_of_class][classes.of_hand]
    entries = _short_entries(hand_tags)
    views = [subset_index(all_hands(3)[:, places]) for places in combinations(range(3), exposed)]
    six = six_card_tables() if "six_card" in order.facts else None
    return kernels.ThreeCardTables(
        entries=entries,
        rows=rows,
        views=len(views),
        dealer_entries=entries if len(views) == 1 else _short_entries(hand_tags, len(views)),
        seen=np.column_stack(views).ravel().astype(np.uint16) if exposed else np.empty(0, np.uint16),
        seen_masks=hand_masks(exposed),
        rank_sets=hand_rank_sets(3).astype(np.uint16),
        six_by_ranks=np.ascontiguousarray(six.by_ranks[joined_rank_sets(3, 3)]) if six else np.empty((0, 0), np.uint8),
        six_by_suit=six.by_suit[0] if six else np.empty(0, np.uint8),
        red_cards=RED_CARDS if "colour" in order.facts else 0,
    )


def _five_card_tables(order: Order) -> kernels.FiveCardTables:
    ranking = order.game.ranking
    return kernels.FiveCardTables(
        threes=_entries(3),
        twos=_entries(2),
        up_cards=all_hands(3).ravel(),
        binomials=BINOMIALS,
        by_ranks=np.ascontiguousarray(levels_by_ranks(ranking, 6)[joined_rank_sets(3, 3)]),
        by_suit=levels_by_suit(ranking),
    )


_METHODS: dict[tuple[int, int], tuple[Callable[..., None], Callable[[Order], Any]]] = {
    (3, 3): (kernels.deal_three, _three_card_tables),
    (5, 6): (kernels.deal_five, _five_card_tables),
}
