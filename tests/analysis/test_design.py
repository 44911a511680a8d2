import itertools
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise

import pytest

import threecard as tc
from tests.helpers import FIGURES, cli, cli_json


def numbers(pays):
    return [Fraction(number) for number in pays.split("-")]


def test_the_closest_tables_match_a_brute_force_search():
    counts = [
        FIGURES["hands"]["three-card"][name]
        for name in ("pair", "flush", "straight", "three-of-a-kind", "straight-flush")
    ]
    distances = sorted(
        sum(abs(a - b) for a, b in zip(pays, (1, 3, 6, 30, 40), strict=True))
        for low in combinations_with_replacement(range(1, 16), 3)
        for pays in (
            (*low, trips, top) for trips in range(20, 41) for top in range(max(trips, 30), 51)
        )
        if 0.03
        <= (16_440 - sum(n * pay for n, pay in zip(counts, pays, strict=True))) / 22_100
        <= 0.035
    )
    found = tc.design("standard", "pair-plus", edge=(3, 3.5), limit=60).paytables
    assert distances[59] <= 10  # so the box searched here holds them all
    assert [table.units_changed for table in found] == distances[:60]
    assert len({table.pays for table in found}) == 60


@pytest.mark.parametrize(
    ("rules", "bet", "edge"),
    [
        *(
            ("standard", "pair-plus", "2..4"),
            ("standard", "six-card", "5..5.01"),
            ("standard", "prime", "1..10"),
        ),
        *(
            ("standard", "mini-royal", "-1..1"),
            ("standard", "progressive", "10..12"),
            ("four-card", "aces-up", "1..2"),
        ),
    ],
)
def test_each_table_reads_back_with_its_edge(rules, bet, edge):
    tables = cli_json(f"design {bet} --rules {rules} --edge={edge}")["paytables"]
    low, high = (Fraction(end) / 100 for end in edge.split(".."))
    assert tables
    for table in tables:
        priced = tc.odds(tc.Rules.load(rules, pays={bet: table["pays"]}), cents={bet: 100}).bets[
            bet
        ]
        assert low <= Fraction(table["house_edge"]) == priced.house_edge <= high
        assert Fraction(table["hit_rate"]) == priced.hit_rate
        assert all(a <= b and b.denominator == 1 for a, b in pairwise(numbers(table["pays"])))


def test_lines_can_be_pinned_or_bounded():
    found = tc.design(
        "standard",
        "pair-plus",
        edge="2..4",
        pin={"flush": 3, "Trips": (33, 35), "straight flush": "..45"},
    )
    assert found.paytables
    assert all(
        flush == 3 and 33 <= trips <= 35 and top <= 45
        for _, flush, _, trips, top in (numbers(t.pays) for t in found.paytables)
    )


def test_one_more_unit_is_worth_the_lines_chance():
    found = tc.design("standard", "pair-plus", edge="7..8")
    assert found.paytables[0].pays == "1-3-6-30-40"
    assert found.unit_worth["flush"] == Fraction(402 - 128, 5525)


def test_an_impossible_range_finds_nothing():
    found = tc.design("standard", "pair-plus", edge="60..70")
    assert (found.paytables, found.complete) == ((), True)
    assert "No whole-number" in repr(found)


@pytest.mark.parametrize("rules", ["standard", "standard | exposed=1 | ties=dealer"])
def test_the_ante_bonus_against_pricing_every_table(rules):
    found = tc.design(rules, "ante-bonus", edge="-9..3", pin={"straight flush": "..4"}, limit=200)
    every = (
        "-".join(map(str, pays)) for pays in itertools.combinations_with_replacement(range(1, 5), 3)
    )
    edges = {
        pays: tc.odds(tc.Rules.load(rules, pays={"ante-bonus": pays}), cents={"ante": 100})
        .bets["ante"]
        .house_edge
        for pays in every
    }
    assert (
        {one.pays: one.house_edge for one in found.paytables}
        == {pays: edge for pays, edge in edges.items() if -9 <= 100 * edge <= 3}
        != {}
    )
    assert found.complete


def test_it_is_priced_at_the_stake_given_and_a_capped_line_may_stay():
    found = cli_json(
        "design pair-plus --edge 5..9 --set max-win=3500 --bet pair-plus=100 --limit 30"
    )
    assert any(table["pays"].endswith("-40") for table in found["paytables"])
    for table in found["paytables"]:
        odds = cli_json(
            f"odds --set max-win=3500 --bet pair-plus=100 --pays pair-plus={table['pays']}"
        )
        assert odds["bets"]["pair-plus"]["house_edge"] == table["house_edge"]
        assert 5 <= 100 * Fraction(table["house_edge"]) <= 9
    assert "pair-plus=10" in cli("design pair-plus --edge 5..9 --bet ante=5").err
