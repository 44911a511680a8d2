import re
from fractions import Fraction

import numpy as np
import pytest

import threecard as tc
from tests.helpers import EVERY_BET, cli, cli_json
from threecard.cards.deck import write_cards
from threecard.exact.border import close_decision, hand_values
from threecard.exact.policies import chosen_raise, policy_for
from threecard.exact.pricing import round_mean
from threecard.game.model import ACTION_OF
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL
from threecard.present.views.hand import border_view
from threecard.text.notation.cards import read_cards
from threecard.text.seat.choices import check_stakes

ANTE = Stakes({"ante": 100})


def words(**changes):
    return tc.odds(tc.Rules.load(set=changes), cents=ANTE).strategy_words


def test_the_standard_threshold_falls_out():
    assert words() == "Play Q-6-4 or better and fold the rest."


def test_ties_to_the_player_make_three_suited_q63_a_play():
    rules = tc.Rules.load(set={"ties": "player"})
    assert [tc.hand(rules, cards).best_action for cards in ("Qs 6h 3d", "Qs 6s 3d")] == [
        "play",
        "fold",
    ]
    assert words(ties="player") == (
        "Play Q-6-4 or better. "
        "With other hands, the exact cards decide. The worst that is ever played is Q-6-3."
    )


def test_one_card_up():
    assert words(exposed=1) == "Against 2 to J, always play. " + " ".join(
        f"Against {rank}, play {rank}-9-2 or better and fold the rest." for rank in "QKA"
    )


def test_stakes_change_the_strategy_when_a_fold_forfeits_them():
    rules = tc.Rules.load(set={"fold-forfeits": "prime"})
    cents = {"ante": 100, "prime": 100}
    assert tc.hand(rules, "7h 4d 2h", cents=cents).best_action == "play"
    assert tc.hand(rules, "7h 4d 2h", cents={"ante": 10_000, "prime": 100}).best_action == "fold"
    odds = tc.odds(rules, cents=cents)
    alone = sum(bet.house_edge * 100 for bet in odds.bets.values())
    assert "ever played is 5-3-2" in odds.strategy_words
    assert odds.round.forfeit_cost_cents == -odds.round.mean_cents - alone > 0
    assert (
        "more than its bets priced alone"
        in cli("odds --set fold-forfeits=prime --bet ante=1 --bet prime=1").out
    )


def test_equal_actions_take_the_smaller_stake():
    # A straight that must lose nets -2 and a bonus of 1, as a fold does.
    options = "--set exposed=3 --bet ante=1"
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
        {"decks": 6, "remove": "T"},
        {"exposed": 1, "fold-forfeits": "prime"},
        pytest.param({"fold-forfeits": "six-card,prime"}, marks=pytest.mark.slow),
        {"exposed": 2, "read": "Q K A; 2"},
        pytest.param(
            {"exposed": 1, "read": "hearts; As", "fold-forfeits": "six-card", "max-win": 70},
            marks=pytest.mark.slow,
        ),
        pytest.param({"exposed": 2, "qualifier": "none", "raises": "1,3"}, marks=pytest.mark.slow),
        pytest.param({"exposed": 3, "fold-forfeits": "pair-plus,prime"}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_the_policy_agrees_with_counting_one_spot_at_a_time(changes):
    rules = tc.Rules.load(set=changes)
    random = np.random.default_rng(1)
    bets = rules.bets if "max-win" in changes else ("prime", *rules.fold_forfeits)
    stakes = check_stakes(rules, {bet: EVERY_BET[bet] for bet in bets} | {"ante": 4000})
    policy = policy_for(rules, stakes, OPTIMAL)
    for _ in range(15):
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


@pytest.mark.slow
def test_four_card_shows_the_simple_strategy_beside_the_best():
    out = " ".join(cli("odds --rules four-card").out.split())
    assert (
        "house edge of 3.40%. Play 3x with a pair of tens or better, "
        "play 1x with a pair of threes or better"
    ) in out


BACCARAT = "standard | score=baccarat | ranking=score | qualifier=5 | ante-bonus=none"


@pytest.mark.parametrize(
    "rules",
    [
        "rummy",
        "three-card-blackjack",
        BACCARAT,
        "standard | decks=6",
        "standard | wins=low | qualifier=none",
        "standard | exposed=2 | read=Q K A",
        "standard | raises=1,3 | raise-more-when=player.count('7') > 0",
        "standard | exposed=3",
    ],
)
def test_the_charts_text_reads_back_with_the_charts_edge(rules):
    odds = tc.odds(rules, cents=ANTE)
    again = tc.odds(rules, cents=ANTE, strategy=odds.strategy_chart_text)
    assert again.bets["ante"].house_edge == odds.strategy_chart_house_edge
    assert odds.strategy_chart_house_edge >= odds.bets["ante"].house_edge


@pytest.mark.parametrize(
    ("rules", "thresholds"),
    [("rummy", range(12, 31)), (BACCARAT, range(10))],
    ids=["rummy", "baccarat"],
)
def test_no_threshold_of_points_beats_the_chart(rules, thresholds):
    edges = [
        tc.odds(rules, cents=ANTE, strategy=str(points)).bets["ante"].house_edge
        for points in thresholds
    ]
    assert min(edges) == tc.odds(rules, cents=ANTE).strategy_chart_house_edge


@pytest.mark.parametrize("text", ["20", "raise with 20 or less", "Best play: play 20 or less."])
def test_a_scored_strategy_is_said_and_read_in_points(text):
    odds = tc.odds("rummy", cents=ANTE, strategy=text)
    assert odds.strategy_words == "Raise with 20 or less and fold the rest."
    assert odds.round.mean_cents == Fraction(-193625, 59878)


@pytest.mark.parametrize("line", ["odds --detail --strategy 15", "hand 5h6hKd", "hand KsKd9c"])
def test_a_rummy_player_never_sees_a_poker_hand(line):
    out = cli(f"{line} --rules rummy").out
    assert "points" in out
    assert not re.search("(?i)pair|flush|straight|of a kind|high|poker", out)


def test_the_leaks_add_up_to_what_a_strategy_gives_away():
    best = tc.odds("rummy", cents=ANTE)
    timid = tc.odds("rummy", cents=ANTE, strategy="17")
    assert [leak.hand for leak in timid.leaks] == ["18 points", "19 points", "20 points"]
    lost = best.round.mean_cents - timid.round.mean_cents
    assert sum(leak.cost_cents for leak in timid.leaks) == pytest.approx(float(lost))


@pytest.mark.parametrize(("name", "crossing"), [("standard", "Q-6-4"), ("rummy", "20")])
def test_the_value_of_every_hand_adds_up_to_the_edge(name, crossing):
    rules = tc.Rules.load(name)
    values = hand_values(rules, ANTE)
    assert rules.ranking.label(values.scores[values.crossing]) == crossing
    mean = np.maximum(values.playing, values.folding) @ values.chances
    assert mean == pytest.approx(float(round_mean(rules, ANTE)))


def test_the_picture_marks_the_crossing_and_this_hand():
    words, chart, table = border_view(tc.Rules.load(), ANTE, hand=read_cards("Ks 9h 2d"))
    marks = [mark["text"] for mark in chart.figure["layout"]["annotations"]]
    assert marks == ["Crossing: Q-6-4", "This hand: K-9-2"]
    assert len(chart.numbers.rows) == 741
    assert [(row[0], row[-1]) for row in table.rows[2:4]] == [("Q-6-3", "Fold"), ("Q-6-4", "Play")]
    assert words.text.startswith("Why Q-6-4?")
