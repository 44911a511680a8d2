"""A `CountSpec` as tables, which is how both engines get from cards to an `Outcome`.

    cards ──▶ a grade for each set of them ──▶ cell ──▶ column ──▶ outcome

The conditions are asked once of each cell, not once of each deal.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import is_suit_blind
from threecard.cards.ranking import FIVE_CARD
from threecard.core.caching import shared_cache
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.game.condition import AS_POKER, COMPARISONS, Flag, Node
from threecard.game.outcome import COMPARED, CountSpec, Outcome
from threecard.lookup.facts import Cardsets, are_suit_blind, evaluate, facts_in, of_hands, separated
from threecard.lookup.hands import Array, hand_tables, number_rows, subset_index
from threecard.lookup.labels import Labels, stand_ins
from threecard.lookup.levels import levels_of

MOST_CELLS = 1 << 27
MOST_OUTCOMES = 60_000
_CELLS_AT_ONCE = 1 << 20
_AXES = (
    "player",
    "dealer",
    "up",
    "both",
    "board",
    "with_board",
)  # of the cells; the comparison is the last

Grades = Array
Cells = Array  # each as its place in `Grading.column`, flattened, less what the seat's grade adds
Columns = Array
OutcomeNumbers = Array  # places in `Grading.outcomes`


class _Graded(NamedTuple):
    grades: Grades  # [hand]
    size: int  # how many grades there are
    values: dict[Node, Array]  # [fact][grade]


@dataclass(frozen=True, eq=False)
class Grading:
    spec: CountSpec
    seat: Labels
    dealer: Grades  # [the dealer's hand of three cards; else its level]
    up: Grades  # [set of exposed cards]
    both: Grades  # [six-card level]; just one, if no condition ranks both hands
    board: Grades  # [the board's cards]
    with_board: Grades  # [five-card level]; as `both`
    column: Columns  # [a grade on each of _AXES, comparison]
    outcome_at: OutcomeNumbers  # [the seat's grade, column]
    outcomes: tuple[Outcome, ...]
    only_the_seats_suits_matter: bool

    @cached_property
    def strides(self) -> tuple[int, ...]:
        """What one step of each grade adds to the number of a cell."""
        return tuple(math.prod(self.column.shape[axis + 1 :]) for axis in range(len(_AXES)))

    @cached_property
    def outcome_of_cell(self) -> OutcomeNumbers:
        """By the whole number of the cell, with what the seat's grade adds."""
        by_grade = self.column.reshape(len(self.column), -1)
        return np.take_along_axis(self.outcome_at.astype(np.uint16), by_grade, axis=1).ravel()

    def outcomes_in(self, grades: Grades | int, cells: Cells) -> OutcomeNumbers:
        numbers: Array = self.outcome_at[
            grades, self.column.reshape(len(self.column), -1)[grades, cells]
        ]
        return numbers

    def classify(self, seats: Array, dealers: Array) -> OutcomeNumbers:
        """From the cards along the last axis. The dealer's exposed cards come first, and the board after them all."""
        spec = self.spec
        dealers, boards = (
            dealers[..., : spec.shape.dealer_cards],
            dealers[..., spec.shape.dealer_cards :],
        )
        if dealers.shape[-1] == 3:
            levels, dealt = levels_of(spec.ranking).by_hand, subset_index(dealers)
            ours, theirs = levels.take(subset_index(seats)), levels.take(dealt)
        else:
            ours, theirs = levels_of(spec.ranking).of(seats), levels_of(spec.ranking).of(dealers)
            dealt = theirs
        _, dealer_step, up_step, both_step, board_step, with_board_step = self.strides
        cells = self.dealer.take(dealt) * dealer_step + comparisons(ours, theirs)
        if self.up.any():
            cells += self.up.take(subset_index(dealers[..., : spec.exposed])) * up_step
        if self.both.any():
            cells += (
                self.both.take(levels_of(FIVE_CARD).of(np.concatenate([seats, dealers], axis=-1)))
                * both_step
            )
        if self.board.any():
            cells += self.board.take(subset_index(boards)) * board_step
        if self.with_board.any():
            cells += (
                self.with_board.take(
                    levels_of(FIVE_CARD).of(np.concatenate([seats, boards], axis=-1))
                )
                * with_board_step
            )
        return self.outcomes_in(self.seat.of(seats), cells)


def comparisons(ours: Array, theirs: Array) -> Array:
    """BEHIND, EVEN or AHEAD, from the levels of the seat's hands and the dealer's."""
    found: Array = (ours >= theirs).view(np.uint8) + (ours > theirs).view(np.uint8)
    return found


@shared_cache(24)
def grading_for(spec: CountSpec) -> Grading:
    classifiers = [
        [
            separated(condition.root, spec.qualifying, folded=classifier.folded)
            for condition in classifier.conditions
        ]
        for classifier in spec.classifiers
    ]
    facts: dict[str, dict[Node, None]] = {hand: {} for hand in _AXES}
    for hand, fact in (
        found for lines in classifiers for root in lines for found in facts_in(root)
    ):
        facts[hand][fact] = None
    graded = {hand: _grade(spec, hand, facts[hand]) for hand in _AXES}
    column, outcome_at, answers = _fill_cells(spec, classifiers, graded)
    names = [(classifier.name, classifier.folded) for classifier in spec.classifiers]
    outcomes = tuple(
        Outcome(
            {
                name: line if line < len(lines) else None
                for name, line, lines in zip(names, row, classifiers, strict=True)
            }
        )
        for row in answers
    )
    seat = Labels(spec.shape.seat_cards, graded["player"].grades)
    dealer, up, both, board, with_board = (graded[hand].grades for hand in _AXES[1:])
    blind = are_suit_blind([*facts["dealer"], *facts["up"], *facts["board"]]) and is_suit_blind(
        spec.ranking.wild
    )
    return Grading(
        spec, seat, dealer, up, both, board, with_board, column, outcome_at, outcomes, blind
    )


def _grade(spec: CountSpec, hand: str, facts: Collection[Node]) -> _Graded:
    hands = _every(spec, hand, facts)
    if not facts:
        return _Graded(np.zeros(len(hands.masks), np.intp), 1, {})
    grades, examples = number_rows(
        of_hands(fact, hands) for fact in tracked("Grading the hands", list(facts))
    )
    few = Cardsets(
        hands.cards[examples], hands.masks[examples], cache(lambda: hands.strengths()[examples])
    )
    return _Graded(grades, len(examples), {fact: of_hands(fact, few) for fact in facts})


def _every(spec: CountSpec, hand: str, facts: Collection[Node]) -> Cardsets:
    """What the grades of `hand` are listed by."""
    shape, ranking = spec.shape, spec.ranking
    if hand in AS_POKER:
        return Cardsets.known_by(levels_of(FIVE_CARD).strengths if facts else np.zeros(1))
    if hand == "dealer" and shape.dealer_cards > 3:
        return Cardsets.known_by(2 * levels_of(ranking).scores)
    if hand == "player":
        cards, masks, *_ = stand_ins(
            shape.seat_cards, by_orbit=are_suit_blind(facts) and is_suit_blind(ranking.wild)
        )
    else:
        size = {"up": spec.exposed, "board": spec.board, "dealer": shape.dealer_cards}[hand]
        cards, masks = hand_tables(size).cards, hand_tables(size).masks
    return Cardsets(cards, masks, cache(lambda: levels_of(ranking).strengths_of(cards, masks)))


def _fill_cells(
    spec: CountSpec, classifiers: list[list[Node]], graded: dict[str, _Graded]
) -> tuple[Array, Array, list[tuple[int, ...]]]:
    shape = (*(graded[hand].size for hand in _AXES), 3)
    if math.prod(shape) > MOST_CELLS:
        raise too_fine(spec, f"{math.prod(shape):,} kinds of deal, and the limit is {MOST_CELLS:,}")
    known: dict[Node, Array] = {
        Flag(name): np.array([name in held for held in COMPARED[spec.wins, spec.ties]])
        for name in (*COMPARISONS, "even")
    }
    for axis, hand in enumerate(_AXES):
        along = [-1 if other == axis else 1 for other in range(len(shape))]
        known |= {fact: values.reshape(along) for fact, values in graded[hand].values.items()}
    column, rows = np.empty(shape, np.uint16), list[Array]()
    numbers: dict[tuple[int, ...], int] = {}
    step = max(_CELLS_AT_ONCE // math.prod(shape[1:]), 1)
    for start in tracked("Reading the lines", range(0, shape[0], step)):
        part = column[start : start + step]
        here = known | {fact: known[fact][start : start + step] for fact in graded["player"].values}
        lines = [_first_that_holds(roots, here) for roots in classifiers]
        found, examples = number_rows([*lines, np.zeros(part.shape, np.uint8)])
        places = np.unravel_index(examples, part.shape)
        answers = np.array([np.broadcast_to(line, part.shape)[places] for line in lines]).reshape(
            -1, len(examples)
        )
        own_numbers = np.array(
            [numbers.setdefault(tuple(row), len(numbers)) for row in answers.T.tolist()]
        )
        if len(numbers) > MOST_OUTCOMES:
            raise too_fine(spec, f"more than {MOST_OUTCOMES:,} mixes of lines")
        for cells, filled in zip(found, part, strict=True):
            filled[...], first = number_rows([cells])
            rows.append(own_numbers[cells.ravel()[first]])
    width = max(map(len, rows))
    return column, np.array([np.resize(row, width) for row in rows]), list(numbers)


def _first_that_holds(roots: list[Node], known: dict[Node, Array]) -> Array:
    first = np.array(len(roots), np.uint16)
    for number in reversed(range(len(roots))):
        first = np.where(evaluate(roots[number], known.get), np.uint16(number), first)
    return first


def too_fine(spec: CountSpec, how_many: str) -> LimitError:
    names = ", ".join(
        dict.fromkeys(
            classifier.name
            for classifier in spec.classifiers
            if not classifier.name.startswith("(")
        )
    )
    return LimitError(f"Together, {names} tell apart {how_many}. Stake fewer of them at once.")
