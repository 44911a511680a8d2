"""Slow, obvious poker that imports nothing from the package.

A card is a rank from 2 to 14 and a suit's letter.
"""

from collections import Counter
from functools import cache
from itertools import combinations

DECK = [(rank, suit) for rank in range(2, 15) for suit in "shdc"]
ORDERS = {
    3: "high-card pair flush straight three-of-a-kind straight-flush",
    4: "high-card pair two-pair straight flush three-of-a-kind straight-flush four-of-a-kind",
    5: "high-card pair two-pair three-of-a-kind straight flush full-house four-of-a-kind "
    "straight-flush",
}
GROUPS = {
    (2,): "pair",
    (2, 2): "two-pair",
    (3,): "three-of-a-kind",
    (3, 2): "full-house",
    (4,): "four-of-a-kind",
}


def cards(text):
    return [("23456789TJQKA".index(word[0]) + 2, word[1]) for word in text.split()]


def text(hand):
    return " ".join("23456789TJQKA"[rank - 2] + suit for rank, suit in hand)


@cache
def _value(ranks, suited):
    counts = Counter(ranks)
    ordered = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    name = GROUPS.get(tuple(n for n in sorted(counts.values(), reverse=True) if n > 1))
    if name is None:
        if ordered == [14, *range(len(ranks), 1, -1)]:
            ordered = [*ordered[1:], 1]
        run = ordered == list(range(ordered[0], ordered[0] - len(ranks), -1))
        if run:
            name = "straight-flush" if suited else "straight"
        else:
            name = "flush" if suited else "high-card"
    elif name == "pair" and suited:
        name = "flush"
        ordered = sorted(ranks, reverse=True)
    return ORDERS[len(ranks)].split().index(name), tuple(ordered), name


def value(hand):
    """Return a tuple that sorts by strength, and whose last item is the category."""
    return _value(tuple(sorted(rank for rank, _ in hand)), len({suit for _, suit in hand}) == 1)


def best(hand, size):
    return max(map(value, combinations(hand, size)))


def showdown(ours, theirs, qualifier):
    if qualifier and theirs < qualifier:
        return "no_qualify"
    if ours == theirs:
        return "tie"
    return "win" if ours > theirs else "loss"


QUEEN_HIGH = value(cards("Qs 3h 2d"))


def six_card_grade(six):
    _, ranks, name = best(six, 5)
    if name == "straight-flush" and ranks[0] == 14:
        whole = len({suit for _, suit in six}) == 1 and min(six)[0] == 9
        return "six-card-royal" if whole else "royal-flush"
    return "nothing" if name in ("high-card", "pair", "two-pair") else name


def colour_grade(ours, theirs):
    if len({suit in "hd" for _, suit in ours}) > 1:
        return "mixed-colours"
    return (
        "three-of-one-colour"
        if len({suit in "hd" for _, suit in (*ours, *theirs)}) > 1
        else "six-of-one-colour"
    )


def hand_grade(hand):
    _, ranks, name = value(hand)
    if name == "straight-flush" and ranks[0] == 14:
        return "mini-royal-spades" if hand[0][1] == "s" else "mini-royal"
    return name
