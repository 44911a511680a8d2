"""The deals behind each outcome, from whichever counter suits the rules."""

from collections import Counter, deque
from dataclasses import replace
from functools import lru_cache

import numpy as np

from threecard.cards.deck import Cards
from threecard.exact import plain
from threecard.exact.fast import boards, comparing, five_cards
from threecard.exact.fast.six_cards import six_card_hands
from threecard.exact.spots import Spots
from threecard.exact.symmetry import seat_classes
from threecard.game.condition import BOARD_HANDS
from threecard.game.outcome import CountSpec, Outcome
from threecard.lookup.grading import Grading, grading_for
from threecard.lookup.hands import Array, hand_index, hand_numbers, hand_tables, ways_beside
from threecard.lookup.labels import classes_of
from threecard.lookup.policy import Policy
from threecard.lookup.views import Views, views_for

# The deals of the last few rounds that were counted, by outcome.
_latest_counts: deque[tuple[Grading, Array]] = deque(maxlen=4)


def spots_for(spec: CountSpec, views: Views | None = None) -> Spots:
    """Return every spot counted, by the views that best play needs unless others are given."""
    return _kept_spots(spec, views or views_for(spec))


def _count_spots(spec: CountSpec, views: Views) -> Spots:
    grading = grading_for(spec)
    if spec.shape.seat_cards == 5:
        return five_cards.count_spots(grading, views)
    spots = _walked_spots(grading, views)
    # Most rules, the standard game's among them, are counted by inclusion-exclusion. It gives the
    # same counts as the walk, which is left for the rules that it does not suit.
    counts = _count_quickly(spots)
    return spots.stored() if counts is None else spots.with_counts(counts)


def _count_quickly(spots: Spots, choices: Array | None = None) -> Array | None:
    """Count by [column, class, view] by inclusion-exclusion, or return None if that cannot be done.

    Given `choices` by [class, view], the last axis is the choice, which takes far less room.
    """
    batches = boards.batches_of(spots) if spots.grading.board_size else comparing.batches_of(spots)
    counts = spots.empty_counts(choices)
    if batches is None or counts is None:
        return None
    comparing.add_up(spots, batches, counts, choices)
    return counts


_kept_spots = lru_cache(maxsize=8)(_count_spots)


def _walked_spots(grading: Grading, views: Views) -> plain.WalkedSpots:
    classes, grade = seat_classes(grading, views, grading.spec.deck)
    return plain.WalkedSpots(grading, views, classes, grade, grading.outcome_at, _walk(grading))


def _walk(grading: Grading) -> plain.Walk:
    return boards.join if grading.board_size else plain.walk


@lru_cache(maxsize=16)
def count_deals(spec: CountSpec, policy: Policy) -> Array:
    """Count all deals by [the policy's choice, outcome of `grading_for(spec)`]."""
    counts = _count_choices(spots_for(spec, policy.views), policy)
    _latest_counts.append((grading_for(spec), counts.sum(axis=0)))
    return counts


def _count_choices(spots: Spots, policy: Policy) -> Array:
    joint = classes_of(spots.grading.spec.deck, spots.classes.labels, policy.rows)
    counts = np.zeros((policy.choice_count, len(spots.grading.outcomes)), np.int64)
    if isinstance(spots, plain.WalkedSpots):
        # There was no room for the counts of every view, but there may be for those of each choice.
        classes, rows = joint.shared
        parted = replace(spots, classes=joint, grade=spots.grade[classes])
        by_choice = _count_quickly(parted, policy.choices[rows])
        if by_choice is not None:
            outcomes = spots.outcome_at[parted.grade].ravel()
            for own, found in zip(counts, by_choice.T, strict=False):
                np.add.at(own, outcomes, (found * joint.weight[:, None]).ravel())
            return counts
    for block in spots.blocks("Counting the deals", len(joint)):
        classes, rows = (shared[block] for shared in joint.shared)
        outcomes = spots.outcome_at[spots.grade[classes]].ravel()
        for choice, found in spots.counts_by_choice(classes, policy.choices[rows]):
            np.add.at(counts[choice], outcomes, (found * joint.weight[block, None]).ravel())
    return counts


@lru_cache(maxsize=64)
def count_outcomes(spec: CountSpec) -> dict[Outcome, int]:
    """Count each outcome among the fewest cards that decide it, with no decision to make."""
    spec = replace(spec, exposed=spec.exposed if "up" in spec.mentions else 0, read=())
    grading = grading_for(spec)
    policy = Policy.no_decision(spec.shape.seat_cards, spec.exposed)
    asked = spec.mentions - {"folded"}
    sizes = grading.sizes
    only_ranks_six_cards = (
        asked == {"both"} and sizes.both > 1 and sizes.player == sizes.dealer == 1
    )
    counts = np.zeros(len(grading.outcomes), np.int64)
    if asked <= {"player"}:
        classes = classes_of(spec.deck, grading.seat)
        np.add.at(counts, grading.outcome_at[classes.shared[0], 0], classes.weight)
    elif asked <= {"player", *BOARD_HANDS}:
        counts = boards.count_boards_alone(_walked_spots(grading, policy.views))
    elif only_ranks_six_cards:
        outcomes = grading.outcomes_in(0, grading.both * grading.strides.both)
        np.add.at(counts, outcomes, six_card_hands(spec.deck))
    else:
        return _from_a_finer_count(spec) or _by_outcome(
            grading, _count_choices(_count_spots(spec, policy.views), policy)[0]
        )
    return _by_outcome(grading, counts)


def _from_a_finer_count(spec: CountSpec) -> dict[Outcome, int]:
    """Add up a recent count that asked all that `spec` does, or return nothing if there is none.

    A round is counted before its bets. This saves 2 s on a bet that tells every suit apart.
    """
    for finer, counts in _latest_counts.copy():
        asked = finer.spec
        # With no condition on the exposed cards, it makes no difference how many there were.
        exposed = asked.exposed if spec.exposed else 0
        same_deals = replace(asked, classifiers=spec.classifiers, exposed=exposed, read=()) == spec
        if same_deals and set(spec.classifiers) <= set(asked.classifiers):
            by_lines: Counter[tuple[int | None, ...]] = Counter()
            for outcome, count in _by_outcome(finer, counts).items():
                by_lines[tuple(map(outcome.classify, spec.classifiers))] += count
            return {
                outcome: count * spec.deals // asked.deals
                for outcome in grading_for(spec).outcomes
                if (count := by_lines[tuple(map(outcome.classify, spec.classifiers))])
            }
    return {}


def count_spot(spec: CountSpec, cards: Cards, seen: Cards = ()) -> dict[Outcome, int]:
    """Count the outcomes behind one hand, given the dealer's cards `seen`.

    Those may be more than the rules expose. If they are just the exposed ones, then under a read
    they stand for all the cards that are read alike.
    """
    hand = np.array(cards, np.uint8)
    shown = np.array(seen, np.uint8)
    grading = grading_for(spec)
    counts = np.zeros(len(grading.outcomes), np.int64)
    if spec.shape.dealer_cards == 3:
        dealers = _dealers_behind(spec, hand, shown)
        deals = _walk(grading)(grading, hand, np.zeros_like(dealers, np.intp), dealers)
        by_column = plain.add_deals(deals, 1, grading.outcome_at.shape[1])[0]
        np.add.at(counts, grading.outcome_at[grading.seat.of(hand)], by_column)
    elif spec.shape.dealer_cards:
        spots = spots_for(replace(spec, exposed=len(seen)))
        grading = spots.grading
        each_outcome = np.eye(len(grading.outcomes), dtype=np.int64)
        sums = spots.sums(each_outcome, spots.classes.labels.of(hand[None]))
        counts = sums[:, 0, spots.views.of(hand[None], shown[None])[0]]
    else:
        counts[grading.classify(hand, shown)] = 1
    return _by_outcome(grading, counts)


def _dealers_behind(spec: CountSpec, hand: Array, seen: Array) -> Array:
    """Return, by [which cards are exposed, dealer's hand], the ways that fit what is seen."""
    exposed = hand_tables(3).parts[spec.exposed]
    shown = hand_index(seen[: spec.exposed])
    if spec.read and len(seen) == spec.exposed:
        views = views_for(spec).table[0]
        return np.where(views[exposed] == views[shown], ways_beside(spec.deck, hand, 3), 0)
    hidden = hand_tables(3 - len(seen)).cards
    hands = hand_numbers(np.hstack([np.tile(seen, (len(hidden), 1)), hidden]))
    which = (exposed[:, hands] == shown).argmax(axis=0)
    dealers = np.zeros(exposed.shape, np.int64)
    dealers[which, hands] = ways_beside(spec.deck, np.append(hand, seen), 3 - len(seen))
    return dealers


def _by_outcome(grading: Grading, counts: Array) -> dict[Outcome, int]:
    return {grading.outcomes[at]: int(counts[at]) for at in np.flatnonzero(counts)}
