"""Sets a kernel up for one game and strategy, and deals batches with it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from threecard.core.cards import RED_SUITS
from threecard.lookup.cells import fact_sizes, outcome_grid
from threecard.lookup.classes import relabelled
from threecard.lookup.compiling import announcing
from threecard.lookup.hands import BINOMIALS, Array, all_hands, joined_rank_sets
from threecard.lookup.levels import level_of, levels_by_ranks, levels_by_suit, scores, six_card_tables
from threecard.lookup.playbook import Playbook
from threecard.rules.games import Fact, Game
from threecard.sim import kernels
from threecard.sim.scratch import aligned, new_block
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
            cards=game.seat_cards,
            dealer_cards=game.dealer_cards,
            exposed=order.playbook.exposed,
            binomials=BINOMIALS,
            classes=classes.of_hand << 5 | classes.relabelling,
            relabelled=np.ascontiguousarray(relabelled(order.playbook.exposed)),
            choices=np.ascontiguousarray(order.playbook.choices),
            grades=classes.grade,
            grade_count=len(grid),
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
        block, states = new_block(self._seat.cards + self._seat.dealer_cards), aligned(batch.states(4 * kernels.LANES))
        self._kernel(self._tables, self._seat, block, states, batch.sizes(), counts.ravel(), log)
        return counts, log


def _cells_by_code(order: Order) -> Array:
    """[code from `judge_three`]: its cell, as far as the showdown. Empty if the choice takes more than a code tells."""
    (classes, exposed, choices), ranking = order.playbook, order.game.ranking
    hand_scores = scores(ranking)[classes.level][classes.of_hand]
    straight_flush = hand_scores >> 12 == ranking.categories.index("straight-flush")
    keys = hand_scores + all_hands(3)[:, 0] // 13 * straight_flush
    hand_rows = (choices[:, 0].astype(np.uint16) * len(order.game.grader.grades) + classes.grade)[classes.of_hand]
    rows = np.zeros(keys.max() + 1, np.uint16)
    rows[keys] = hand_rows
    if exposed or (rows[keys] != hand_rows).any():
        return np.empty(0, np.uint16)
    cells: Array = np.add.outer(rows * 4, np.arange(4, dtype=np.uint16)).ravel()
    return cells


def _six_card_tables(by_ranks: Array, by_suit: Array) -> kernels.SixCardTables:
    return kernels.SixCardTables(by_ranks[joined_rank_sets(3, 3)].ravel(), by_suit)


def _three_card_tables(order: Order) -> kernels.ThreeCardTables:
    names = ("high-card", "pair", "flush", "straight", "three-of-a-kind", "straight-flush")
    six, (sixes, colours) = kernels.SixCardTables(*np.empty((2, 0), np.uint8)), fact_sizes(order.facts)
    if sixes > 1:
        six = _six_card_tables(six_card_tables().by_ranks, six_card_tables().by_suit[0])
    return kernels.ThreeCardTables(
        categories=np.array([order.game.ranking.categories.index(name) for name in names], np.uint8),
        qualifying_score=order.qualifying_score,
        cells=_cells_by_code(order),
        six=six,
        sixes=sixes,
        red_suits=np.array(RED_SUITS if colours > 1 else (), np.uint8),
    )


def _five_card_tables(order: Order) -> kernels.FiveCardTables:
    ranking = order.game.ranking
    return kernels.FiveCardTables(
        levels=order.playbook.classes.level,
        qualifying_level=level_of(ranking, order.qualifying_score),
        six=_six_card_tables(levels_by_ranks(ranking, 6), levels_by_suit(ranking)),
    )


_METHODS: dict[tuple[int, int], tuple[Callable[..., None], Callable[[Order], Any]]] = {
    (3, 3): (kernels.deal_three, _three_card_tables),
    (5, 6): (kernels.deal_five, _five_card_tables),
}
