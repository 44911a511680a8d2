"""What the commands about one seat print, and in what order."""

import re
from fractions import Fraction

import pytest

import threecard as tc
from tests.helpers import cli, cli_json
from threecard.game.settle import Stakes
from threecard.present.render.terminal import as_text
from threecard.present.views.compare import known_tables_view
from threecard.present.views.strategy import strategy_card_view

ANTE = Stakes({"ante": 100})


def said(line):
    ran = cli(line)
    assert ran.status == 0, ran.err
    return " ".join(ran.out.split())


@pytest.mark.parametrize(
    "line",
    [
        "odds",
        "odds --rules ultimate",
        "odds --rules rummy",
        "odds --rules three-card-blackjack",
        "odds --rules 21-plus-3",
        "compare standard original ultimate",
        "design pair-plus --edge 2..4",
        "hand Q-6-4",
    ],
)
def test_an_answer_fits_forty_lines(line):
    assert 5 < len(cli(line).out.splitlines()) <= 40


def test_the_combinations_need_detail_and_the_json_does_not():
    assert "Combinations" not in said("odds")
    assert "Combinations" in said("odds --detail")
    assert cli_json("odds") == cli_json("odds --detail")


def test_a_clean_paytable_follows_the_answer_and_only_where_it_helps():
    pays = "--pays pair-plus=1-4-6-30-40"
    out = said(f"odds {pays}")
    assert out.startswith("With 1 on the Ante")
    assert "Pair Plus, as read" in out
    assert "as read" not in said(f"hand Q-6-4 {pays}")
    assert "as read" in said(f"hand Q-6-4 {pays} --detail")


def test_a_threshold_is_said_once():
    assert said("odds --bet ante=1 --strategy Q-10-4").count("Q-T-4 or better") == 1


def test_the_sum_behind_q64():
    assert (
        "(5,758 + 2 x 305 - 2 x 12,335) / 18,424 = -18,302 / 18,424 = -0.9934, "
        "against -1 for a fold"
    ) in said("hand Q-6-4")


@pytest.mark.parametrize(
    "options",
    [
        "9s9d4c --rules ultimate --dealer Kh --bet ante=10 --bet prime=5 --pays prime=3-4"
        " --set fold-forfeits=prime",
        "As2s3s --rules rummy --bet ante=2.50",
        "KsQh7d --rules three-card-baccarat --bet my-hand=1 --bet tie=1",
        "7h7h9h --set decks=6 --set fee=0.25",
        "Js9h2d --set exposed=1 --dealer Kh",
    ],
)
def test_the_sum_comes_to_the_value_in_any_game(options):
    terms, total = re.search(r"is \((.+?)\) / ([\d,]+) =", said(f"hand {options}")).groups()
    summed = 0
    for term in terms.replace(",", "").replace(" - ", " + -").split(" + "):
        pay, _, count = term.rpartition(" x ")
        summed += Fraction(pay or 1) * int(count)
    advice = cli_json(f"hand {options}")
    means = [value["mean_cents"] for action, value in advice["actions"].items() if action != "fold"]
    best = max(map(Fraction, means or [advice["mean_cents"]]))
    assert 100 * summed / int(total.replace(",", "")) == best


def test_the_sum_leaves_out_a_bet_that_no_decision_can_change():
    out = said("hand Q-6-4 --bet ante=1 --bet pair-plus=5")
    assert "pays, with 1 on the Ante Outcome" in out
    assert "= -0.9934, against -1 for a fold" in out


def test_a_game_with_no_dealer_pays_a_hand_at_once():
    out = said("hand 7h7h7h --rules 21-plus-3 --bet 21-plus-3=1 --bet lucky-lucky=1")
    assert "+300.00" in out
    assert "ealer" not in out
    assert cli_json("settle --rules 21-plus-3 --player 7h7h7h")["net_cents"] == 10_000
    assert tc.deal("21-plus-3", seed=1).dealer == ()


def test_seen_cards_leave_the_deck_one_copy_at_a_time():
    seen = "7h 7h 7h 6s 8d Kc Kc 2c"
    odds = tc.odds("21-plus-3", cents={"lucky-lucky": 100}, seen=seen)
    assert odds.round.mean_cents == Fraction(-5300375, 1159076)
    assert "7h 7h 7h 6s out of the deck" in " ".join(repr(odds).split())
    advice = cli_json("hand 'Js 9h 2d' --seen 'Qd Qc Kh Ks Ad Ac'")
    assert advice["actions"]["play"]["mean_cents"] == "-888400/12341"


def test_ranks_alone_take_suits_that_are_left():
    assert tc.hand("standard", "Q-6-4", seen="Qs Qh Qd").cards.startswith("Qc")


def test_two_cards_may_be_given_as_the_groups_read():
    rules = "standard | exposed=2 | read=Q K A"
    by_group = tc.hand(rules, "Ks 9h 2d", dealer="other; Q K A")
    assert by_group.actions == tc.hand(rules, "Ks 9h 2d", dealer="Ah 5c").actions
    assert by_group.dealer == "Q K A; other"


def test_a_flashed_card_gets_the_game_protection_sentence():
    words = "the Ante is 3.37%. A dealer who flashes one card moves it to -3.48%"
    assert words in said("odds --set exposed=1 --bet ante=1")
    assert "Game protection" not in said("odds --rules card-up --bet ante=1")


@pytest.mark.parametrize(("share", "fed_cents"), [("0.9%", 0), ("1.9%", 1), ("20%", 20)])
def test_the_long_run_uses_the_cents_that_are_really_fed(share, fed_cents):
    rules = f"standard | meter-reset=1000 | meter=3000 | meter-share={share}"
    bet = tc.odds(rules, cents={"progressive": 100}).bets["progressive"]
    average = bet.long_run.meters["progressive"].average_cents
    assert average == 100_000 + 22_100 * fed_cents
    at_its_average = tc.Rules.load(rules).change(set={"meter": int(average) // 100})
    assert bet.long_run.house_edge == tc.odds(at_its_average).bets["progressive"].house_edge
    assert "with the meter at 3,000" in " ".join(repr(bet).split())


def test_a_scored_bet_is_designed():
    (table,) = tc.design("rummy", "rummy-bonus", edge="2..3", limit=1).paytables
    odds = tc.odds(tc.Rules.load("rummy", pays={"rummy-bonus": table.pays}))
    assert 2 <= 100 * odds.bets["rummy-bonus"].house_edge == 100 * table.house_edge <= 3


def test_hands_are_evaluated_as_their_game_scores_them():
    assert tc.evaluate("5h 6h Kd", rules="rummy").description == "10 points"
    assert tc.evaluate("Ks Ks 5s", rules="standard | decks=2").category == "flush"


def test_an_outcome_is_named_for_the_line_that_sets_it_apart():
    names = [outcome.name for outcome in tc.odds("rummy").bets["ante"].outcomes]
    assert names[1:4] == [
        "Play, win (you win with 0)",
        "Play, win (you win with 1 to 5)",
        "Play, win",
    ]


def test_a_strategy_card_speaks_of_its_own_game():
    card = " ".join(as_text(strategy_card_view(tc.Rules.load("rummy"), ANTE)).split())
    assert card.startswith("Three Card Rummy Raise with 20 or less and fold the rest.")
    assert "ou win with 0" in card
    assert "not best play" not in card


def test_a_strategy_card_explains_an_edge_below_zero():
    wild = tc.Rules.load("teen-patti | wild=A K 7 4")
    card = as_text(strategy_card_view(wild, Stakes({"my-hand": 100})))
    assert "Warning: Pair Plus favours the player, by 1,264.58%" in card


def test_the_known_tables_are_those_of_the_game():
    assert [row[0] for row in known_tables_view(tc.Rules.load("rummy")).rows] == ["Rummy Bonus"]
    rows = known_tables_view(tc.Rules.load("21-plus-3")).rows
    assert ("21+3", "9-9-9-9-9", "3.24%") in [row[:3] for row in rows]
