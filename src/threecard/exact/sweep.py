"""The compiled sweep behind `five_cards`.

The dealer's hands are added in order of strength to a count for each of their subsets. At any moment, the hands so far
that hold an up-card and none of a seat's cards are a signed sum of those counts, over the subsets of the seat's cards.
"""

import numpy as np

from threecard.lookup.compiling import compiled
from threecard.lookup.hands import Array


@compiled
def add_dealers(holding: Array, starts: Array, binomials: Array, fives: Array, dealers: Array) -> None:
    """Count six-card hands, given by number, under each subset. Those of size k are at `holding[starts[k]:]`."""
    index = np.zeros(64, np.uint32)
    size = np.zeros(64, np.uint32)
    for subset in range(1, 64):
        size[subset] = size[subset >> 1] + (subset & 1)
    top = 5
    for dealer in dealers:
        while binomials[6, top] > dealer:
            top -= 1
        while binomials[6, top + 1] <= dealer:
            top += 1
        lower = dealer - binomials[6, top]
        for place in range(6):
            card = fives[lower, place] if place < 5 else top
            for subset in range(1 << place):
                grown = size[subset] + np.uint32(1)
                at = index[subset] + np.uint32(binomials[grown, np.uint32(card)])
                index[np.uint32(subset + (1 << place))] = at
                holding[np.uint32(starts[grown] + at)] += 1


@compiled
def count_against(holding: Array, starts: Array, binomials: Array, seats: Array, found: Array) -> None:
    """Fill `found[seat, up-card]` with the hands so far that hold that card and none of the seat's."""
    shared = np.zeros(6, np.int64)
    for seat in range(len(seats)):
        for subset in range(32):
            size = 0
            for place in range(5):
                if subset >> place & 1:
                    shared[size] = seats[seat, place]
                    size += 1
            shared[size] = 52
            sign = 1 - 2 * (size & 1)
            base = starts[size + 1]
            for place in range(size):
                base += binomials[place + 2, shared[place]]
            first = 0
            for place in range(size + 1):  # where the up-card falls among the shared cards
                for up in range(first, shared[place]):
                    found[seat, up] += sign * holding[base + binomials[place + 1, up]]
                if place < size:
                    base += binomials[place + 1, shared[place]] - binomials[place + 2, shared[place]]
                    first = shared[place] + 1
