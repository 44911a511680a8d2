"""Each fast counter against the plain one, and the plain one against grading every deal."""

import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from math import comb

import numpy as np
import pytest

from tests.helpers import DATA, EVERY_BET
from threecard.cards.deck import DECK
from threecard.exact import counting, plain
from threecard.exact.counting import count_deals, count_outcomes, count_spot, spots_for
from threecard.exact.spots import StoredSpots
from threecard.game.outcome import spec_for
from threecard.lookup.grading import grading_for
from threecard.lookup.policy import Policy
from threecard.text.notation.cards import read_cards
from threecard.text.rule_files.rules import Rules

OWN_BETS = DATA / "tables" / "own-bets.toml"
SEEN = "7h 6c 9c Kd As 8s"
# These leave 20 cards, so that the plain counter can walk every board.
FEW = "remove=2 3 4 5 6 7 8 9"
ONE_CARD_BET = "bets.red={lines=[{when=\"won and board.count('red') == 1\", pays=3}]}"


def spec_of(rules, bets, seen=""):
    return spec_for(Rules.load(rules).with_seen(read_cards(seen, deck=None)), bets)


def by_outcome(spots, classes):
    """Return the deals by [outcome, class, view]."""
    return spots.sums(np.eye(len(spots.grading.outcomes), dtype=np.int64), classes)


@pytest.mark.parametrize(
    ("rules", "bets", "seen"),
    [
        ("standard | remove=2 3 4 5", ["ante", "six-card", "prime"], SEEN),
        ("standard | decks=8", ["ante", "prime"], "As As As 7h"),
        ("standard | decks=2 | exposed=2", ["ante"], ""),
        ("standard | exposed=2 | read=red | remove=T", ["ante", "six-card"], ""),
        ("standard | wild=Jh Js", ["ante"], ""),
        ("card-up", ["ante"], SEEN),
        ("face-up | decks=3", ["ante"], "Qs Qs"),
        (OWN_BETS, ["ante", "bad-beat", "lucky-21"], ""),
        (f"millionaire | {FEW}", ["ante", "millionaire"], "Kh"),
        (f"standard | {FEW} | board=1 | {ONE_CARD_BET}", ["ante", "red"], "As"),
        (f"card-up | {FEW} | board=1 | {ONE_CARD_BET}", ["ante", "red"], "As"),
        (f"millionaire | {FEW} T | exposed=1 | read=red", ["ante", "millionaire"], ""),
        pytest.param(
            f"millionaire | {FEW} | exposed=1",
            ["ante", "millionaire"],
            "Ah",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_the_fast_counters_agree_with_the_plain_one(rules, bets, seen):
    fast = spots_for(spec_of(rules, bets, seen))
    assert isinstance(fast, StoredSpots)
    slow = plain.WalkedSpots(fast.grading, fast.views, fast.classes, fast.grade, fast.outcome_at)
    dice = np.random.default_rng(1)
    suited = np.flatnonzero(np.ptp(fast.classes.cards // 13, axis=1) == 0)
    some = np.append(dice.choice(len(fast.classes), 4), dice.choice(suited, 1))
    choices = dice.integers(3, size=(len(some), fast.views.count))
    expected = dict(slow.counts_by_choice(some, choices))
    for choice, counts in fast.counts_by_choice(some, choices):
        assert counts.tolist() == expected[choice].tolist()
    values = dice.integers(-99, 99, (2, len(fast.grading.outcomes)))
    assert fast.sums(values, some).tolist() == slow.sums(values, some).tolist()
    deals = fast.sums(np.ones_like(values[:1]), np.arange(len(fast.classes))).sum(axis=2)[0]
    assert int(deals @ fast.classes.weight) == fast.grading.spec.deals


@pytest.mark.parametrize(
    ("rules", "bets", "hand"),
    [
        ("standard", EVERY_BET, "As Ks Qs"),
        ("standard | remove=hearts", EVERY_BET, "7c 7d 2c"),
        ("standard | decks=2 | remove=2 3 4 5 6 7 8 9", ["ante", "prime"], "Ks Ks Qs"),
    ],
)
def test_the_plain_counter_agrees_with_grading_every_deal(rules, bets, hand):
    spec = spec_of(rules, bets)
    grading = grading_for(spec)
    cards = read_cards(hand, deck=spec.deck)
    dealers = np.array(list(combinations(spec.deck.without(cards).cards, 3)))
    found = np.bincount(grading.classify(np.tile(cards, (len(dealers), 1)), dealers))
    expected = {grading.outcomes[at]: found[at] for at in np.flatnonzero(found)}
    assert count_spot(spec, cards) == expected


@pytest.mark.parametrize(
    ("rules", "bets", "seen"),
    [
        ("standard", ["ante", "prime", "progressive"], ""),
        ("standard | exposed=1 | read=hearts; As", ["ante"], ""),
        ("card-up | decks=2", ["ante"], "7h"),
    ],
)
def test_a_hand_fares_as_the_one_that_stands_for_its_class(rules, bets, seen):
    spec = spec_of(rules, bets, seen)
    spots = spots_for(spec)
    dice = np.random.default_rng(2)
    for _ in range(40):
        cards = dice.choice(DECK, 3 + spec.exposed, replace=False)
        hand, up = np.split(cards[None], [3], axis=1)
        counts = by_outcome(spots, spots.classes.labels.of(hand))[:, 0, spots.views.of(hand, up)[0]]
        # A spot counts every copy of the exposed card, and `count_spot` the one that is seen.
        copies = 1 if spec.read or not spec.exposed else spec.deck.copies[cards[3]]
        own = count_spot(spec, tuple(hand[0].tolist()), tuple(up[0].tolist()))
        assert counts.tolist() == [copies * own.get(one, 0) for one in spots.grading.outcomes]


@pytest.mark.parametrize("seen", ["", SEEN])
def test_six_cards_alone_agree_with_every_way_to_part_them(seen):
    spec = spec_of("standard | remove=2 3", ["six-card"], seen)
    parted = count_deals(spec, Policy.no_decision(3))[0]
    alone = count_outcomes(spec)
    assert [20 * alone.get(one, 0) for one in grading_for(spec).outcomes] == parted.tolist()


def test_the_join_of_one_hand_agrees_with_the_count_of_all():
    spots = spots_for(spec_of(f"millionaire | {FEW}", ["ante", "millionaire"], "Kh"))
    for cards in ("As Ks Qs", "Jc Jd Th"):
        hand = read_cards(cards)
        counts = by_outcome(spots, spots.classes.labels.of(np.array([hand])))[:, 0, 0]
        joined = count_spot(spots.grading.spec, hand)
        assert counts.tolist() == [joined.get(one, 0) for one in spots.grading.outcomes]


def test_boards_alone_agree_with_the_count_of_all_deals():
    spec = spec_of(f"millionaire | {FEW}", ["millionaire"], "Ah")
    joined = count_deals(spec, Policy.no_decision(3))[0]
    dealers = comb(spec.deck.size - 5, 3)
    alone = count_outcomes(spec)
    assert [dealers * alone.get(one, 0) for one in grading_for(spec).outcomes] == joined.tolist()


@pytest.mark.parametrize("rules", ["standard | exposed=2", "standard | exposed=3", "card-up"])
@pytest.mark.parametrize("bet", ["six-card", "prime"])
def test_counting_by_choice_agrees_with_the_plain_counter(rules, bet):
    spots = spots_for(spec_of(f"{rules} | {FEW} T", ["ante", bet], "Ah Kc"))
    slow = plain.WalkedSpots(
        spots.grading, spots.views, spots.classes, spots.grade, spots.outcome_at
    )
    choices = np.random.default_rng(3).integers(3, size=(len(spots.classes), spots.views.count))
    some = np.arange(0, len(spots.classes), 20)
    expected = [counts.tolist() for _, counts in slow.counts_by_choice(some, choices[some])]
    assert counting._count_quickly(slow, choices).T[:, some].tolist() == expected


def test_a_round_is_the_same_with_no_room_to_store_its_spots(monkeypatch):
    spec = spec_of(f"card-up | {FEW}", ["ante", "six-card"], "Ah")
    stored = spots_for(spec)
    choices = np.random.default_rng(4).integers(2, size=(len(stored.classes), stored.views.count))
    policy = Policy(stored.classes.labels, stored.views, choices.astype(np.uint8))
    walked = counting._walked_spots(stored.grading, stored.views)
    monkeypatch.setattr(plain.WalkedSpots, "_deals", None)
    assert counting._count_choices(walked, policy).tolist() == count_deals(spec, policy).tolist()


def test_a_bet_alone_is_the_same_when_added_up_from_its_round():
    rules = f"card-up | {FEW}"
    alone = replace(spec_of(rules, ["prime"], "Qh"), exposed=0)
    assert not counting._from_a_finer_count(alone)
    counted = count_outcomes(alone)
    count_deals(spec_of(rules, ["ante", "prime"], "Qh"), Policy.no_decision(3, 1))
    assert counting._from_a_finer_count(alone) == counted
    assert not counting._from_a_finer_count(replace(alone, ties="dealer"))


def test_the_plain_counter_stands_alone():
    code = "import sys, threecard.exact.plain; print(*sys.modules)"
    # The package's own front page would import everything.
    bare = "import sys, importlib.util as u; sys.modules['threecard'] = "
    bare += "u.module_from_spec(u.find_spec('threecard'))"
    modules = subprocess.check_output([sys.executable, "-c", f"{bare}; {code}"], text=True).split()
    assert "threecard.exact.plain" in modules
    assert not [name for name in modules if name.startswith("threecard.exact.fast")]
