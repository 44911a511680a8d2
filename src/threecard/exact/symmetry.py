"""Which of the seat's hands face the same outcomes. Suits are told apart only as far as the lines do it."""

import numpy as np

from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array, number_rows
from threecard.lookup.labels import Classes, Labels, classes_of
from threecard.lookup.suits import RELABELLINGS, every_hand, relabelled
from threecard.rules.reads import reads_suits

_MOST_COMPARED = 1 << 22  # cells; with more, hands of different grades are taken to differ
_UNDOING = np.array([RELABELLINGS.tolist().index(order) for order in np.argsort(RELABELLINGS).tolist()])


def seat_classes(grading: Grading) -> tuple[Classes, Array]:
    """The classes, and the grade of each one's member."""
    question, size = grading.question, grading.seat.size
    labels = [grading.seat if grading.only_the_seats_suits_matter else _outlooks(grading)]
    if reads_suits(question.read):
        groups = np.array(
            [next(at for at, group in enumerate(question.read) if (group.mask >> card) & 1) for card in range(52)]
        )
        labels.append(Labels(size, _distinct(_in_examples_suits(groups, 1))[every_hand(size).relabelling]))
    classes = classes_of(*labels)
    return classes, classes.shared[0] if labels[0] is grading.seat else grading.seat.of(classes.members.cards)


def _in_examples_suits(grades: Array, size: int) -> Array:
    """[relabelling, set of cards in the example's suits]: the grade of the cards that it stands for."""
    turned: Array = grades[relabelled(size)[_UNDOING]]
    return turned


def _distinct(rows: Array) -> Array:
    """[row]: a number that equal rows share."""
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])


def _outlooks(grading: Grading) -> Labels:
    """Equal for two hands of a suit class if, once both are relabelled, every dealer's hand gives them one outcome."""
    relabelling, grades = every_hand(3).relabelling, grading.seat.by_hand()
    dealer = _in_examples_suits(grading.dealer, 3)
    dealer = dealer[:, number_rows(dealer)[1]]  # hands that no relabelling tells apart need looking at once
    seat_grades, dealer_grades = grading.column.shape[:2]
    if max(grading.column.size, seat_grades * dealer.size) > _MOST_COMPARED:
        outlook = grades * len(RELABELLINGS) + _distinct(dealer)[relabelling]
    else:
        outcomes = grading.outcomes_in(np.arange(seat_grades)[:, None], np.arange(grading.strides[0]))
        by_grades = _distinct(outcomes.reshape(seat_grades * dealer_grades, -1)).reshape(seat_grades, dealer_grades)
        rows = by_grades[:, dealer].reshape(seat_grades * len(RELABELLINGS), -1)
        outlook = _distinct(rows).reshape(seat_grades, -1)[grades, relabelling]
    up = _distinct(_in_examples_suits(grading.up, grading.question.exposed))
    return Labels(3, outlook * len(RELABELLINGS) + up[relabelling])
