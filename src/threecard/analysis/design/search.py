"""Finds the whole-number pays nearest to some others, whose weighted sum lies in a range."""

import heapq
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from operator import gt, mul

from threecard.core.progress import tracked

_MOST_BOXES = 40_000  # about a second
Pays = list[int]  # the weakest line first


class Search:
    """A best-first branch and bound for pays with least <= sum(weight * pay) <= most.

    A box gives each line a range of pays. The box that could hold the nearest table is split in
    two until it holds just one. Distance is the sum of the changes, and pays never fall.

    >>> list(Search([3, 1], [Fraction(1), Fraction(2)], 9, 9).nearest([1, 1], [9, 9]))
    [[2, 3], [1, 6]]
    """

    def __init__(self, weights: list[int], current: list[Fraction], least: int, most: int) -> None:
        self.weights = weights
        self.least = least
        self.most = most
        # Distances are whole numbers of 1 / scale, since a current pay may be such as 3 to 2.
        self.scale = math.lcm(*(pay.denominator for pay in current))
        self.current = [int(pay * self.scale) for pay in current]
        weighted = [at for at, weight in enumerate(weights) if weight]
        self.heaviest = sorted(weighted, key=weights.__getitem__, reverse=True)
        self.gave_up = False

    def nearest(self, lows: Pays, highs: Pays) -> Iterator[Pays]:
        """Yield the tables within those bounds, the nearest first."""
        heap: list[tuple[int, int, Pays, Pays]] = []
        order = count()

        def push(low: Pays, high: Pays) -> None:
            if self._tighten(low, high):
                heapq.heappush(heap, (self._least_distance(low, high), -next(order), low, high))

        push(lows.copy(), highs.copy())
        for _ in tracked("Searching the paytables", range(_MOST_BOXES)):
            if not heap:
                return
            *_, low, high = heapq.heappop(heap)
            if low == high:
                yield low
                continue
            at = next(at for at in (*self.heaviest, *range(len(low))) if low[at] < high[at])
            middle = (low[at] + high[at]) // 2
            push(low.copy(), [*high[:at], middle, *high[at + 1 :]])
            push([*low[:at], middle + 1, *low[at + 1 :]], high.copy())
        self.gave_up = True

    def _weighted_sum(self, pays: Sequence[int]) -> int:
        return int(sum(map(mul, self.weights, pays)))

    def _tighten(self, low: Pays, high: Pays) -> bool:
        """Shrink a box in place to what could fit, and return whether anything is left in it."""
        for at in range(1, len(low)):
            low[at] = max(low[at], low[at - 1])
            high[-at - 1] = min(high[-at - 1], high[-at])
        floor = self._weighted_sum(low)
        ceiling = self._weighted_sum(high)
        # Every sum in the box is the floor plus a multiple of this.
        step = math.gcd(*[self.weights[at] for at in self.heaviest if low[at] < high[at]]) or 1
        highest_in_range = self.most - (self.most - floor) % step
        if floor > self.most or min(ceiling, highest_in_range) < self.least:
            return False
        before = low + high
        for at in self.heaviest:
            lowest = high[at] - (ceiling - self.least) // self.weights[at]
            highest = low[at] + (self.most - floor) // self.weights[at]
            low[at] = max(low[at], lowest)
            high[at] = min(high[at], highest)
        if any(map(gt, low, high)):
            return False
        if low == high and before != low + high:
            # The box has just shrunk to one table, which has not been checked yet.
            return self._tighten(low, high)
        return True

    def _least_distance(self, low: Pays, high: Pays) -> int:
        """Return a distance that no table in the box can beat.

        The current pays are clamped into the box, and then the heaviest lines move first.
        """
        scale = self.scale
        pays = [
            min(max(pay, low[at] * scale), high[at] * scale) for at, pay in enumerate(self.current)
        ]
        distance = sum([abs(new - old) for new, old in zip(pays, self.current, strict=True)])
        total = self._weighted_sum(pays)
        rising = total < self.least * scale
        gap = self.least * scale - total if rising else total - self.most * scale
        for at in self.heaviest:
            if gap <= 0:
                break
            room = high[at] * scale - pays[at] if rising else pays[at] - low[at] * scale
            moved = min(room, -(-gap // self.weights[at]))
            distance += moved
            gap -= moved * self.weights[at]
        return distance
