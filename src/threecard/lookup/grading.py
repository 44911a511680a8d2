"""A `Question` as tables, which is how both engines get from cards to an `Outcome`.

Hands that agree on every fact asked of them share a grade. A cell is a grade for each set of cards, and the comparison.
The conditions are asked once of each cell, not once of each deal.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from threecard.core.caching import shared_cache
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.lookup.facts import Hands, are_suit_blind, evaluate, facts_in, of_hands, separated
from threecard.lookup.hands import Array, all_hands, hand_masks, number_rows, subset_index
from threecard.lookup.labels import Labels, stand_ins
from threecard.lookup.levels import hand_levels, levels_of, scores, six_card_levels_of, six_card_strengths, strengths_of
from threecard.rules.condition import Flag, Node
from threecard.rules.outcome import Outcome, Question, comparison_flags

MOST_CELLS = 1 << 27
MOST_OUTCOMES = 60_000
_CELLS_AT_ONCE = 1 << 20
_AXES = ("player", "dealer", "up", "both")  # of the cells; the comparison is the last


class _Graded(NamedTuple):
    grades: Array  # [hand]
    size: int  # how many grades there are
    values: dict[Node, Array]  # [fact][grade]


@dataclass(frozen=True, eq=False)
class Grading:
    question: Question
    seat: Labels
    dealer: Array  # [the dealer's hand of three cards; else its level]
    up: Array  # [set of exposed cards]
    both: Array  # [six-card level]; just one, if no condition ranks both hands
    column: Array  # [cell]: its outcome's place among those of its seat's grade
    outcome_at: Array  # [the seat's grade, column]: the outcome's number
    outcomes: tuple[Outcome, ...]
    only_the_seats_suits_matter: bool

    @cached_property
    def strides(self) -> tuple[int, ...]:
        """What one step of each grade adds to the number of a cell."""
        return tuple(math.prod(self.column.shape[axis + 1 :]) for axis in range(len(_AXES)))

    def outcomes_in(self, grades: Array | int, cells: Array) -> Array:
        """The numbers of the outcomes in cells of these seat's grades."""
        numbers: Array = self.outcome_at[grades, self.column.reshape(len(self.column), -1)[grades, cells]]
        return numbers

    def classify(self, seats: Array, dealers: Array) -> Array:
        """The number of each deal's outcome, from the cards along the last axis. Exposed cards come first."""
        question = self.question
        if dealers.shape[-1] == 3:
            levels, dealt = hand_levels(question.ranking, 3), subset_index(dealers)
            ours, theirs = levels.take(subset_index(seats)), levels.take(dealt)
        else:
            ours, theirs = levels_of(question.ranking, seats), levels_of(question.ranking, dealers)
            dealt = theirs
        _, dealer_step, up_step, both_step = self.strides
        cells = self.dealer.take(dealt) * dealer_step + comparisons(ours, theirs)
        if self.up.any():
            cells += self.up.take(subset_index(dealers[..., : question.exposed])) * up_step
        if self.both.any():
            cells += self.both.take(six_card_levels_of(np.concatenate([seats, dealers], axis=-1))) * both_step
        return self.outcomes_in(self.seat.of(seats), cells)


def comparisons(ours: Array, theirs: Array) -> Array:
    """BEHIND, EVEN or AHEAD, from the levels of the seat's hands and the dealer's."""
    found: Array = (ours >= theirs).view(np.uint8) + (ours > theirs).view(np.uint8)
    return found


@shared_cache(24)
def grading_for(question: Question) -> Grading:
    tests = [
        [separated(condition.root, question.qualifying_score, folded=test.folded) for condition in test.conditions]
        for test in question.tests
    ]
    facts: dict[str, dict[Node, None]] = {hand: {} for hand in _AXES}
    for hand, fact in (found for lines in tests for root in lines for found in facts_in(root)):
        facts[hand][fact] = None
    graded = {hand: _grade(question, hand, facts[hand]) for hand in _AXES}
    column, outcome_at, answers = _fill_cells(question, tests, graded)
    names = [(test.name, test.folded) for test in question.tests]
    outcomes = tuple(
        Outcome(
            {name: line if line < len(lines) else None for name, line, lines in zip(names, row, tests, strict=True)}
        )
        for row in answers
    )
    seat = Labels(question.game.seat_cards, graded["player"].grades)
    dealer, up, both = (graded[hand].grades for hand in _AXES[1:])
    blind = are_suit_blind([*facts["dealer"], *facts["up"]])
    return Grading(question, seat, dealer, up, both, column, outcome_at, outcomes, blind)


def _grade(question: Question, hand: str, facts: Collection[Node]) -> _Graded:
    hands = _every(question, hand, facts)
    if not facts:
        return _Graded(np.zeros(len(hands.masks), np.intp), 1, {})
    grades, examples = number_rows(of_hands(fact, hands) for fact in tracked("Grading the hands", list(facts)))
    few = Hands(hands.cards[examples], hands.masks[examples], cache(lambda: hands.strengths()[examples]))
    return _Graded(grades, len(examples), {fact: of_hands(fact, few) for fact in facts})


def _every(question: Question, hand: str, facts: Collection[Node]) -> Hands:
    """What the grades of `hand` are listed by."""
    game, ranking = question.game, question.ranking
    if hand == "both":
        return Hands.known_by(six_card_strengths() if facts else np.zeros(1))
    if hand == "dealer" and game.dealer_cards > 3:
        return Hands.known_by(2 * scores(ranking))
    if hand == "player":
        cards, masks, *_ = stand_ins(game.seat_cards, by_class=are_suit_blind(facts))
    else:
        size = question.exposed if hand == "up" else game.dealer_cards
        cards, masks = all_hands(size), hand_masks(size)
    return Hands(cards, masks, cache(lambda: strengths_of(ranking, cards, masks)))


def _fill_cells(
    question: Question, tests: list[list[Node]], graded: dict[str, _Graded]
) -> tuple[Array, Array, list[tuple[int, ...]]]:
    shape = (*(graded[hand].size for hand in _AXES), 3)
    if math.prod(shape) > MOST_CELLS:
        raise _too_fine(question, f"{math.prod(shape):,} kinds of deal, and the limit is {MOST_CELLS:,}")
    known: dict[Node, Array] = {Flag(name): np.array(held) for name, held in comparison_flags(question.ties).items()}
    for axis, hand in enumerate(_AXES):
        along = [-1 if other == axis else 1 for other in range(len(shape))]
        known |= {fact: values.reshape(along) for fact, values in graded[hand].values.items()}
    column, rows = np.empty(shape, np.uint16), list[Array]()
    numbers: dict[tuple[int, ...], int] = {}
    step = max(_CELLS_AT_ONCE // math.prod(shape[1:]), 1)
    for start in tracked("Reading the lines", range(0, shape[0], step)):
        part = column[start : start + step]
        here = known | {fact: known[fact][start : start + step] for fact in graded["player"].values}
        lines = [_first_that_holds(roots, here) for roots in tests]
        found, examples = number_rows([*lines, np.zeros(part.shape, np.uint8)])
        places = np.unravel_index(examples, part.shape)
        answers = zip(*(np.broadcast_to(line, part.shape)[places].tolist() for line in lines), strict=True)
        own_numbers = np.array([numbers.setdefault(row, len(numbers)) for row in answers])
        if len(numbers) > MOST_OUTCOMES:
            raise _too_fine(question, f"more than {MOST_OUTCOMES:,} mixes of lines")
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


def _too_fine(question: Question, how_many: str) -> LimitError:
    names = ", ".join(dict.fromkeys(test.name for test in question.tests if not test.name.startswith("(")))
    return LimitError(f"Together, {names} tell apart {how_many}. Stake fewer of them at once.")
