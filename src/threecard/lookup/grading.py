"""A `CountSpec` as tables, which is how both engines get from cards to an `Outcome`.

    cards ──▶ a grade for each part of the deal ──▶ cell ──▶ column ──▶ outcome

The conditions are asked once of each cell, and not once of each deal.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from threecard.cards.ranking import FIVE_CARD
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.game.condition import AS_POKER, BOARD_HANDS, COMPARISONS, Flag, Node
from threecard.game.outcome import COMPARED, CountSpec, Outcome
from threecard.lookup.facts import Hands, evaluate, facts_in, may_name_suits, separated
from threecard.lookup.hands import Array, hand_numbers, hand_tables, number_rows
from threecard.lookup.labels import Labels, hands_to_label
from threecard.lookup.levels import levels_of

MOST_CELLS = 1 << 27
MOST_OUTCOMES = 60_000
_CELLS_AT_ONCE = 1 << 20


class Axes(NamedTuple):
    """A number for each part of a deal that is graded. A cell's last axis is the comparison."""

    player: int
    dealer: int
    up: int
    both: int
    board: int
    with_board: int


@dataclass(frozen=True, eq=False)
class Grading:
    spec: CountSpec
    seat: Labels
    # The dealer's grade is listed by hand, or by level in a five-card game.
    dealer: Array
    # These two are listed by hand.
    up: Array
    board: Array
    # These two are listed by level in ordinary poker, or have one entry if nothing ranks them.
    both: Array
    with_board: Array
    # [a grade on each of the `Axes`, comparison]: the cell's column.
    column: Array
    # [the seat's grade, column]: its place in `outcomes`.
    outcome_at: Array
    outcomes: tuple[Outcome, ...]

    @cached_property
    def sizes(self) -> Axes:
        """How many grades there are of each part."""
        return Axes(*self.column.shape[:-1])

    @cached_property
    def strides(self) -> Axes:
        """What one step of each grade adds to the number of a cell."""
        return Axes(*(math.prod(self.column.shape[axis + 1 :]) for axis in range(len(self.sizes))))

    @property
    def board_size(self) -> int:
        """How many of the board's cards are counted, which is none unless a condition looks."""
        return 0 if self.spec.mentions.isdisjoint(BOARD_HANDS) else self.spec.board

    @cached_property
    def outcome_of_cell(self) -> Array:
        by_grade = self.column.reshape(self.sizes.player, -1)
        return np.take_along_axis(self.outcome_at.astype(np.uint16), by_grade, axis=1).ravel()

    def columns_in(self, grades: Array | int, cells: Array) -> Array:
        """Return the columns of cells that are numbered without the seat's grade."""
        return self.column.take(grades * self.strides.player + cells)

    def outcomes_in(self, grades: Array | int, cells: Array) -> Array:
        """Return the outcomes of cells that are numbered without the seat's grade."""
        return np.asarray(self.outcome_at[grades, self.columns_in(grades, cells)])

    def classify(self, seats: Array, others: Array) -> Array:
        """Return the outcome of each deal, whose cards lie along the last axis of both arrays.

        `others` holds the dealer's exposed cards, then the dealer's hidden ones, then the board.
        """
        spec = self.spec
        dealers, boards = np.split(others, [spec.shape.dealer_cards], axis=-1)
        cells = np.zeros(seats.shape[:-1], np.intp)
        if spec.shape.dealer_cards:
            levels = levels_of(spec.ranking)
            theirs = levels.of(dealers)
            listed_by = hand_numbers(dealers) if spec.shape.dealer_cards == 3 else theirs
            cells += self.dealer.take(listed_by) * self.strides.dealer
            cells += comparisons(levels.of(seats), theirs)
        if self.sizes.up > 1:
            cells += self.up.take(hand_numbers(dealers[..., : spec.exposed])) * self.strides.up
        if self.sizes.both > 1:
            cells += self.both.take(_poker_levels(seats, dealers)) * self.strides.both
        if self.sizes.board > 1:
            cells += self.board.take(hand_numbers(boards)) * self.strides.board
        if self.sizes.with_board > 1:
            cells += self.with_board.take(_poker_levels(seats, boards)) * self.strides.with_board
        return self.outcomes_in(self.seat.of(seats), cells)

    @cached_property
    def dealer_cells(self) -> Array:
        """[which cards are exposed, dealer's hand of three]: what they alone add to a cell."""
        exposed = hand_tables(3).parts[self.spec.exposed]
        return np.asarray(self.dealer * self.strides.dealer + self.up[exposed] * self.strides.up)

    def cells_against(self, hand: Array) -> Array:
        """Return `dealer_cells`, with what they make together with a seat's three cards."""
        levels = levels_of(self.spec.ranking).by_hand
        number = hand_numbers(hand[None])
        cells = self.dealer_cells + comparisons(levels[number], levels)
        if self.sizes.both > 1:
            cells += (self.both * self.strides.both).take(levels_of(FIVE_CARD).beside(number, 3))
        return np.asarray(cells)

    def board_cells(self, hands: Array) -> Array:
        """Return, by [hand, board], what each board adds to the cell of a seat's three cards."""
        cells = self.board[: len(hand_tables(self.board_size).cards)] * self.strides.board
        if self.sizes.with_board > 1:
            levels = levels_of(FIVE_CARD).beside(hand_numbers(hands), self.board_size)
            return np.asarray(cells + self.with_board.take(levels) * self.strides.with_board)
        return np.broadcast_to(cells, (len(hands), len(cells)))


def _poker_levels(seats: Array, more: Array) -> Array:
    return levels_of(FIVE_CARD).of(np.concatenate([seats, more], axis=-1))


def comparisons(ours: Array, theirs: Array) -> Array:
    """Return BEHIND, EVEN or AHEAD, from the levels of the seat's hands and the dealer's."""
    return np.asarray((ours >= theirs).view(np.uint8) + (ours > theirs).view(np.uint8))


class _Graded(NamedTuple):
    # [hand]: its grade.
    grades: Array
    size: int
    # [fact][grade]: the fact's value.
    values: dict[Node, Array]


@lru_cache(maxsize=24)
def grading_for(spec: CountSpec) -> Grading:
    lines = [
        [separated(condition.root, folded=one.folded) for condition in one.conditions]
        for one in spec.classifiers
    ]
    found = dict.fromkeys(fact for roots in lines for root in roots for fact in facts_in(root))
    graded = {
        part: _grade(spec, part, [fact for hand, fact in found if hand == part])
        for part in Axes._fields
    }
    column, outcome_at, answers = _fill_cells(spec, lines, graded)
    return Grading(
        spec,
        seat=Labels(spec.shape.seat_cards, graded["player"].grades),
        **{part: graded[part].grades for part in Axes._fields[1:]},
        column=column,
        outcome_at=outcome_at,
        outcomes=tuple(_outcome(spec, row) for row in answers),
    )


def _outcome(spec: CountSpec, first_lines: Sequence[int]) -> Outcome:
    return Outcome(
        {
            (one.name, one.folded): line if line < len(one.conditions) else None
            for one, line in zip(spec.classifiers, first_lines, strict=True)
        }
    )


def _grade(spec: CountSpec, part: str, facts: list[Node]) -> _Graded:
    """Give one grade to the hands of a part of the deal that agree on every fact."""
    hands = Hands(spec, _listing(spec, part, facts))
    if not facts:
        return _Graded(np.zeros(len(hands.rows), np.intp), 1, {})
    grades, first = number_rows(map(hands.values, tracked("Grading the hands", facts)))
    examples = Hands(spec, hands.rows[first])
    return _Graded(grades, len(first), {fact: examples.values(fact) for fact in facts})


def _listing(spec: CountSpec, part: str, facts: list[Node]) -> Array:
    """Return the rows of cards, or else the strengths, by which a part's grades are listed."""
    shape = spec.shape
    if part in AS_POKER:
        return levels_of(FIVE_CARD).strengths if facts else np.zeros(1)
    if part == "player":
        return hands_to_label(shape.seat_cards, suits_matter=may_name_suits(facts))
    if part == "dealer" and shape.dealer_cards > 3:
        return levels_of(spec.ranking).strengths
    sizes = {"dealer": shape.dealer_cards, "up": spec.exposed, "board": spec.board}
    return hand_tables(sizes[part]).cards


def _fill_cells(
    spec: CountSpec, lines: list[list[Node]], graded: dict[str, _Graded]
) -> tuple[Array, Array, list[tuple[int, ...]]]:
    """Return `Grading.column` and `outcome_at`, and the lines that hold in each outcome."""
    shape = (*(part.size for part in graded.values()), len(COMPARISONS))
    if math.prod(shape) > MOST_CELLS:
        raise too_fine(spec, f"{math.prod(shape):,} kinds of deal, and the limit is {MOST_CELLS:,}")
    known = _facts_by_cell(spec, graded)
    column = np.empty(shape, np.uint16)
    outcomes_by_grade = []
    numbers: dict[tuple[int, ...], int] = {}
    step = max(_CELLS_AT_ONCE // math.prod(shape[1:]), 1)
    for start in tracked("Reading the lines", range(0, shape[0], step)):
        grades = slice(start, start + step)
        block = column[grades]
        here = known | {fact: known[fact][grades] for fact in graded["player"].values}
        first_lines = [_first_that_holds(roots, here) for roots in lines]
        mixes, examples = number_rows([*first_lines, np.zeros(block.shape, np.uint8)])
        answers = [np.broadcast_to(line, block.shape).flat[examples] for line in first_lines]
        rows = np.reshape(answers, (-1, len(examples))).T.tolist()
        outcome_of_mix = np.array([numbers.setdefault(tuple(row), len(numbers)) for row in rows])
        if len(numbers) > MOST_OUTCOMES:
            raise too_fine(spec, f"more than {MOST_OUTCOMES:,} mixes of lines")
        for own_mixes, own_columns in zip(mixes, block, strict=True):
            own_columns[...], first = number_rows([own_mixes])
            outcomes_by_grade.append(outcome_of_mix[own_mixes.flat[first]])
    width = max(map(len, outcomes_by_grade))
    outcome_at = np.array([np.resize(row, width) for row in outcomes_by_grade])
    return column, outcome_at, list(numbers)


def _facts_by_cell(spec: CountSpec, graded: dict[str, _Graded]) -> dict[Node, Array]:
    """Return the values of each fact and each comparison, laid along its own axis of the cells."""
    flags = COMPARED[spec.wins, spec.ties]
    known: dict[Node, Array] = {
        Flag(name): np.array([name in held for held in flags]) for name in (*COMPARISONS, "even")
    }
    for axis, part in enumerate(graded.values()):
        along = [-1 if other == axis else 1 for other in range(len(graded) + 1)]
        known |= {fact: values.reshape(along) for fact, values in part.values.items()}
    return known


def _first_that_holds(roots: list[Node], known: dict[Node, Array]) -> Array:
    first = np.array(len(roots), np.uint16)
    for number in reversed(range(len(roots))):
        first = np.where(evaluate(roots[number], known.get), np.uint16(number), first)
    return first


def too_fine(spec: CountSpec, how_many: str) -> LimitError:
    bets = dict.fromkeys(one.name for one in spec.classifiers if not one.name.startswith("("))
    return LimitError(
        f"Together, {', '.join(bets)} tell apart {how_many}. Stake fewer of them at once."
    )
