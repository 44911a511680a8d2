"""Which of the seat's hands face the same outcomes, so that one of them can be counted for all.

Let r be the relabelling that turns a hand h into its canonical form c. Then h against a dealer's hand d fares as c
against r(d), but for what may look at suits: the grades, and the levels where a wild card has a suit. The outcome of h
against d is therefore a function of c, of e = r(d), and of the grades of h and of r⁻¹(e). Two hands of one orbit can
share a count if that function of e is the same for both.

Take a line on `dealer.count('hearts')`. As Ks 2h and Ad Kd 2h share a count, since in both hearts are the suit of
the two. Ac Kc 2d has another: hearts are a suit that it lacks.
"""

import numpy as np

from threecard.cards.deck import DECK
from threecard.game.model import group_of, reads_suits
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array, number_alike, number_rows
from threecard.lookup.labels import Classes, Labels, classes_of
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import RELABELLINGS, UNDOING, orbits

_MOST_COMPARED = 1 << 22  # cells; with more, hands of different grades are taken to differ


def seat_classes(grading: Grading) -> tuple[Classes, Array]:
    """The classes, and the grade of each one's member."""
    spec, size = grading.spec, grading.seat.size
    labels = [
        grading.seat
        if grading.only_the_seats_suits_matter
        else _functions_of_the_dealers_hand(grading)
    ]
    if reads_suits(spec.read):
        groups = np.array([spec.read.index(group_of(spec.read, card)) for card in DECK])
        labels.append(
            Labels(size, number_alike(_undone(groups, 1))[0][orbits(size).every.relabelling])
        )
    classes = classes_of(*labels)
    return classes, classes.shared[0] if labels[0] is grading.seat else grading.seat.of(
        classes.members.cards
    )


def _undone(grades: Array, size: int) -> Array:
    """[r, e]: the grade of r⁻¹(e)."""
    turned: Array = grades[orbits(size).relabelled[UNDOING]]
    return turned


def _functions_of_the_dealers_hand(grading: Grading) -> Labels:
    """[h]: a number for its function of e."""
    relabelling, grades = orbits(3).every.relabelling, grading.seat.by_hand()
    dealer = _undone(grading.dealer, 3)
    dealer = dealer[
        :, number_rows(dealer)[1]
    ]  # hands that no relabelling tells apart need looking at once
    seat_grades, dealer_grades = grading.column.shape[:2]
    if max(grading.column.size, seat_grades * dealer.size) > _MOST_COMPARED:
        function = grades * len(RELABELLINGS) + number_alike(dealer)[0][relabelling]
    else:
        outcomes = grading.outcomes_in(
            np.arange(seat_grades)[:, None], np.arange(grading.strides[0])
        )
        by_grades = number_alike(outcomes.reshape(seat_grades * dealer_grades, -1))[0].reshape(
            seat_grades, -1
        )
        rows = by_grades[:, dealer].reshape(seat_grades * len(RELABELLINGS), -1)
        function = number_alike(rows)[0].reshape(seat_grades, -1)[grades, relabelling]
    up = number_alike(_undone(grading.up, grading.spec.exposed))[0]
    board = number_alike(_undone(grading.board, grading.spec.board))[0]
    levels = number_alike(_undone(levels_of(grading.spec.ranking).by_hand, 3))[
        0
    ]  # a wild card may have a suit
    minds = (
        (grading.column != grading.column[:, :, :, :, :1]).reshape(seat_grades, -1).any(axis=1)
    )  # the board's grade
    return Labels(
        3,
        function * len(RELABELLINGS) ** 2
        + number_rows([up[relabelling], board[relabelling] * minds[grades], levels[relabelling]])[
            0
        ],
    )
