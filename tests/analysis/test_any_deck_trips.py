"""`house`, `risk` and `luck` for shoes, stripped decks and scored games."""

import math

import pytest

import threecard as tc

TABLES = [
    ("21-plus-3", {"21-plus-3": 500, "lucky-lucky": 100}, False),
    ("standard | decks=6", {"ante": 500, "pair-plus": 100}, False),
    ("standard | remove=T", {"ante": 500}, False),
    ("rummy", {"ante": 500, "rummy-bonus": 100}, True),
    ("three-card-baccarat", {"my-hand": 2000, "tie": 100}, True),
    pytest.param("three-card-blackjack", {"ante": 500}, True, marks=pytest.mark.slow),
]
each_table = pytest.mark.parametrize(("rules", "cents", "is_counted"), TABLES)


@each_table
def test_a_whole_table_deals_what_is_counted(rules, cents, is_counted):
    house = tc.house(rules, seats=4, cents=cents, rounds=5, deals=40_000)
    dealt = house.dealt
    assert house.exact.mean_cents == -4 * tc.odds(rules, cents=cents).round.mean_cents
    assert abs(dealt.mean_cents - house.exact.mean_cents) < 4 * dealt.standard_error_cents
    assert 0 < dealt.sd_error_cents < dealt.sd_cents / 20
    if is_counted:
        assert abs(dealt.sd_cents - math.sqrt(house.exact.variance)) < 5 * dealt.sd_error_cents
    else:
        assert house.exact.variance is None
    assert "Estimate ± its standard error" in repr(house)


@each_table
def test_one_round_of_a_trip_is_the_round_of_the_odds(rules, cents, is_counted):
    together = tc.odds(rules, cents=cents).round
    risk = tc.risk(rules, cents=cents, bankroll_cents=10_000, rounds=1)
    luck = tc.luck(rules, cents=cents, rounds=1, net_cents=1)
    assert (risk.ahead, luck.at_least) == pytest.approx([together.hit_rate] * 2, abs=1e-10)
    assert risk.mean_final_cents == pytest.approx(10_000 + together.mean_cents, abs=1e-4)


def test_a_shoe_can_deal_one_prize_to_every_seat():
    asked = {"seats": 7, "cents": {"mini-royal": 100}, "rounds": 1, "deals": 1000}
    assert tc.house("standard | decks=6", **asked).exposure_cents == 7 * 500_000
    assert tc.house("standard", **asked).exposure_cents == 4 * 500_000 - 3 * 100


def test_more_seats_than_the_deck_can_deal_are_refused():
    with pytest.raises(tc.ThreecardError, match="1 to 5"):
        tc.house("standard | remove=2 3 4 5 6 7 8 9", seats=7)
