import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import threecard as tc
from tests.helpers import cli, cli_json
from threecard.cards.deck import DECK, card_texts
from threecard.exact.policies import policy_for
from threecard.game.model import ACTION_OF
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL

ANTE = {"ante": 100}
READ = "standard | exposed=1 | read=A; J Q K"


def edge(rules, strategy="optimal"):
    return tc.odds(rules, cents=ANTE, strategy=strategy).bets["ante"].house_edge


@pytest.mark.parametrize("name", ["brag", pytest.param("ultimate", marks=pytest.mark.slow)])
def test_best_play_fed_back_as_a_function(name):
    rules = tc.Rules.load(name)
    policy = policy_for(rules, Stakes(ANTE), OPTIMAL)
    number = {text: card for card, text in enumerate(card_texts(DECK))}

    @cache
    def row(cards):
        views = np.array(DECK, np.uint8)[: 52 if rules.exposed else 1, None][:, : rules.exposed]
        return policy.choose(
            np.tile(np.array([number[card] for card in cards.split()], np.uint8), (len(views), 1)),
            views,
        )

    def best(hand, up):
        return ACTION_OF[int(row(hand.cards)[number[up[0]] if up else 0])]

    assert edge(rules, best) == edge(rules)


@pytest.mark.slow
def test_a_function_and_conditions_that_look_at_suits_agree():
    def hearts(hand, up):
        return "play" if "h" in hand.cards else "fold"

    written = "play if player.count('hearts') > 0"
    odds = tc.odds(cents=ANTE, strategy=hearts)
    assert odds.round == tc.odds(cents=ANTE, strategy=written).round
    assert odds.bets["ante"].play_rate == 1 - Fraction(39 * 38 * 37, 52 * 51 * 50)
    assert (odds.leaks[0].action, odds.leaks[0].best_action) == ("fold", "play")
    trip = {"cents": ANTE, "rounds": 20, "bankroll_cents": 1000}
    assert (
        tc.risk(strategy=hearts, **trip).bust
        == tc.risk(strategy=written, **trip).bust
        > tc.risk(**trip).bust
    )
    run = tc.simulate(cents=ANTE, rounds=10_000, seed=1, strategy=hearts, compare=[written])
    assert run.comparisons[written].mean_cents == 0
    assert (
        tc.compare(["standard", "home"], cents=ANTE, strategy=hearts).tables[0].mean_cents
        == odds.round.mean_cents
    )


@pytest.mark.parametrize(
    ("rules", "strategy", "cause"),
    [
        ("standard", "fold if player < 'Q-6-4'", "never plays"),
        ("standard", "play if won", "cannot see|won"),
        ("standard", "play if dealer >= 'pair'", "cannot see|dealer"),
        ("ultimate", "play-3x if player >= 'Q-6-4'", r"[2-9TJQKA][shdc] [2-9TJQKA][shdc]"),
        (READ, "play if up.count('K') == 0", r"[2-9TJQKA][shdc] [2-9TJQKA][shdc]"),
        ("standard", lambda hand, up: "play-2x", r"[2-9TJQKA][shdc] [2-9TJQKA][shdc]"),
        ("standard", lambda hand, up: None, r"[2-9TJQKA][shdc] [2-9TJQKA][shdc]"),
        ("crazy-4", lambda hand, up: "play", "function"),
    ],
)
def test_an_impossible_strategy_is_refused(rules, strategy, cause):
    with pytest.raises(tc.ThreecardError, match=cause):
        edge(rules, strategy)


@pytest.mark.slow
def test_a_function_is_asked_again_when_what_it_reads_may_have_changed():
    def at_least(hand, up):
        return "play" if hand >= weakest else "fold"

    for cards, name in (("Qs 6h 4d", "Q-6-4"), ("As Ah 2d", "A-A-2")):
        weakest = tc.evaluate(cards)
        assert edge("standard", at_least) == edge("standard", name)


def test_groups_may_be_written_in_symbols():
    assert edge("card-up | read=♠; ♥") == edge("card-up | read=spades; hearts") != edge("card-up")
    by_name, by_card = (
        tc.hand("card-up | read=A♠; A♥", "Ks 9s 2d", dealer=seen) for seen in ("A♥", "Ah")
    )
    assert by_name.actions == by_card.actions
    with pytest.raises(tc.ThreecardError):
        tc.hand("standard", "Q 6 4", dealer=None)


def test_a_read_tells_only_the_group():
    jack, king, ace = (
        tc.hand(READ, "Qs 7h 2d", dealer=card).actions for card in ("Jc", "Kh", "Ac")
    )
    assert jack == king != ace
    dealt = tc.deal(READ, seed=1)
    assert dealt.act("fold").dealer[0] not in f"{dealt!r} {dealt.to_dict()} {dealt.dealer}"


def test_a_short_comparison_has_the_exact_band_and_a_verdict():
    line = "simulate --rounds 1k --seed 4 --compare Q-6-3"
    (other,) = cli_json(line)["comparisons"].values()
    assert other["standard_error_cents"] > 0
    assert re.search("cannot tell|too short", " ".join(cli(line).out.split()))
