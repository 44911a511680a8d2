"""Walks every deal one by one, with no symmetry and no inclusion-exclusion. It imports nothing from the package."""

from collections import Counter
from itertools import combinations, combinations_with_replacement

import numpy as np

from tests.oracle import poker

SHOWDOWNS = ("no_qualify", "win", "tie", "loss")
COLOURS = ("mixed-colours", "three-of-one-colour", "six-of-one-colour")


def _six_card_grader():
    """Grades arrays of six-card hands from their rank counts (in base 5) and their ranks in each suit."""
    names = ["nothing", *poker.ORDERS[5].split()[3:], "royal-flush", "six-card-royal"]
    plain = {
        sum(5 ** (rank - 2) for rank in ranks): poker.six_card_grade(
            list(zip(ranks, "shdcsh", strict=True))
        )
        for ranks in combinations_with_replacement(range(2, 15), 6)
        if max(Counter(ranks).values()) <= 4
    }
    keys = np.array(sorted(plain))
    by_key, by_suit = (
        np.array([names.index(plain[key]) for key in keys.tolist()]),
        np.zeros(1 << 13, int),
    )
    for size in (5, 6):
        for ranks in combinations(range(2, 15), size):
            grade = poker.six_card_grade([(rank, "s") for rank in ranks])
            by_suit[sum(1 << rank - 2 for rank in ranks)] = names.index(grade)
    return names, lambda key, suits: np.maximum(
        by_key[np.searchsorted(keys, key)], by_suit[suits].max(axis=0)
    )


def three_card_deals():
    """Counts of all deals by (plays Q-6-4 or better, hand grade, showdown, six-card grade, colour grade)."""
    hands = list(combinations(poker.DECK, 3))
    values = {value: at for at, value in enumerate(sorted(set(map(poker.value, hands))))}
    strength = np.array([values[poker.value(hand)] for hand in hands])
    suits = np.array(
        [
            [sum(1 << rank - 2 for rank, own in hand if own == suit) for hand in hands]
            for suit in "shdc"
        ]
    )
    keys = np.array([sum(5 ** (rank - 2) for rank, _ in hand) for hand in hands])
    reds = np.array([sum(suit in "hd" for _, suit in hand) for hand in hands])
    six_names, grade_six = _six_card_grader()
    threshold, counts = values[poker.value(poker.cards("Qs 6h 4d"))], Counter()
    for at, hand in enumerate(hands):
        free = np.flatnonzero(~(suits & suits[:, [at]]).any(axis=0))
        theirs = strength[free]
        showdown = np.select(
            [theirs < values[poker.QUEEN_HIGH], theirs < strength[at], theirs == strength[at]],
            [0, 1, 2],
            3,
        )
        six = grade_six(keys[free] + keys[at], suits[:, free] | suits[:, [at]])
        colour = (reds[at] in (0, 3)) * (1 + (reds[free] == reds[at]))
        cells = np.bincount(showdown * 1000 + six * 10 + colour)
        for cell in np.flatnonzero(cells).tolist():
            facts = SHOWDOWNS[cell // 1000], six_names[cell // 10 % 100], COLOURS[cell % 10]
            counts[bool(strength[at] >= threshold), poker.hand_grade(hand), *facts] += int(
                cells[cell]
            )
    return counts


class FourCardSpots:
    """Tries all 1,370,754 dealer hands behind one spot, and all 15 sets of four in each."""

    def __init__(self):
        fours = list(combinations(range(52), 4))
        values = [poker.value([poker.DECK[card] for card in four]) for four in fours]
        self.places = {value: at for at, value in enumerate(sorted(set(values)))}
        self.strength = np.zeros((52,) * 4, np.int16)
        self.strength[tuple(np.array(fours).T)] = [self.places[value] for value in values]
        self.hidden = np.fromiter(combinations(range(46), 5), np.dtype((np.uint8, 5)))

    def showdown(self, hand, up, qualifier=None):
        rest = np.array(
            [at for at, card in enumerate(poker.DECK) if card not in (*hand, up)], np.uint8
        )
        sixes = np.sort(
            np.column_stack([rest[self.hidden], np.full(len(self.hidden), poker.DECK.index(up))])
        ).T
        theirs = np.max(
            [self.strength[tuple(sixes[list(four)])] for four in combinations(range(6), 4)], axis=0
        )
        ours, least = (
            self.places[poker.best(hand, 4)],
            self.places[poker.value(qualifier)] if qualifier else 0,
        )
        return tuple(
            np.bincount(
                np.select([theirs < least, theirs < ours, theirs == ours], [0, 1, 2], 3),
                minlength=4,
            )
        )
