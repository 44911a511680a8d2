"""Walks every deal, with no symmetry and no inclusion-exclusion.

It imports nothing from the package.
"""

from collections import Counter
from itertools import combinations, combinations_with_replacement

import numpy as np

from tests.oracle import poker

SHOWDOWNS = ("no_qualify", "win", "tie", "loss")
COLOURS = ("mixed-colours", "three-of-one-colour", "six-of-one-colour")
SIX_CARD_GRADES = ["nothing", *poker.ORDERS[5].split()[3:], "royal-flush", "six-card-royal"]


def _rank_key(ranks):
    """Write how many cards there are of each rank as the digits of a number in base 5."""
    return sum(5 ** (rank - 2) for rank in ranks)


def _rank_bits(ranks):
    return sum(1 << (rank - 2) for rank in ranks)


def _six_card_grader():
    """Return a function that grades arrays of six cards, by their rank keys and suits' bits."""

    def grade(ranks, suits):
        return SIX_CARD_GRADES.index(poker.six_card_grade(list(zip(ranks, suits, strict=True))))

    unsuited = {
        _rank_key(ranks): grade(ranks, "shdcsh")
        for ranks in combinations_with_replacement(range(2, 15), 6)
        if max(Counter(ranks).values()) <= 4
    }
    keys = np.array(sorted(unsuited))
    by_key = np.array([unsuited[key] for key in keys.tolist()])
    by_suit = np.zeros(1 << 13, int)
    for size in (5, 6):
        for ranks in combinations(range(2, 15), size):
            by_suit[_rank_bits(ranks)] = grade(ranks, "s" * size)

    def grade_all(key, suits):
        return np.maximum(by_key[np.searchsorted(keys, key)], by_suit[suits].max(axis=0))

    return grade_all


def _showdowns(ours, theirs, qualifier):
    """Return the place in `SHOWDOWNS` of our strength against each of theirs."""
    return np.select([theirs < qualifier, theirs < ours, theirs == ours], [0, 1, 2], 3)


def three_card_deals():
    """Count all deals by (is Q-6-4 or better, hand, showdown, six-card grade, colours)."""
    hands = list(combinations(poker.DECK, 3))
    places = {value: at for at, value in enumerate(sorted(set(map(poker.value, hands))))}
    strength = np.array([places[poker.value(hand)] for hand in hands])
    suits = np.array(
        [
            [_rank_bits(rank for rank, own in hand if own == suit) for hand in hands]
            for suit in "shdc"
        ]
    )
    keys = np.array([_rank_key(rank for rank, _ in hand) for hand in hands])
    reds = np.array([sum(suit in "hd" for _, suit in hand) for hand in hands])
    grade_six = _six_card_grader()
    threshold = places[poker.value(poker.cards("Qs 6h 4d"))]
    shape = (len(SHOWDOWNS), len(SIX_CARD_GRADES), len(COLOURS))
    counts = Counter()
    for at, hand in enumerate(hands):
        free = np.flatnonzero(~(suits & suits[:, [at]]).any(axis=0))
        showdown = _showdowns(strength[at], strength[free], places[poker.QUEEN_HIGH])
        six = grade_six(keys[free] + keys[at], suits[:, free] | suits[:, [at]])
        colour = 1 + (reds[free] == reds[at]) if reds[at] in (0, 3) else 0
        cells = np.bincount(np.ravel_multi_index((showdown, six, colour), shape))
        seat = (bool(strength[at] >= threshold), poker.hand_grade(hand))
        for cell in np.flatnonzero(cells):
            result, grade, colours = np.unravel_index(cell, shape)
            facts = (SHOWDOWNS[result], SIX_CARD_GRADES[grade], COLOURS[colours])
            counts[seat + facts] += int(cells[cell])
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
        """Count the dealer's hands for each of `SHOWDOWNS`."""
        rest = [at for at, card in enumerate(poker.DECK) if card not in (*hand, up)]
        hidden = np.array(rest, np.uint8)[self.hidden]
        sixes = np.sort(np.insert(hidden, 0, poker.DECK.index(up), axis=1)).T
        fours = combinations(sixes, 4)
        theirs = np.max([self.strength[four] for four in fours], axis=0)
        ours = self.places[poker.best(hand, 4)]
        least = self.places[poker.value(qualifier)] if qualifier else 0
        return tuple(np.bincount(_showdowns(ours, theirs, least), minlength=4))
