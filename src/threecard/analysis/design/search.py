"""Finds the whole-number pays nearest to some others, whose weighted sum lies in a range."""

import heapq
import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from threecard.core.progress import tracked

_MOST_BOXES = 40_000  # about a second
Pays = tuple[int, ...]  # weakest line first


class Search:
    """Best-first branch and bound over boxes of pays, for a weighted sum between `least` and `most`."""

    def __init__(self, weights: list[int], current: list[Fraction], least: int, most: int) -> None:
        self.weights, self.least, self.most = weights, least, most
        self.scale = math.lcm(
            *(pay.denominator for pay in current)
        )  # distances are whole numbers of 1 / scale
        self.current = [int(pay * self.scale) for pay in current]
        self.heaviest = sorted(
            (at for at, weight in enumerate(weights) if weight), key=lambda at: -weights[at]
        )
        self.gave_up = False

    def nearest(self, lows: Pays, highs: Pays) -> Iterator[Pays]:
        heap: list[tuple[int, int, list[int], list[int]]] = []
        order = count()

        def push(low: list[int], high: list[int]) -> None:
            if self._tighten(low, high):
                heapq.heappush(heap, (self._bound(low, high), -next(order), low, high))

        push(list(lows), list(highs))
        for _ in tracked("Searching the paytables", range(_MOST_BOXES)):
            if not heap:
                return
            *_, low, high = heapq.heappop(heap)
            at = next((at for at in (*self.heaviest, *range(len(low))) if low[at] < high[at]), None)
            if at is None:
                yield tuple(low)
                continue
            middle = (low[at] + high[at]) // 2
            push(low[:], [*high[:at], middle, *high[at + 1 :]])
            push([*low[:at], middle + 1, *low[at + 1 :]], high[:])
        self.gave_up = True

    def _tighten(self, low: list[int], high: list[int]) -> bool:
        """Shrink a box by the order of the lines and by the range. False if nothing in it can fit."""
        for at in range(1, len(low)):
            low[at], high[-at - 1] = max(low[at], low[at - 1]), min(high[-at - 1], high[-at])
        floor, ceiling = (
            sum([w * pay for w, pay in zip(self.weights, pays, strict=True)])
            for pays in (low, high)
        )
        step = math.gcd(*[self.weights[at] for at in self.heaviest if low[at] < high[at]]) or 1
        if (
            floor > self.most
            or ceiling < self.least
            or self.most - (self.most - floor) % step < self.least
        ):
            return False
        before = low + high
        for at in self.heaviest:
            weight = self.weights[at]
            low[at], high[at] = (
                max(low[at], high[at] - (ceiling - self.least) // weight),
                min(high[at], low[at] + (self.most - floor) // weight),
            )
        if any(a > b for a, b in zip(low, high, strict=True)):
            return False
        # A single table is checked as it ends up.
        return low != high or before == low + high or self._tighten(low, high)

    def _bound(self, low: list[int], high: list[int]) -> int:
        """No table in the box is nearer: clamp the current one into it, then move the heaviest lines first."""
        scale = self.scale
        pays = [
            min(max(pay, a * scale), b * scale)
            for pay, a, b in zip(self.current, low, high, strict=True)
        ]
        distance = sum([abs(a - b) for a, b in zip(pays, self.current, strict=True)])
        total = sum([weight * pay for weight, pay in zip(self.weights, pays, strict=True)])
        rising = total < self.least * scale
        gap = self.least * scale - total if rising else total - self.most * scale
        for at in self.heaviest:
            if gap <= 0:
                break
            room = high[at] * scale - pays[at] if rising else pays[at] - low[at] * scale
            moved = min(room, -(-gap // self.weights[at]))
            distance, gap = distance + moved, gap - moved * self.weights[at]
        return distance
