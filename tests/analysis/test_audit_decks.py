"""Logs of shoes, stripped decks, scored hands, a game with no dealer's hand, and partial reads."""

import io
import random

import pytest

import threecard as tc
from threecard.cards.deck import write_cards
from threecard.exact.decision import net_cents
from threecard.game.outcome import Deal
from threecard.game.settle import Stakes


def audit(rules, *lines):
    return tc.audit(rules, io.StringIO("\n".join(lines)))


def found(rules, *lines):
    return [(one.line, one.kind) for one in audit(rules, *lines).findings]


@pytest.mark.parametrize(
    "rules",
    [
        "21-plus-3",
        "rummy",
        "three-card-blackjack",
        "three-card-baccarat",
        "standard | decks=6",
        "standard | remove=T | six-card=none",
        "card-up | exposed=2 | read=faces",
    ],
)
def test_a_simulated_log_audits_clean_and_has_no_mistakes(rules, tmp_path):
    cents = dict.fromkeys(tc.Rules.load(rules).bets, 100)
    tc.simulate(rules, cents=cents, rounds=1500, seed=1, log=tmp_path / "log.csv")
    result = tc.audit("standard", tmp_path / "log.csv")
    assert (result.rounds, result.findings, result.seats[0].mistakes) == (1500, (), 0)
    assert sum(test.p_value is not None for test in result.tests) >= 2
    assert result.totals.expected_cents == -1500 * tc.odds(rules, cents=cents).round.mean_cents


def test_a_shoe_may_repeat_a_card_only_as_often_as_it_holds_it():
    header = "round,seat,player,dealer,action,ante,net"
    rows = [
        "1,1,7s 7s 2c,Jh 4c 3d,fold,5,-5",
        "2,1,7s 7s 2c,7s 4c 3d,fold,5,-5",
        "3,1,7s 9h 2c,7s 4c 3d,fold,5,-5",
        "3,2,9h 8d 2d,7s 4c 3d,fold,5,-5",
        "3,3,7s 5d 2h,7s 4c 3d,fold,5,-5",
    ]
    assert found("standard | decks=3", header, *rows) == []
    in_a_row, in_a_round = audit("standard | decks=2", header, *rows).findings
    assert (in_a_row.line, in_a_round.line) == (3, 6)
    assert "appears 3 times, but the shoe holds only 2" in in_a_row.reason
    assert "7s (the seven of spades) is dealt 3 times in this round" in in_a_round.reason


def test_a_removed_card_is_impossible():
    log = ["player,dealer,action,ante,net", "Ts 5h 2c,Jh 4c 3d,fold,5,-5"]
    (finding,) = audit("standard | remove=T", *log).findings
    assert finding.kind == "impossible"
    assert "not in the deck" in finding.reason


def test_a_mispayment_names_the_scores():
    log = ["player,dealer,action,ante,net", "Ks Kh 3c,9h 4c 2d,play,10,20"]
    (finding,) = audit("rummy", *log).findings
    assert finding.due_cents == 3000
    assert finding.reason.startswith("3 points against 15 points. ")
    assert "pair" not in finding.reason.lower()


def test_the_columns_of_scores_are_part_of_a_log():
    header = "player,dealer,action,ante,net,player_score,dealer_score"
    result = audit("rummy", header, "Ks Kh 3c,9h 4c 2d,play,10,30,3,15")
    assert result.findings == result.notes == ()


def test_a_game_with_no_dealers_hand_needs_no_column_for_it():
    log = ["player,21+3,Lucky Lucky,net", "7s 7s 7s,5,1,700", "Ks 9s 4s,5,,30", "Ks 9s,5,,-5"]
    assert found("21-plus-3", *log) == [(3, "mispayment"), (4, "impossible")]


def test_the_seats_of_a_blackjack_table_share_the_dealers_up_card():
    rows = [f"1,{seat},{rank}h Ac,9s,5,-5" for seat, rank in enumerate("234567", 1)]
    rows.append("1,7,9s 9s,9s,5,500")
    assert found("21-plus-3", "round,seat,player,dealer,21+3,net", *rows) == []


def test_a_shoe_with_its_aces_short_is_flagged():
    dice = random.Random(1)
    rules = tc.Rules.load("21-plus-3")
    shoe = [card for card in rules.deck.cards if card % 13 < 12]
    lines = ["player,top_3,net"]
    for _ in range(600):
        hand = tuple(dice.sample(shoe, 3))
        net = net_cents(rules, Stakes({"top-3": 100}), None, Deal.of(rules, hand, ()))
        lines.append(f"{write_cards(hand)},1,{net // 100}")
    assert audit(rules, *lines).findings[0].reason.startswith("The player's cards")


@pytest.mark.parametrize("peeks", [False, True])
def test_a_rummy_player_who_sees_a_card_is_flagged(peeks):
    dice = random.Random(2)
    rules = tc.Rules.load("rummy")
    lines = ["player,dealer,action,ante,net"]
    for _ in range(800):
        cards = tuple(dice.sample(rules.deck.cards, 7))
        hand, dealer = cards[:3], cards[3:6]
        sighted = dealer[0] if peeks else cards[6]
        is_high = 4 < sighted % 13 < 12
        action = "play" if rules.score.points(hand) <= 20 or is_high else "fold"
        net = net_cents(rules, Stakes({"ante": 100}), action, Deal.of(rules, hand, dealer))
        lines.append(f"{write_cards(hand)},{write_cards(dealer)},{action},1,{net // 100}")
    assert [one.kind for one in audit(rules, *lines).findings] == (["review"] if peeks else [])
