import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import threecard as tc
from tests.helpers import DATA, EVERY_BET, cli_json
from threecard.cards.deck import DECK, card_of, rank_of, suit_of, write_cards

ROWS = list(csv.DictReader((DATA / "rounds.csv").read_text().splitlines()))


def nets(rules, player, dealer, action=None, **cents):
    return {
        line.bet: line.net_cents
        for line in tc.settle(rules, player=player, dealer=dealer, action=action, cents=cents).lines
    }


@pytest.mark.parametrize("row", ROWS, ids=[row["what_it_checks"] for row in ROWS])
def test_known_rounds(row):
    bets = [
        f"--bet={bet}={row[bet]}" for bet in ("ante", "pair_plus", "six_card", "prime") if row[bet]
    ]
    result = cli_json(
        "settle",
        "--player",
        row["player"],
        "--dealer",
        row["dealer"],
        "--action",
        row["action"],
        *bets,
    )
    assert (
        result["net_cents"]
        == int(row["net"]) * 100
        == sum(line["net_cents"] for line in result["lines"])
    )


def test_reasons_name_the_hands():
    lines = tc.settle(
        "standard",
        player="2h 3h 4h",
        dealer="5h Jc 9h",
        action="Raise",
        cents={"ante": 100, "six-card": 100},
    ).lines
    assert lines[0].reason == "Dealer has jack high and does not qualify: Ante wins, Play pushes"
    assert lines[-1].reason == "Flush pays 15 to 1 (9h 5h 4h 3h 2h)"


def test_a_payout_rounds_down_here_and_in_the_odds():
    rules = tc.Rules.load(pays={"pair-plus": "pair 3 to 2"})
    assert nets(rules, "8s 8d 2c", "Ah 7c 3d", pair_plus=5) == {"pair-plus": 7}
    odd = tc.odds(rules, cents={"pair-plus": 5}).bets["pair-plus"]
    even = tc.odds(rules, cents={"pair-plus": 6}).bets["pair-plus"]
    assert odd.house_edge > even.house_edge


@pytest.mark.parametrize(
    ("player", "net"),
    [("As Ks Qs", 541_900), ("Ah Kh Qh", 49_900), ("9h 9d 9c", 8900), ("2h 3d 4c", -100)],
)
def test_the_progressive_pays_for_one(player, net):
    assert nets("standard", player, "7c 5d 2s", progressive=100) == {"progressive": net}


def test_a_hand_with_no_line_takes_the_one_it_is_a_case_of():
    assert nets("standard", "As Ks Qs", "Js Ts 9s", pair_plus=1, six_card=1) == {
        "pair-plus": 40,
        "six-card": 1000,
    }
    rules = tc.Rules.load(
        pays={"pair-plus": "1-3-6-30-40-200", "six-card": "5-10-15-25-50-200-1000-9999"}
    )
    assert nets(rules, "As Ks Qs", "Js Ts 9s", pair_plus=1, six_card=1) == {
        "pair-plus": 200,
        "six-card": 9999,
    }
    assert nets(rules, "As Ks Qs", "Js Ts 8s", six_card=1) == {"six-card": 1000}


@pytest.mark.parametrize(("ties", "net"), [("push", 0), ("player", 10), ("dealer", -10)])
def test_ties(ties, net):
    assert nets(tc.Rules.load(set={"ties": ties}), "As 9h 4c", "Ah 9c 4d", "play", ante=10) == {
        "ante": net,
        "play": net,
    }


def test_a_fold_can_forfeit_a_side_bet():
    rules = tc.Rules.load(set={"fold-forfeits": "pair-plus"})
    assert nets(rules, "8h 8d 2h", "Ah 7c 3d", "fold", ante=1, pair_plus=5, prime=5) == {
        "ante": -1,
        "pair-plus": -5,
        "prime": 15,
    }


def test_four_card_rounds():
    dealer = "Ac Ad Kh 9s 4d 2c"
    tie = nets("four-card", "As Ah Kd 9c 8h", dealer, "play-3x", ante=10, aces_up=10)
    # A fifth card never counts, and ties go to the player.
    assert tie == {"ante": 10, "play": 30, "aces-up": 10}
    assert nets("four-card", "7s 7h 7d 3c 2h", dealer, "fold", ante=10, aces_up=10) == {
        "ante": -10,
        "aces-up": 80,
    }
    assert nets("four-card", "7s 7h 7d 3c 2h", dealer, "2x", ante=10) == {
        "ante": 10,
        "play": 20,
        "ante-bonus": 20,
    }
    assert nets("four-card", "Ks Kd Qd 3c 2h", dealer, aces_up=10) == {"aces-up": -10}


@settings(max_examples=30)
@given(st.permutations(DECK), st.sampled_from(["play", "fold"]), st.permutations(range(4)))
def test_lines_add_up_and_suits_do_not_matter(deck, action, suits):
    def settled(cards):
        return tc.settle(
            "standard",
            player=write_cards(cards[:3]),
            dealer=write_cards(cards[3:6]),
            action=action,
            cents=EVERY_BET,
        )

    def suitless(result):
        return [line[:3] for line in result.lines if line.bet not in ("prime", "progressive")]

    result = settled(deck)
    assert result.net_cents == sum(line.net_cents for line in result.lines)
    assert all(line.net_cents >= -line.stake_cents for line in result.lines)
    assert suitless(
        settled([card_of(rank_of(card), suits[suit_of(card)]) for card in deck])
    ) == suitless(result)
