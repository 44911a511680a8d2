"""Which of the seat's hands face the same outcomes, so that one of them can be counted for all.

Rename the suits so that a hand becomes its canonical form. If the dealer's cards are renamed too,
the deal comes out the same, except where something looks at suits. A grade may, and so may a wild
card, a read, or a deck that lacks some cards. Each of those is a table by the dealer's cards. Two
hands of an orbit can share a count if all those tables agree once they are renamed with the hand.

Take a line on `dealer.count('hearts')`. As Ks 2h and Ad Kd 2h share a count, since in both hearts
are the suit of the two. Ac Kc 2d has another, since hearts are a suit that it lacks.
"""

import numpy as np

from threecard.cards.deck import Deck, is_suit_blind
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array, copies_left, number_alike, number_rows
from threecard.lookup.labels import Classes, Labels, classes_of
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import UNDOING, orbits_by_hand, relabelled
from threecard.lookup.views import Views

# With more cells than this, hands of different grades are taken to differ.
_MOST_COMPARED = 1 << 22


def seat_classes(grading: Grading, views: Views, deck: Deck) -> tuple[Classes, Array]:
    """Return the classes of a deck's hands, and the grade of the hand that stands for each."""
    spec = grading.spec
    size = grading.seat.size
    tables = [
        views.canonical_table,
        _renamed(copies_left(deck), 1),
        _renamed(grading.up, spec.exposed),
    ]
    labels = [_by_dealers_suits(grading) if spec.shape.dealer_cards == 3 else grading.seat]
    if not is_suit_blind(spec.poker.wild):
        tables.append(_renamed(levels_of(spec.ranking).by_hand, 3))
    if grading.board_size:
        labels.append(_by_boards_suits(grading))
    alike = number_rows(number_alike(table)[0] for table in tables)[0]
    if alike.any():
        labels.append(Labels(size, alike[orbits_by_hand(size)[1]]))
    classes = classes_of(deck, *labels)
    return classes, grading.seat.of(classes.cards)


def _renamed(table: Array, size: int) -> Array:
    """Return a table by hand as [relabelling, what that turns the hand into]."""
    return np.asarray(table[relabelled(size)[UNDOING]])


def _by_dealers_suits(grading: Grading) -> Labels:
    """Give one label to the hands that fare alike against every renamed hand of the dealer's.

    Prime asks the colours of both hands, yet a hand of mixed colours loses it against any dealer.
    """
    sizes = grading.sizes
    dealer = _renamed(grading.dealer.astype(np.uint16), 3)
    # Relabellings that agree, and hands that none of them tells apart, are looked at only once.
    alike, first = number_alike(dealer)
    dealer = dealer[first][:, number_rows(dealer[first])[1]]
    grades = grading.seat.values
    relabelling = alike[orbits_by_hand(3)[1]]
    if max(grading.column.size, sizes.player * dealer.size) > _MOST_COMPARED:
        return Labels(3, grades * len(first) + relabelling)
    outcomes = grading.outcome_of_cell.reshape(sizes.player * sizes.dealer, -1)
    by_grades = number_alike(outcomes)[0].reshape(sizes.player, sizes.dealer)
    rows = number_alike(by_grades[:, dealer].reshape(sizes.player * len(first), -1))[0]
    return Labels(3, rows.reshape(sizes.player, -1)[grades, relabelling])


def _by_boards_suits(grading: Grading) -> Labels:
    """Give one label to the hands that grade the boards alike, or that the grade cannot affect."""
    by_board = np.moveaxis(grading.column, grading.sizes._fields.index("board"), -1)
    matters = (by_board != by_board[..., :1]).reshape(len(by_board), -1).any(axis=1)
    alike = number_alike(_renamed(grading.board, grading.spec.board))[0]
    return Labels(3, np.where(matters[grading.seat.values], alike[orbits_by_hand(3)[1]], 0))
