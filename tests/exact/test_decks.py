"""Every round and hand in data/decks.toml, by equality of fractions."""

import tomllib
from fractions import Fraction
from math import comb

import pytest

import threecard as tc
from tests.helpers import DATA, cli_json

DECKS = tomllib.loads((DATA / "decks.toml").read_text())


@pytest.mark.parametrize("row", DECKS["rounds"], ids=lambda row: row["options"])
def test_the_mean_of_a_round(row):
    odds = cli_json(f"odds {row['options']}")
    assert Fraction(odds["round"]["mean_cents"]) == Fraction(row["mean_cents"])


@pytest.mark.parametrize("row", DECKS["hands"], ids=lambda row: row["options"])
def test_the_mean_of_playing_a_hand(row):
    advice = cli_json(f"hand {row['options']}")
    assert Fraction(advice["actions"]["play"]["mean_cents"]) == Fraction(row["mean_cents"])


def test_eight_decks_and_the_largest_stakes_do_not_overflow():
    rules = tc.Rules.load("card-up", set={"decks": 8})
    small = tc.odds(rules, cents={"ante": 100})
    assert small.deals == comb(416, 3) * comb(413, 3) * 3
    assert sum(row.combinations for row in small.bets["ante"].outcomes) == small.deals
    # The gains of these stakes have no common factor, and their sums pass 2**63.
    forfeits = rules.change(
        set={"fold-forfeits": "pair-plus"}, pays={"pair-plus": "1-3-6-30-999983"}
    )
    large = tc.odds(forfeits, cents={"ante": 10**11 - 1, "pair-plus": 10**11})
    alike = tc.odds(forfeits, cents={"ante": 1, "pair-plus": 1})
    assert large.bets["ante"].play_rate == alike.bets["ante"].play_rate
    assert large.round.mean_cents / alike.round.mean_cents == pytest.approx(10**11, rel=1e-9)
