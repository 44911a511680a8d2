from fractions import Fraction

import numpy as np
import pytest

import threecard as tc
from tests.helpers import EVERY_BET, cli, cli_json
from threecard.cards.deck import write_cards
from threecard.exact.border import close_decision
from threecard.exact.policies import chosen_raise, policy_for
from threecard.exact.pricing import round_mean
from threecard.game.model import ACTION_OF
from threecard.game.settle import Stakes
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import OPTIMAL

ANTE = Stakes({"ante": 100})


def words(cents=None, **changes):
    return tc.odds(tc.Rules.load(set=changes), cents=cents).strategy_words


def test_the_standard_threshold_falls_out():
    assert words() == "Play Q-6-4 or better and fold the rest."


def test_ties_to_the_player_make_three_suited_q63_a_play():
    rules = tc.Rules.load(set={"ties": "player"})
    assert [tc.hand(rules, cards).best_action for cards in ("Qs 6h 3d", "Qs 6s 3d")] == [
        "play",
        "fold",
    ]
    assert (
        "From Q-6-3 up, a weaker hand is played only when each card is of a different suit"
        in words(ties="player")
    )


def test_one_card_up():
    assert words(exposed=1) == "Against 2 to J, always play. " + " ".join(
        f"Against {rank}, play {rank}-9-2 or better and fold the rest." for rank in "QKA"
    )


def test_stakes_change_the_strategy_when_a_fold_forfeits_them():
    rules, cents = tc.Rules.load(set={"fold-forfeits": "prime"}), {"ante": 100, "prime": 100}
    assert tc.hand(rules, "7h 4d 2h", cents=cents).best_action == "play"
    assert tc.hand(rules, "7h 4d 2h", cents={"ante": 10_000, "prime": 100}).best_action == "fold"
    odds = tc.odds(rules, cents=cents)
    alone = sum(bet.house_edge * 100 for bet in odds.bets.values())
    assert "all one colour" in odds.strategy_words
    assert odds.round.forfeit_cost_cents == -odds.round.mean_cents - alone > 0
    assert (
        "more than its bets priced alone"
        in cli("odds --set fold-forfeits=prime --bet ante=1 --bet prime=1").out
    )


def test_equal_actions_take_the_smaller_stake():
    options = "--set exposed=3 --bet ante=1"  # a straight that must lose nets -2 and a bonus of 1, as a fold does
    advice = cli_json(f"hand '4s 5d 6c' --dealer '9s 9d 9c' {options}")
    assert advice["actions"]["play"] == advice["actions"]["fold"]
    assert advice["best_action"] == "fold"


def test_huge_stakes_and_pays_do_not_overflow():
    rules = tc.Rules.load(
        pays={"pair-plus": "pair 999999999", "ante-bonus": "1-4-999999937"},
        set={"fold-forfeits": "pair-plus"},
    )
    odds = tc.odds(rules, cents={"ante": 10**11 - 1, "pair-plus": 10**11})
    assert odds.strategy_words == words()
    assert odds.round.mean_cents == -sum(
        bet.house_edge * bet.stake_cents for bet in odds.bets.values()
    )


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"fold-forfeits": "six-card,prime"},
        {"exposed": 1, "fold-forfeits": "prime"},
        pytest.param(
            {"exposed": 1, "read": "hearts; As", "fold-forfeits": "six-card", "max-win": 70},
            marks=pytest.mark.slow,
        ),
        {"exposed": 2, "qualifier": "none", "raises": "1,3"},
        pytest.param({"exposed": 3, "fold-forfeits": "pair-plus,prime"}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_the_policy_agrees_with_counting_one_spot_at_a_time(changes):
    rules, random = tc.Rules.load(set=changes), np.random.default_rng(1)
    stakes = check_stakes(rules, EVERY_BET | {"ante": 4000})
    policy = policy_for(rules, stakes, OPTIMAL)
    for _ in range(60):
        cards, seen = close_decision(rules, stakes, OPTIMAL, random)
        advice = tc.hand(rules, write_cards(cards), dealer=write_cards(seen), cents=stakes)
        assert ACTION_OF[chosen_raise(policy, cards, seen)] == advice.best_action
    together = tc.odds(rules, cents=stakes).round
    assert together.mean_cents == round_mean(rules, stakes)
    assert sum(chance.probability for chance in together.distribution) == Fraction(1)


def test_side_bets_without_an_ante_are_counted_jointly():
    odds = tc.odds(cents={"pair-plus": 100, "six-card": 100})
    assert odds.round.mean_cents == -sum(bet.house_edge * 100 for bet in odds.bets.values())
    assert odds.round.variance > sum(bet.variance * 100**2 for bet in odds.bets.values())


def test_four_card_shows_the_simple_strategy_beside_the_best():
    out = " ".join(cli("odds --rules four-card").out.split())
    assert (
        "house edge of 3.40%. Play 3x with a pair of tens or better, play 1x with a pair of threes or better"
        in out
    )
