import random
from collections import Counter
from itertools import combinations

import pytest

import threecard as tc
from tests.helpers import EVERY_BET
from tests.oracle import poker, walk
from threecard.core.cards import read_cards
from threecard.exact import three_cards
from threecard.exact.plan import count_round
from threecard.lookup.cells import outcome_grid
from threecard.lookup.hands import hand_index
from threecard.rules.stakes import Stakes


@pytest.mark.slow
def test_every_deal():
    walked = walk.three_card_deals()
    assert sum(walked.values()) == 407_170_400
    counted = count_round(tc.Rules.load(), Stakes(EVERY_BET))
    assert {(action == "play", *outcome): count for (action, outcome), count in counted.items()} == walked
    by_showdown = Counter()
    for (plays, hand, showdown, *_), count in walked.items():
        by_showdown[plays, hand, showdown] += count
    counted = count_round(tc.Rules.load(), Stakes({"ante": 100}))  # which takes the inclusion-exclusion path
    assert {(action == "play", *outcome[:2]): count for (action, outcome), count in counted.items()} == by_showdown


@pytest.mark.parametrize("cards", ["As Ks Qs", "9h Td Jh", "5c 5d 2c"])
def test_one_hand_against_every_dealer(cards):
    rules, facts, hand = tc.Rules.load(), frozenset({"six_card", "colour"}), poker.cards(cards)
    walked = Counter(
        (
            poker.showdown(poker.value(hand), poker.value(dealer), poker.QUEEN_HIGH),
            poker.six_card_grade([*hand, *dealer]),
            poker.colour_grade(hand, dealer),
        )
        for dealer in combinations([card for card in poker.DECK if card not in hand], 3)
    )
    counts = three_cards.count_one_spot(rules.game, rules.qualifying_score, facts, hand_index(read_cards(cards)), 0)
    columns = outcome_grid(rules.game, facts)[0]
    assert {outcome[1:]: count for outcome, count in zip(columns, counts, strict=True) if count} == walked


@pytest.mark.parametrize("exposed", [1, 2, 3])
def test_exposed_spots(exposed):
    for seed in range(10):
        deck = random.Random(seed).sample(poker.DECK, 52)
        hand, seen, rest = deck[:3], deck[3 : 3 + exposed], deck[3 + exposed :]
        walked = Counter(
            poker.showdown(poker.value(hand), poker.value([*seen, *hidden]), poker.QUEEN_HIGH)
            for hidden in combinations(rest, 3 - exposed)
        )
        assert Counter(tc.hand("standard", poker.text(hand), dealer=poker.text(seen)).showdown._asdict()) == walked


def four_card_spots():
    chosen = ["9s 9h Jd 6c 2s 9d", "As 2s 3s 4s 9h 5s", "Ah Ad Ac As Kd Kh", "7s 6h 4d 3c 2h 8c", "Kh 9h 6h 3h 2h Ah"]
    return [*map(poker.cards, chosen), *(random.Random(seed).sample(poker.DECK, 6) for seed in range(5))]


def test_four_card_spots_by_brute_force():
    oracle = walk.FourCardSpots()
    for *hand, up in four_card_spots():
        assert tc.hand("four-card", poker.text(hand), dealer=poker.text([up])).showdown == oracle.showdown(hand, up)


@pytest.mark.slow
def test_four_card_spots_with_a_qualifier():
    oracle, rules = walk.FourCardSpots(), tc.Rules.load("four-card", set={"qualifier": "A-5-3-2"})
    for *hand, up in four_card_spots():
        expected = oracle.showdown(hand, up, poker.cards("As 5h 3d 2c"))
        assert tc.hand(rules, poker.text(hand), dealer=poker.text([up])).showdown == expected


def test_four_card_with_no_card_up_sums_the_up_cards():
    hand = poker.cards("9s 9h Jd 6c 2s")
    ups = [
        tc.hand("four-card", poker.text(hand), dealer=poker.text([up])).showdown for up in poker.DECK if up not in hand
    ]
    blind = tc.hand(tc.Rules.load("four-card", set={"exposed": 0}), poker.text(hand)).showdown
    assert [6 * count for count in blind] == list(map(sum, zip(*ups, strict=True)))
