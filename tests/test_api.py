from dataclasses import FrozenInstanceError, fields

import pytest

import threecard as tc
from tests.helpers import DATA

RESULTS = {
    "standard": tc.Rules.load,
    "3.37%": tc.odds,
    "Straight flush": lambda: tc.odds().bets["pair-plus"],
    "SD of a round": lambda: tc.odds().round,
    "5,758": lambda: tc.hand("standard", "Q64"),
    "Won 1.": lambda: tc.settle("standard", player="Ks 9h 4c", dealer="Jh 7c 3d", action="play"),
    "1,000 rounds": lambda: tc.simulate(rounds=1000, seed=1),
    "going bust": lambda: tc.risk(rounds=10, bankroll_cents=500),
    "This or worse": lambda: tc.luck(rounds=10, net_cents=-500),
    "1-4-6-30-40": lambda: tc.design("standard", "pair-plus", edge="2..3"),
    "17 rows": lambda: tc.audit("standard", DATA / "rounds.csv"),
}


@pytest.mark.parametrize("words", RESULTS)
def test_results_are_frozen_and_print_well(words):
    result = RESULTS[words]()
    assert words in repr(result)
    assert words in result._repr_html_()
    with pytest.raises(FrozenInstanceError):
        setattr(result, fields(result)[0].name, None)


@pytest.mark.parametrize(
    "call",
    [
        lambda: tc.odds(cents={"ante": 2.5}),
        lambda: tc.odds(cents=1000),
        lambda: tc.odds(cents={}),
        lambda: tc.deal(cents=[{"ante": 100}]),
        lambda: tc.deal(cents=[100, 200]),
        lambda: tc.odds(cents=["ab"]),
        lambda: tc.hand("standard", "Q64", cents=[("ante", 100, 1)]),
        lambda: tc.odds(seen=7),
        lambda: tc.odds(None),
        lambda: tc.evaluate(5),
        lambda: tc.design("standard", "prime", edge="2..4", pin="prime=3"),
        lambda: tc.evaluate("As"),
        lambda: tc.Rules.load(pays="1-4-6-30-40"),
        lambda: tc.simulate(rounds=10, seed=-1),
        lambda: tc.risk(rounds=10, bankroll_cents=-1),
    ],
)
def test_bad_arguments_raise_our_error(call):
    with pytest.raises(tc.ThreecardError):
        call()


def test_a_printed_result_shows_a_given_paytable_as_read_and_warns():
    shown = repr(tc.odds(tc.Rules.load(pays={"pair-plus": "2-4-6-30-40"})))
    assert "Pair Plus, as read" in shown
    assert "favours the player" in shown
