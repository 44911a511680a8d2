import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import threecard as tc
from tests.oracle import poker, walk


def net_of(plays, hand, showdown, six, colour):
    """Return the net in cents of `SPREAD` at the standard table."""
    category = "straight-flush" if hand.startswith("mini-royal") else hand
    main = {"no_qualify": 1, "win": 2, "tie": 0, "loss": -2}[showdown]
    bonus = {"straight": 1, "three-of-a-kind": 4, "straight-flush": 5}.get(category, 0)
    pair_plus = {
        "pair": 1,
        "flush": 3,
        "straight": 6,
        "three-of-a-kind": 30,
        "straight-flush": 40,
    }.get(category, -1)
    six_pays = {
        "three-of-a-kind": 5,
        "straight": 10,
        "flush": 15,
        "full-house": 25,
        "four-of-a-kind": 50,
    }
    six_pays |= {"straight-flush": 200, "royal-flush": 1000, "six-card-royal": 1000, "nothing": -1}
    prime = {"mixed-colours": -1, "three-of-one-colour": 3, "six-of-one-colour": 4}[colour]
    jackpot = {
        "three-of-a-kind": 89,
        "straight-flush": 99,
        "mini-royal": 499,
        "mini-royal-spades": 5419,
    }.get(hand, -1)
    # Each stake is a different power, so that a net tells every bet's result.
    parts = (
        main + bonus if plays else -1,
        pair_plus * 31,
        six_pays[six] * 31**2,
        prime * 31**3,
        jackpot * 100,
    )
    return sum(parts)


SPREAD = {"ante": 1, "pair-plus": 31, "six-card": 31**2, "prime": 31**3, "progressive": 100}


@pytest.mark.slow
def test_every_deal():
    walked = Counter()
    for outcome, count in walk.three_card_deals().items():
        walked[net_of(*outcome)] += Fraction(count, 407_170_400)
    assert dict(tc.odds(cents=SPREAD).round.distribution) == walked


@pytest.mark.parametrize("cards", ["As Ks Qs", "9h Td Jh", "5c 5d 2c"])
def test_one_hand_against_every_dealer(cards):
    hand = poker.cards(cards)
    nets = [
        net_of(
            True,
            poker.hand_grade(hand),
            poker.showdown(poker.value(hand), poker.value(dealer), poker.QUEEN_HIGH),
            poker.six_card_grade([*hand, *dealer]),
            poker.colour_grade(hand, dealer),
        )
        for dealer in combinations([card for card in poker.DECK if card not in hand], 3)
    ]
    assert tc.hand("standard", cards, cents=SPREAD).actions["play"].mean_cents == Fraction(
        sum(nets), len(nets)
    )


@pytest.mark.parametrize("exposed", [1, 2, 3])
def test_exposed_spots(exposed):
    for seed in range(10):
        deck = random.Random(seed).sample(poker.DECK, 52)
        hand, seen, rest = deck[:3], deck[3 : 3 + exposed], deck[3 + exposed :]
        walked = Counter(
            poker.showdown(poker.value(hand), poker.value([*seen, *hidden]), poker.QUEEN_HIGH)
            for hidden in combinations(rest, 3 - exposed)
        )
        assert (
            Counter(
                tc.hand("standard", poker.text(hand), dealer=poker.text(seen)).showdown._asdict()
            )
            == walked
        )


def four_card_spots():
    chosen = [
        "9s 9h Jd 6c 2s 9d",
        "As 2s 3s 4s 9h 5s",
        "Ah Ad Ac As Kd Kh",
        "7s 6h 4d 3c 2h 8c",
        "Kh 9h 6h 3h 2h Ah",
    ]
    return [
        *map(poker.cards, chosen),
        *(random.Random(seed).sample(poker.DECK, 6) for seed in range(5)),
    ]


@pytest.mark.slow
def test_four_card_spots_by_brute_force():
    oracle = walk.FourCardSpots()
    for *hand, up in four_card_spots():
        assert tc.hand(
            "four-card", poker.text(hand), dealer=poker.text([up])
        ).showdown == oracle.showdown(hand, up)


@pytest.mark.slow
def test_four_card_spots_with_a_qualifier():
    oracle, rules = walk.FourCardSpots(), tc.Rules.load("four-card", set={"qualifier": "A-5-3-2"})
    for *hand, up in four_card_spots():
        expected = oracle.showdown(hand, up, poker.cards("As 5h 3d 2c"))
        assert tc.hand(rules, poker.text(hand), dealer=poker.text([up])).showdown == expected


@pytest.mark.slow
def test_four_card_with_no_card_up_sums_the_up_cards():
    hand = poker.cards("9s 9h Jd 6c 2s")
    ups = [
        tc.hand("four-card", poker.text(hand), dealer=poker.text([up])).showdown
        for up in poker.DECK
        if up not in hand
    ]
    blind = tc.hand(tc.Rules.load("four-card", set={"exposed": 0}), poker.text(hand)).showdown
    assert [6 * count for count in blind] == list(map(sum, zip(*ups, strict=True)))
