"""The counts for any rules, from whichever method suits the shape of the deal."""

import threading
from functools import cache, lru_cache
from math import comb

import numpy as np

from threecard.exact import five_cards, three_cards
from threecard.exact.spots import Spots
from threecard.lookup.hands import rank_set_index, rank_sets, subsets
from threecard.lookup.levels import GradeTables, hand_grade_tables, six_card_tables
from threecard.rules.games import Fact, Game
from threecard.rules.grades import COLOUR_GRADES, SIX_CARD_GRADES
from threecard.rules.model import Rules

_METHODS = {(3, 3): three_cards.count_spots, (5, 6): five_cards.count_spots}  # by the seat's and the dealer's cards
_LOCKS: dict[object, threading.Lock] = {}  # by count, so that two requests share one and no other waits for it


def spots_for(rules: Rules, facts: frozenset[Fact] = frozenset(), *, exposed: int | None = None) -> Spots:
    key = rules.game, rules.qualifying_score, rules.exposed if exposed is None else exposed, facts
    with _LOCKS.setdefault(key, threading.Lock()):
        return _spots(*key)


@lru_cache(maxsize=10)
def _spots(game: Game, qualifying_score: int, exposed: int, facts: frozenset[Fact]) -> Spots:
    return _METHODS[game.seat_cards, game.dealer_cards](game, qualifying_score, exposed, facts)


def count_all_deals(rules: Rules) -> int:
    """Deals that differ in which dealer cards are exposed count apart."""
    seat, dealer = rules.game.seat_cards, rules.game.dealer_cards
    return comb(52, seat) * comb(52 - seat, dealer) * comb(dealer, rules.exposed)


@cache
def grade_counts(game: Game, fact: Fact) -> dict[str, int]:
    """How often each grade of one fact occurs, among the sets of cards that decide it."""
    seat, dealer = game.seat_cards, game.dealer_cards
    if fact == "hand":
        return _count_hands(game.grader.grades, hand_grade_tables(game.grader, seat), seat)
    if fact == "six_card":
        return _count_hands(SIX_CARD_GRADES, six_card_tables(), seat + dealer)
    hands, dealers, one_colour = comb(52, seat), comb(52 - seat, dealer), 2 * comb(26, seat)
    matching = comb(26 - seat, dealer)
    counts = (hands - one_colour) * dealers, one_colour * (dealers - matching), one_colour * matching
    return dict(zip(COLOUR_GRADES, counts, strict=True))


def _count_hands(grades: tuple[str, ...], tables: GradeTables, size: int) -> dict[str, int]:
    """Grade every hand by its ranks, then move those with a flush, which have at most one card off its suit."""
    repeats = (rank_sets(size)[:, :, None] == np.arange(13)).sum(axis=1)
    counts = np.zeros(len(grades), np.int64)
    np.add.at(counts, tables.by_ranks, np.array([comb(4, held) for held in range(size + 1)])[repeats].prod(axis=1))
    shorter = subsets(13, size - 1).repeat(13, axis=0)
    off_suit = np.resize(np.arange(13, dtype=np.uint8), len(shorter))
    for suited, ranks, ways in ((subsets(13, size),) * 2 + (1,), (shorter, np.column_stack([shorter, off_suit]), 3)):
        plain = tables.by_ranks[rank_set_index(ranks)]
        for by_suit in tables.by_suit:
            np.add.at(counts, plain, -ways)
            np.add.at(counts, np.maximum(plain, by_suit[(np.int64(1) << suited).sum(axis=1)]), ways)
    return dict(zip(grades, counts.tolist(), strict=True))
