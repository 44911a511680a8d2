"""The deals behind any question, from whichever method suits the shape of the deal."""

from dataclasses import replace
from math import comb
from weakref import WeakValueDictionary

import numpy as np

from threecard.cards.ranking import FIVE_CARD
from threecard.core.caching import shared_cache
from threecard.exact import boards, three_cards
from threecard.exact.fast import five_cards
from threecard.exact.spots import Spots, StoredSpots
from threecard.exact.symmetry import seat_classes
from threecard.game.condition import BOARD_HANDS
from threecard.game.outcome import CountSpec, Outcome
from threecard.lookup.grading import Grading, grading_for
from threecard.lookup.hands import Array, hand_tables, masks_of, rank_set_index, subsets
from threecard.lookup.labels import classes_of, stand_ins
from threecard.lookup.levels import levels_of
from threecard.lookup.policy import Policy

_counted: WeakValueDictionary[CountSpec, Spots] = (
    WeakValueDictionary()
)  # the counts that `spots_for` still holds


@shared_cache(12)
def spots_for(spec: CountSpec) -> Spots:
    grading = grading_for(spec)
    method = (
        boards if spec.boards > 1 else three_cards if spec.shape.seat_cards == 3 else five_cards
    )
    spots: Spots = method.count_spots(grading, *seat_classes(grading))
    if isinstance(spots, StoredSpots):
        _counted[spec] = spots
    return spots


@shared_cache(32)
def count_deals(spots: Spots, policy: Policy) -> Array:
    """[choice, outcome]."""
    joint = classes_of(spots.classes.labels, policy.rows)
    counts = np.zeros((policy.choice_count, len(spots.grading.outcomes)), np.int64)
    for block in spots.blocks("Counting the deals", len(joint)):
        classes, rows = (shared[block] for shared in joint.shared)
        choices = np.broadcast_to(policy.choices[rows], (len(block), comb(52, spots.exposed)))
        outcomes, weight = (
            spots.outcome_at[spots.grade[classes]],
            joint.members.weight[block, None].astype(np.int64),
        )
        for choice, found in spots.counts_by_choice(classes, choices):
            np.add.at(counts[choice], outcomes.ravel(), (found * weight).ravel())
    return counts


@shared_cache(64)
def count_outcomes(spec: CountSpec) -> dict[Outcome, int]:
    """With no decision to make: how often each outcome occurs, among the fewest cards that decide it."""
    spec = replace(spec, exposed=spec.exposed * ("up" in spec.mentions), read=())
    grading = grading_for(spec)
    counts = np.zeros(len(grading.outcomes), np.int64)
    if spec.mentions <= {"player", "folded"}:
        hands = stand_ins(grading.seat.size, by_orbit=grading.seat.by_orbit)
        np.add.at(counts, grading.outcome_at[grading.seat.values, 0], hands.weight.astype(np.int64))
    elif spec.mentions <= {"player", "folded", *BOARD_HANDS}:
        counts = boards.count_boards_alone(grading, *seat_classes(grading))
    elif (
        spec.mentions <= {"both", "folded"}
        and grading.column.shape[:2] == (1, 1)
        and grading.both.any()
    ):
        np.add.at(
            counts, grading.outcomes_in(0, grading.both * grading.strides[3]), _six_card_hands()
        )
    else:
        finer = (spots for asked, spots in _counted.copy().items() if asked.covers(spec))
        spots = next(finer, None) or spots_for(spec)
        found = count_deals(spots, Policy.no_decision(grading.seat.size))[0]
        np.add.at(counts, _coarser(spots.grading, grading), found)
    return {
        outcome: count
        for outcome, count in zip(grading.outcomes, counts.tolist(), strict=True)
        if count
    }


def _coarser(fine: Grading, coarse: Grading) -> list[int]:
    """[outcome of `fine`]: the outcome of `coarse` that it is a case of."""
    classifiers = coarse.spec.classifiers
    numbers = {
        tuple(map(outcome.classify, classifiers)): at for at, outcome in enumerate(coarse.outcomes)
    }
    return [numbers[tuple(map(outcome.classify, classifiers))] for outcome in fine.outcomes]


def _six_card_hands() -> Array:
    """[six-card level]: count every hand by its ranks, then move those with a flush to the level that it gives them."""
    by_ranks, counts = (
        levels_of(FIVE_CARD).by_ranks(6),
        np.zeros(len(levels_of(FIVE_CARD).strengths), np.int64),
    )
    copies = (hand_tables(6).rank_sets[:, :, None] == np.arange(13)).sum(axis=1)
    np.add.at(
        counts,
        by_ranks,
        np.array([comb(4, held) for held in range(7)], np.int64)[copies].prod(axis=1),
    )

    def move(suited: Array, ranks: Array, ways: int) -> None:
        unsuited = by_ranks[rank_set_index(ranks)]
        np.add.at(counts, unsuited, -ways)
        np.add.at(
            counts, np.maximum(unsuited, levels_of(FIVE_CARD).by_suit[masks_of(suited)]), ways
        )

    move(subsets(13, 6), subsets(13, 6), ways=4)
    fives = subsets(13, 5).repeat(13, axis=0)
    off_suit = np.resize(np.arange(13, dtype=np.uint8), len(fives))
    move(fives, np.column_stack([fives, off_suit]), ways=4 * 3)
    return counts
