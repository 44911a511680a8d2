"""How the seats of a three-card table move together, since they share a dealer and a deck.

Given the dealer's hand, let f(h) be a net. The sum of f(h) f(k) over the pairs of hands with no card in common is the
sum, over the sets S of 0 to 3 cards, of (-1)^|S| F(S)^2, where F(S) sums f over the hands that hold S. That is
inclusion-exclusion on the cards shared. Seats that differ need no more: the products of different seats' nets are the
square of their sum, less their own squares.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import comb
from typing import NamedTuple

import numpy as np

from threecard.cards.ranking import FIVE_CARD
from threecard.core.progress import tracked
from threecard.lookup.grading import Grading, comparisons
from threecard.lookup.hands import Array, hand_tables
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits
from threecard.lookup.policy import Policy

_DEALERS_AT_ONCE = 16  # few enough to stay in the CPU's cache
_PAIRS_OF_HANDS = comb(49, 3) * comb(46, 3)


class SeatNets(NamedTuple):
    """Seats that stake and play alike."""

    seats: int
    policy: Policy
    nets: Array  # [choice, outcome], in cents


def mean_of_products(grading: Grading, kinds: Sequence[SeatNets], *, sees_suits: bool) -> Fraction:
    """The mean of one seat's net times another's, summed over the ordered pairs of seats.

    `sees_suits` is whether a strategy may tell the exposed cards' suits apart.
    """
    unit = math.gcd(*(int(net) for kind in kinds for net in kind.nets.flat)) or 1
    most = sum(kind.seats * int(abs(kind.nets).max()) for kind in kinds) // unit
    tables = [
        (kind.nets // unit).astype(np.int32 if 50 * most < 2**31 else np.int64).ravel()
        for kind in kinds
    ]
    dealers, views, weights = _dealers(
        grading, np.zeros(1, np.intp) if sees_suits else _symmetries(grading, kinds)
    )
    total = 0
    for start in tracked("Counting pairs of seats", range(0, len(dealers), _DEALERS_AT_ONCE)):
        block = slice(start, start + _DEALERS_AT_ONCE)
        outcomes = _outcomes(grading, dealers[block], views[block])
        nets = []
        for kind, table in zip(kinds, tables, strict=True):
            own = table.take(
                outcomes + _choices(kind.policy, views[block]) * np.int32(len(grading.outcomes))
            )
            held = hand_tables(3).holding[1][
                hand_tables(3).cards[dealers[block]]
            ]  # [dealer, card, place]
            own[held.reshape(len(held), -1), np.arange(len(held))[:, None]] = 0
            nets.append(own)
        squares = [_over_disjoint_hands(own, most) for own in nets]
        if len(kinds) == 1:
            of_the_sum = kinds[0].seats ** 2 * squares[0]
        else:
            together = reduce(
                np.add, (kind.seats * own for kind, own in zip(kinds, nets, strict=True))
            )
            of_the_sum = _over_disjoint_hands(together, most)
        products = of_the_sum - sum(
            kind.seats * square for kind, square in zip(kinds, squares, strict=True)
        )
        total += int(products @ weights[block].astype(object))
    return Fraction(total * unit**2, int(weights.sum()) * _PAIRS_OF_HANDS)


def _symmetries(grading: Grading, kinds: Sequence[SeatNets]) -> Array:
    """The relabellings that change no grade and no choice."""
    spec = grading.spec
    tables = [(3, grading.seat.by_hand()), (3, grading.dealer), (spec.exposed, grading.up)]
    tables += [(3, levels_of(spec.ranking).by_hand)]
    tables += [(3, kind.policy.rows.by_hand()) for kind in kinds]
    tables += [(1, hand_tables(1).masks & group.mask != 0) for group in spec.read]
    kept = [(values[orbits(size).relabelled] == values).all(axis=1) for size, values in tables]
    return np.flatnonzero(np.all(kept, axis=0))


def _dealers(grading: Grading, symmetries: Array) -> tuple[Array, Array, Array]:
    """One dealer's hand and its exposed cards for each set that `symmetries` turn into one another; and how many."""
    exposed = grading.spec.exposed
    views, hands = (
        hand_tables(3).parts[exposed],
        orbits(3).relabelled[symmetries, None].astype(np.int64),
    )
    keys = hands * comb(52, exposed) + orbits(exposed).relabelled[symmetries][:, views]
    least, weights = np.unique(keys.min(axis=0), return_counts=True)
    return least // comb(52, exposed), least % comb(52, exposed), weights


def _outcomes(grading: Grading, dealers: Array, views: Array) -> Array:
    """[seat's hand, dealer]. It means nothing where the two share a card."""
    levels = levels_of(grading.spec.ranking).by_hand
    seat_step, dealer_step, up_step, both_step, *_ = grading.strides
    cells = (grading.seat.by_hand() * seat_step).astype(np.int32)[:, None] + comparisons(
        levels[:, None], levels[dealers]
    )
    cells += (grading.dealer[dealers] * dealer_step + grading.up[views] * up_step).astype(np.int32)
    if grading.both.any():
        cells += (
            (grading.both * both_step)
            .astype(np.int32)
            .take(levels_of(FIVE_CARD).beside(dealers, 3))
        )
    outcomes: Array = grading.outcome_of_cell.take(cells)
    return outcomes


def _choices(policy: Policy, views: Array) -> Array:
    """[seat's hand, dealer]; with no card exposed, one column does for all."""
    turned = orbits(policy.exposed).relabelled[:, views if policy.exposed else [0]]
    choices: Array = policy.choices[
        policy.rows.by_hand()[:, None], turned[orbits(3).every.relabelling]
    ]
    return choices


def _over_disjoint_hands(nets: Array, most: int) -> Array:
    """[dealer]: the sum of f(h) f(k), as a Python integer. `nets` is [hand, dealer], and none is larger than `most`."""
    by_two = nets.take(hand_tables(3).holding[2].T, axis=0).sum(axis=0, dtype=nets.dtype)
    by_one = (
        by_two.take(hand_tables(2).holding[1], axis=0).sum(axis=1, dtype=np.int64).astype(object)
        // 2
    )
    twos, threes = _dot(by_two, 50 * most, by_two, 50 * most), _dot(nets, most, nets, most)
    sums: Array = (by_one.sum(axis=0) // 3) ** 2 - (by_one**2).sum(axis=0) + twos - threes
    return sums


def _dot(first: Array, first_most: int, second: Array, second_most: int) -> Array:
    """[column]: exactly, by halving the digits of whichever is larger until nothing can overflow."""
    if first_most * second_most * len(first) < 2**63:
        sums: Array = np.einsum("rc,rc->c", first, second, dtype=np.int64).astype(object)
        return sums
    if first_most < second_most:
        return _dot(second, second_most, first, first_most)
    bits = first_most.bit_length() // 2
    high = _dot(first >> bits, (first_most >> bits) + 1, second, second_most)
    return np.asarray(
        (high << bits) + _dot(first & (1 << bits) - 1, 1 << bits, second, second_most)
    )
