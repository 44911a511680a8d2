"""Counting for five cards against five or six, from one whole deck.

The dealer's hands are added in order of level to H(S), the number so far that hold the cards S. At
any moment, those that hold an exposed card x and none of a seat's five number

    the sum, over the subsets T of the seat's cards, of (-1)^|T| H(T + x)

H is the same throughout an orbit, so it is kept by orbit, and with its sign. It is passed down
from five cards to none. A dealer's hand of n cards that holds S holds n - |S| sets with one card
more. So the pairs of a set in S's orbit and a hand that holds it number those of the larger sets
that contain one, over n - |S|. H(S) is that number over the size of the orbit.

A plain count of these 10^13 deals would take days. This takes two seconds with a card up, and so
its result is kept in the user's cache.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from math import comb

import numpy as np

from threecard.cards.deck import CARD_COUNT, RANK_COUNT, SUIT_COUNT
from threecard.cards.ranking import Ranking
from threecard.core.progress import tracked
from threecard.exact.fast.cache import cached_counts
from threecard.exact.fast.comparing import by_level
from threecard.exact.spots import StoredSpots
from threecard.exact.symmetry import seat_classes
from threecard.game.model import Shape
from threecard.lookup.grading import Grading
from threecard.lookup.hands import (
    CARD_MASKS,
    Array,
    hand_numbers,
    hand_tables,
    masks_of,
    number_alike,
    number_rows,
    rank_sets_of,
    suit_ranks,
)
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits, relabelled
from threecard.lookup.views import Views

# Raise this when the counting or the meaning of a stored array changes.
_LAYOUT = 6
# This is the level of cards that cannot be dealt together.
_NEVER = np.iinfo(np.uint16).max
_SEATS_AT_ONCE = 256


def count_spots(grading: Grading, views: Views) -> StoredSpots:
    spec = grading.spec
    classes, grade = seat_classes(grading, views, spec.deck)
    qualifying_level = int(np.searchsorted(levels_of(spec.poker).strengths, spec.qualifying[0]))
    counts = _showdowns(spec.shape, spec.poker, spec.exposed, qualifying_level)
    row = classes.orbit
    if views.read:
        # The cards of a group are added up, once for each way in which the groups fall on suits.
        alike, first = number_alike(views.canonical_table)
        in_view = views.canonical_table[first, :, None] == np.arange(views.count)
        row = alike[classes.relabelling] * counts.shape[1] + row
        counts = np.concatenate([counts @ one for one in in_view], axis=1)
    dealer_grades = grading.dealer[[0, -1] if qualifying_level else [-1]]
    cells = np.add.outer(dealer_grades * grading.strides.dealer, np.arange(3)).ravel()
    outcome_at = grading.outcomes_in(np.arange(grading.sizes.player)[:, None], cells)
    return StoredSpots(grading, views, classes, grade, outcome_at, counts, row)


@lru_cache(maxsize=3)
def _showdowns(shape: Shape, ranking: Ranking, exposed: int, qualifying_level: int) -> Array:
    """Count the dealer's hands by [comparison, orbit, exposed card].

    If some dealers do not qualify, three comparisons for them come before three for the others.
    """
    key = repr((_LAYOUT, shape.dealer_cards, ranking.categories, exposed, qualifying_level))
    own = levels_of(ranking).of(orbits(5).cards)
    bounds = [own]
    if qualifying_level:
        bounds.append(np.full_like(own, qualifying_level))
    (below, up_to), *qualifier = cached_counts(
        shape.name, key, lambda: count_below(shape, ranking, exposed, np.array(bounds))
    )
    dealers = comb(CARD_COUNT - shape.seat_cards - exposed, shape.dealer_cards - exposed)
    # The arrays are large, and so the behind, even and ahead counts are worked out in place.
    counts = np.stack([up_to, up_to, below])
    np.subtract(dealers, up_to, out=counts[0])
    counts[1] -= below
    for unqualified, _ in qualifier:
        ahead = np.minimum(below, unqualified)
        even = np.minimum(up_to, unqualified) - ahead
        failing = np.stack([unqualified - even - ahead, even, ahead])
        counts = np.concatenate([failing, counts - failing])
    if exposed:
        # The dealer cannot show a card that the seat holds.
        np.put_along_axis(counts, orbits(5).cards[None], 0, axis=2)
    return counts


def count_below(shape: Shape, ranking: Ranking, exposed: int, bounds: Array) -> Array:
    """Count the dealer's hands below some levels, and up to them. `bounds` is [which, orbit].

    The result is [which, below or up to, the seat's orbit, exposed card]. Above every level, all
    the hands of the other 47 cards are counted:

    >>> from threecard.cards.ranking import FOUR_CARD
    >>> from threecard.game.model import Shape
    >>> shape = Shape("five", "Five against five", 5, 5, 4, 1)
    >>> top = np.full((1, len(orbits(5).cards)), len(levels_of(FOUR_CARD).scores))
    >>> set(count_below(shape, FOUR_CARD, 0, top).ravel().tolist()) == {comb(47, 5)}
    True
    """
    # [orbit of five cards, place]: the level of each dealer's hand that holds them.
    completed = levels_of(ranking).of(orbits(5).cards)[:, None]
    if shape.dealer_cards == 6:
        completed = _with_a_sixth_card(ranking, completed)
    level_count = int(bounds.max()) + 1
    dealers_at = by_level(completed, level_count)
    wanted_at = by_level(bounds, level_count)
    holding = _Holding(shape.dealer_cards, exposed)
    counts = np.zeros((len(bounds), 2, len(completed), comb(CARD_COUNT, exposed)), np.int32)
    for level in tracked(f"Solving {shape.title}, once", range(level_count)):
        blocks = []
        for start in range(0, len(wanted_at[level]), _SEATS_AT_ONCE):
            which, seats = np.divmod(wanted_at[level][start:][:_SEATS_AT_ONCE], len(completed))
            sums = holding.reader_for(seats)
            counts[which, 0, seats] = sums()
            blocks.append((which, seats, sums))
        if len(dealers_at[level]):
            holding.add(dealers_at[level] // completed.shape[1])
        for which, seats, sums in blocks:
            counts[which, 1, seats] = sums()
    if exposed and shape.dealer_cards == 6:
        # H lacks one term, in which S is all five of the seat's cards and the exposed one.
        counts[:, 0] -= completed < bounds[:, :, None]
        counts[:, 1] -= completed <= bounds[:, :, None]
    return counts


class _Holding:
    """This is H, for the dealer's hands that have been added so far."""

    def __init__(self, dealer_cards: int, exposed: int) -> None:
        self._dealer_cards = dealer_cards
        self._exposed = exposed
        # H is listed by size and then by orbit. Its one last entry is always 0.
        self._starts = np.cumsum([0, *(len(orbits(size).masks) for size in range(6))])
        self._signed = np.zeros(self._starts[-1] + 1, np.int32)
        self._smaller = {size: _one_card_fewer(size) for size in range(1, 6)}
        self._parts, self._terms = self._find_terms()

    def _find_terms(self) -> tuple[Array, Array]:
        """Return a row for each [seat, subset T], and by [row, x] the place of T + x in H."""
        parts = []
        terms: list[Array] = []
        for size in range(6 - self._exposed):
            subsets = orbits(5).cards[:, np.array(list(combinations(range(5), size)), np.intp)]
            rows, first = number_rows([hand_numbers(subsets)])
            parts.append(rows.astype(np.int32) + sum(map(len, terms)))
            examples = subsets[np.unravel_index(first, rows.shape)]
            orbit, relabelling = orbits(size).find(masks_of(examples))
            forms = orbits(size).masks[:, None]
            exposed = hand_tables(self._exposed).masks
            larger = size + self._exposed
            places = self._starts[larger] + orbits(larger).find(forms | exposed)[0]
            places[forms & exposed != 0] = len(self._signed) - 1
            terms.append(places[orbit[:, None], relabelled(self._exposed)[relabelling]])
        return np.concatenate(parts, axis=1), np.concatenate(terms)

    def add(self, fives: Array) -> None:
        """Add dealer's hands. Each is given as the orbit of every five cards that it holds."""
        np.add.at(self._signed, fives + self._starts[5], np.int32((-1) ** (5 - self._exposed)))
        held = fives
        pairs = orbits(5).sizes[fives].astype(float)
        for size in reversed(range(5)):
            sizes = orbits(size).sizes
            smaller = self._smaller[size + 1][held].ravel()
            sums = np.bincount(smaller, pairs.repeat(size + 1), len(sizes))
            held = np.flatnonzero(sums > 0)
            pairs = sums[held] / (self._dealer_cards - size)
            sign = (-1) ** (size + self._exposed)
            added = np.rint(sign * pairs / sizes[held]).astype(np.int32)
            self._signed[held + self._starts[size]] += added

    def reader_for(self, seats: Array) -> Callable[[], Array]:
        """Return a function that gives the sums as they then stand, by [seat, exposed card]."""
        # Seats share many of their terms, and each of those is looked up once.
        rows, wanted = np.unique(self._parts[seats].T, return_inverse=True)
        places = self._terms[rows]
        wanted = wanted.reshape(-1, len(seats))
        return lambda: self._signed.take(places).take(wanted, axis=0).sum(axis=0, dtype=np.int32)


def _one_card_fewer(size: int) -> Array:
    """Return, by [orbit of `size` cards, the card left out], the orbit of the rest."""
    whole = orbits(size)
    return orbits(size - 1).find(whole.masks[:, None] ^ CARD_MASKS[whole.cards])[0]


def _with_a_sixth_card(ranking: Ranking, own_levels: Array) -> Array:
    """Return, by [orbit of five cards, card], the level of all six."""
    fives = orbits(5)
    levels = levels_of(ranking)
    by_rank = levels.by_ranks(6)[hand_tables(5).with_one_more_rank][rank_sets_of(fives.cards)]
    off_suit = np.maximum(by_rank, own_levels)
    flushes = levels.by_suit[np.arange(len(levels.by_suit))[:, None] | CARD_MASKS[:RANK_COUNT]]
    by_suit = [flushes[suit_ranks(fives.masks, suit)] for suit in range(SUIT_COUNT)]
    found = np.hstack([np.maximum(off_suit, flush) for flush in by_suit])
    np.put_along_axis(found, fives.cards, _NEVER, axis=1)
    return found
