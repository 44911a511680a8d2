"""How the seats of a three-card table move together, since they share a dealer and one deck.

Given the dealer's hand, let f(h) be a seat's net with the hand h, and let F(S) be the sum of f over
the hands that hold the cards S. By inclusion-exclusion on the cards that two hands share,

    sum of f(h) * f(k), over h and k with no card in common = sum of (-1)**len(S) * F(S)**2,

over all sets S of 0 to 3 cards. Seats that stake differently need no more: the products of
different seats' nets are the square of their sum, less their own squares.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import CARD_COUNT
from threecard.cards.ranking import FIVE_CARD
from threecard.core.progress import tracked
from threecard.lookup.grading import Grading, comparisons
from threecard.lookup.hands import Array, hand_tables
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits_by_hand, relabelled
from threecard.lookup.policy import Policy

# So many dealer's hands are few enough to stay in the CPU's cache.
_DEALERS_AT_ONCE = 16
_HANDS = math.comb(CARD_COUNT, 3)
_PAIRS_OF_HANDS = math.comb(CARD_COUNT - 3, 3) * math.comb(CARD_COUNT - 6, 3)


class SeatNets(NamedTuple):
    """Seats that stake and play alike."""

    seats: int
    policy: Policy
    # [choice, outcome], in cents.
    nets: Array


def mean_of_products(grading: Grading, kinds: Sequence[SeatNets], *, best_play: bool) -> Fraction:
    """Return the mean of one seat's net times another's, summed over the ordered pairs of seats."""
    unit = math.gcd(*(net for kind in kinds for net in kind.nets.flat)) or 1
    most = sum(kind.seats * abs(kind.nets).max() for kind in kinds) // unit
    # The sum over the hands that hold two cards must fit.
    dtype = np.int32 if CARD_COUNT * most < 2**31 else np.int64
    tables = [(kind.nets // unit).astype(dtype) for kind in kinds]
    dealers, shown, weights = _dealers(grading, _symmetries(grading, kinds, best_play))
    threes = hand_tables(3)
    total = 0
    for start in tracked("Counting pairs of seats", range(0, len(dealers), _DEALERS_AT_ONCE)):
        block = slice(start, start + _DEALERS_AT_ONCE)
        outcomes = _outcomes(grading, dealers[block], shown[block])
        # [card, place, dealer]: the seat's hands that cannot be dealt beside the dealer's.
        blocked = threes.holding[1][threes.cards[dealers[block]]].transpose(1, 2, 0)
        together = np.zeros(outcomes.shape, dtype)
        products = np.zeros(outcomes.shape[1], object)
        for kind, table in zip(kinds, tables, strict=True):
            choices = _choices(kind.policy, shown[block])
            nets = table.take(outcomes + choices * np.int32(table.shape[1]))
            nets[blocked, np.arange(nets.shape[1])] = 0
            squares = sum_over_disjoint_hands(nets, most)
            together += kind.seats * nets
            products -= kind.seats * squares
        if len(kinds) == 1:
            products += kind.seats**2 * squares
        else:
            products += sum_over_disjoint_hands(together, most)
        total += int(products @ weights[block].astype(object))
    return Fraction(total * unit**2, int(weights.sum()) * _PAIRS_OF_HANDS)


def sum_over_disjoint_hands(nets: Array, most: int) -> Array:
    """Return the sum of f(h) * f(k) for each column f of `nets`, as Python integers.

    `nets` has a row for each hand, and nothing in it is larger than `most`. With f = 1, each hand
    is paired with the C(49, 3) that share no card with it:

    >>> sum_over_disjoint_hands(np.ones((22_100, 1), int), 1)[0] == 22_100 * math.comb(49, 3)
    True
    """
    by_two = nets.take(hand_tables(3).holding[2].T, axis=0).sum(axis=0, dtype=nets.dtype)
    # A hand that holds a card is under two of the pairs that hold it, and under three cards.
    by_one = by_two.take(hand_tables(2).holding[1], axis=0).sum(axis=1, dtype=np.int64) // 2
    ones = by_one.astype(object)
    dtype = np.int64 if (CARD_COUNT * most) ** 2 * len(by_two) < 2**63 else object
    twos = np.einsum("hd,hd->d", by_two, by_two, dtype=dtype).astype(object)
    threes = np.einsum("hd,hd->d", nets, nets, dtype=dtype).astype(object)
    return np.asarray((ones.sum(axis=0) // 3) ** 2 - (ones**2).sum(axis=0) + twos - threes)


def _symmetries(grading: Grading, kinds: Sequence[SeatNets], best_play: bool) -> Array:
    """Return the relabellings of the suits that change no grade and no choice."""
    exposed = grading.spec.exposed
    levels = levels_of(grading.spec.ranking).by_hand
    tables = [(3, grading.seat.values), (3, grading.dealer), (3, levels), (exposed, grading.up)]
    for kind in kinds:
        policy = kind.policy
        turned = relabelled(policy.views.exposed)
        tables.append((3, policy.rows.values))
        if not np.array_equal(policy.views.table, turned):
            tables.append((policy.views.exposed, policy.views.table[0]))
        elif not best_play and (policy.choices[:, turned] != policy.choices[:, None]).any():
            # A written strategy tells the suits of the exposed cards apart.
            return np.zeros(1, np.intp)
    unchanged = [(values[relabelled(size)] == values).all(axis=1) for size, values in tables]
    return np.flatnonzero(np.all(unchanged, axis=0))


def _dealers(grading: Grading, symmetries: Array) -> tuple[Array, Array, Array]:
    """Return one deal for the dealer from each set that the symmetries turn into one another.

    The three arrays hold its hand, its exposed cards as a hand, and the size of its set.
    """
    exposed = grading.spec.exposed
    hands = relabelled(3)[symmetries, None, :_HANDS].astype(np.int64)
    shown = relabelled(exposed)[symmetries][:, hand_tables(3).parts[exposed][:, :_HANDS]]
    keys, weights = np.unique((hands * _HANDS + shown).min(axis=0), return_counts=True)
    return keys // _HANDS, keys % _HANDS, weights


def _outcomes(grading: Grading, dealers: Array, shown: Array) -> Array:
    """Return the outcomes by [seat's hand, dealer]. Where the two share a card, any will do."""
    levels = levels_of(grading.spec.ranking).by_hand
    strides = grading.strides
    ours = grading.seat.values[:_HANDS, None] * strides.player
    theirs = grading.dealer[dealers] * strides.dealer + grading.up[shown] * strides.up
    cells = ours.astype(np.int32) + theirs.astype(np.int32)
    cells += comparisons(levels[:_HANDS, None], levels[dealers])
    if grading.sizes.both > 1:
        both = levels_of(FIVE_CARD).beside(dealers, 3)[:, :_HANDS].T
        cells += (grading.both * strides.both).astype(np.int32).take(both)
    return np.asarray(grading.outcome_of_cell.take(cells))


def _choices(policy: Policy, shown: Array) -> Array:
    """Return the choices by [seat's hand, dealer]. With no card exposed, one column is enough."""
    views = policy.views.table[:, shown if policy.views.exposed else [0]]
    relabelling = orbits_by_hand(3)[1][:_HANDS]
    return np.asarray(policy.choices[policy.rows.values[:_HANDS, None], views[relabelling]])
