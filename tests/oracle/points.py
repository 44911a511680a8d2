"""Slow, obvious points for three cards, which import nothing from the package.

Each function returns a tuple that sorts hands, and then the points that a condition reads.
"""

from itertools import combinations, product

LETTERS = dict(enumerate("23456789TJQKA", 2))


def usual(rank):
    return 1 if rank == 14 else min(rank, 10)


def sums(cards):
    """Return every total of the cards, with each ace as 1 or as 11."""
    choices = [(1, 11) if rank == 14 else (usual(rank),) for rank, _ in cards]
    return [sum(chosen) for chosen in product(*choices)]


def blackjack(cards):
    total = max((total for total in sums(cards) if total <= 21), default=min(sums(cards)))
    return (total, 0), total


def best_21(cards):
    twos = [total for two in combinations(cards, 2) for total in sums(two)]
    total = max(total for total in twos + sums(cards) if total <= 21)
    return (total, int(21 in twos)), total


def baccarat(cards):
    faces = sum(rank in (11, 12, 13) for rank, _ in cards)
    total = sum(usual(rank) for rank, _ in cards) % 10
    return ((99, 0) if faces == 3 else (total, faces)), total


def rummy(cards):
    total = sum(usual(rank) for rank, _ in cards)
    least = total
    for meld in [*combinations(cards, 2), cards]:
        letters = "".join(sorted((LETTERS[rank] for rank, _ in meld), key="A23456789TJQK".index))
        is_run = letters in "A23456789TJQK" and len({suit for _, suit in meld}) == 1
        if is_run or len(set(letters)) == 1:
            least = min(least, total - sum(usual(rank) for rank, _ in meld))
    return (least, 0), least


def scored(cards, score):
    """Score the cards by the name of a score, or by a table of points."""
    if isinstance(score, dict):
        total = sum(score.get(LETTERS[rank], usual(rank)) for rank, _ in cards)
        return (total, 0), total
    by_name = {"blackjack": blackjack, "best-21": best_21, "baccarat": baccarat, "rummy": rummy}
    return by_name[score](cards)
