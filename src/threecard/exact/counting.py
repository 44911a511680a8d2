"""The deals behind any question, from whichever method suits the shape of the deal."""

from dataclasses import replace
from functools import cache
from math import comb

import numpy as np

from threecard.core.caching import shared_cache
from threecard.core.ranking import FIVE_CARD
from threecard.exact import five_cards, three_cards
from threecard.exact.spots import Spots
from threecard.exact.symmetry import seat_classes
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, masks_of, rank_set_index, rank_sets, subsets
from threecard.lookup.labels import classes_of, stand_ins
from threecard.lookup.levels import levels_by_ranks, six_card_levels_by_suit, six_card_strengths
from threecard.lookup.policy import Policy
from threecard.rules.model import Rules
from threecard.rules.outcome import Outcome, Question


@shared_cache(12)
def spots_for(question: Question) -> Spots:
    grading = grading_for(question)
    method = three_cards if question.game.seat_cards == 3 else five_cards
    spots: Spots = method.count_spots(grading, *seat_classes(grading))
    return spots


def count_all_deals(rules: Rules) -> int:
    """Deals that differ in which dealer cards are exposed count apart."""
    seat, dealer = rules.game.seat_cards, rules.game.dealer_cards
    return comb(52, seat) * comb(52 - seat, dealer) * comb(dealer, rules.exposed)


@shared_cache(32)
def count_deals(spots: Spots, policy: Policy) -> Array:
    """[choice, outcome]."""
    joint = classes_of(spots.classes.labels, policy.rows)
    counts = np.zeros((policy.choice_count, len(spots.grading.outcomes)), np.int64)
    for block in spots.blocks("Counting the deals", len(joint)):
        classes, rows = (shared[block] for shared in joint.shared)
        choices = np.broadcast_to(policy.choices[rows], (len(block), comb(52, spots.exposed)))
        outcomes, weight = spots.outcome_at[spots.grade[classes]], joint.members.weight[block, None].astype(np.int64)
        for choice, found in spots.counts_by_choice(classes, choices):
            np.add.at(counts[choice], outcomes.ravel(), (found * weight).ravel())
    return counts


@shared_cache(64)
def count_outcomes(question: Question) -> dict[Outcome, int]:
    """With no decision to make: how often each outcome occurs, among the fewest cards that decide it."""
    if "up" not in question.mentions:
        question = replace(question, exposed=0, read=())
    grading = grading_for(question)
    counts = np.zeros(len(grading.outcomes), np.int64)
    if question.mentions <= {"player", "folded"}:
        hands = stand_ins(grading.seat.size, by_class=grading.seat.by_class)
        np.add.at(counts, grading.outcome_at[grading.seat.values, 0], hands.weight.astype(np.int64))
    elif question.mentions <= {"both", "folded"} and grading.column.shape[:2] == (1, 1) and grading.both.any():
        np.add.at(counts, grading.outcomes_in(0, grading.both * grading.strides[3]), _six_card_hands())
    else:
        counts = count_deals(spots_for(question), Policy.no_decision(grading.seat.size))[0]
    return {outcome: count for outcome, count in zip(grading.outcomes, counts.tolist(), strict=True) if count}


@cache
def _six_card_hands() -> Array:
    """[six-card level]: count every hand by its ranks, then move those with a flush to the level that it gives them."""
    by_ranks, counts = levels_by_ranks(FIVE_CARD, 6), np.zeros(len(six_card_strengths()), np.int64)
    copies = (rank_sets(6)[:, :, None] == np.arange(13)).sum(axis=1)
    np.add.at(counts, by_ranks, np.array([comb(4, held) for held in range(7)], np.int64)[copies].prod(axis=1))

    def move(suited: Array, ranks: Array, ways: int) -> None:
        unsuited = by_ranks[rank_set_index(ranks)]
        np.add.at(counts, unsuited, -ways)
        np.add.at(counts, np.maximum(unsuited, six_card_levels_by_suit()[masks_of(suited)]), ways)

    move(subsets(13, 6), subsets(13, 6), ways=4)
    fives = subsets(13, 5).repeat(13, axis=0)
    off_suit = np.resize(np.arange(13, dtype=np.uint8), len(fives))
    move(fives, np.column_stack([fives, off_suit]), ways=4 * 3)
    return counts
