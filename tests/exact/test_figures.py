"""Every figure in data/figures.toml, by equality of fractions."""

from collections import Counter
from fractions import Fraction
from math import comb

import pytest

import threecard as tc
from tests.helpers import DATA, FAMILY, FIGURES, cli_json
from threecard.exact.pricing import count_round
from threecard.game.settle import Stakes


def cases(rows):
    return pytest.mark.parametrize(
        "row", rows, ids=[f"{row.get('bet', '')} {row['options']}" for row in rows]
    )


@cases(FIGURES["figures"]["edges"])
def test_house_edges(row):
    bets = cli_json(f"odds {row['options']} --bet {row['bet']}=1")["bets"]
    assert Fraction(bets[row["bet"]]["house_edge"]) == Fraction(row["house_edge"])


@cases(FIGURES["figures"]["mixes"])
def test_mixes(row):
    together = cli_json(f"odds {row['options']}")["round"]
    assert Fraction(together["mean_cents"]) == Fraction(row["mean"]) * 100
    assert Fraction(together["variance"]) == Fraction(row["variance"]) * 100**2


@cases(FIGURES["figures"]["risks"])
def test_risks(row):
    result = cli_json(f"risk {row['options']}")
    for key in row.keys() - {"options"}:
        assert result[key] == pytest.approx(row[key], abs=1e-8, rel=0)


@cases(FIGURES["figures"]["luck"])
def test_luck(row):
    assert cli_json(f"luck {row['options']}")["at_least"] == pytest.approx(
        row["at_least"], abs=1e-8, rel=0
    )


def test_the_ante():
    expected, odds = FIGURES["ante"], cli_json("odds")
    assert odds["deals"] == expected["deals"]
    for key in ("house_edge", "element_of_risk", "play_rate", "hit_rate", "variance"):
        assert Fraction(odds["bets"]["ante"][key]) == Fraction(expected[key])
    deals = {
        str(one["net_cents"] // 100): Fraction(one["probability"]) * odds["deals"]
        for one in odds["round"]["distribution"]
    }
    assert deals == expected["deals_by_net"]
    assert odds["bets"]["progressive"]["break_even_meter_cents"] == 1_152_000


@pytest.mark.parametrize(
    ("cards", "action", "loss"), [("Qs 6h 4d", "play", 0.993378), ("Qs 6h 3d", "fold", 1.002551)]
)
def test_showdowns(cards, action, loss):
    advice = cli_json("hand", cards)
    assert list(advice["showdown"].values()) == FIGURES["showdown"][cards]
    assert advice["best_action"] == action
    assert round(float(Fraction(advice["actions"]["play"]["mean_cents"])) / -100, 6) == loss


def hand_counts(rules, hand, names, total):
    """How many hands each name is the first to fit."""
    lines = [
        {"name": name, "when": f"{hand} == '{name.replace('-', ' ')}'", "pays": 1} for name in names
    ]
    odds = tc.odds(
        tc.Rules.load(rules, set={"bets.counted": {"lines": lines}}), cents={"counted": 100}
    )
    return {
        one.name.lower(): one.probability * total
        for one in odds.bets["counted"].outcomes
        if one.net > 0
    }


def test_six_card_hands():
    expected = FIGURES["hands"]["six-card"]
    names = sorted(expected, key=lambda name: name != "royal-flush")
    assert hand_counts("standard", "both", names, 20_358_520) == expected
    assert hand_counts("standard", "both", ["six-card-royal"], 20_358_520) == {"six-card-royal": 4}


def test_four_card_hands():
    assert (
        hand_counts("four-card", "player", FIGURES["hands"]["four-card"], 2_598_960)
        == FIGURES["hands"]["four-card"]
    )
    assert hand_counts("four-card", "player", ["pair-of-aces"], 2_598_960) == {
        "pair-of-aces": 81_096
    }


def spots_by_action(rules):
    rules = tc.Rules.load(rules)
    counts = Counter()
    for (action, _), count in count_round(rules, Stakes({"ante": 100})).items():
        counts[action] += Fraction(
            count, comb(47 - rules.exposed, rules.shape.dealer_cards - rules.exposed)
        )
    return counts


@cases(FAMILY["rounds"] + FAMILY["reads"])
def test_the_wider_family(row, monkeypatch):
    monkeypatch.chdir(DATA)
    odds = cli_json(f"odds {row['options']}")
    found = odds["bets"].get("ante", {}) | odds["round"]
    for key in row.keys() & {"mean_cents", "variance", "element_of_risk"}:
        assert Fraction(found[key]) == Fraction(row[key])


def test_crazy_4_best_play():
    assert tc.odds("crazy-4").deals == FAMILY["crazy-4"]["deals"]
    assert spots_by_action("crazy-4") == Counter(FAMILY["crazy-4"]["hands"])


def test_four_card_best_play():
    expected, odds = FIGURES["four-card"], tc.odds("four-card")
    ante = odds.bets["ante"]
    assert odds.deals == expected["deals"] == sum(outcome.combinations for outcome in ante.outcomes)
    assert ante.element_of_risk == Fraction(expected["element_of_risk"])
    assert round(ante.standard_deviation, 6) == expected["standard_deviation"]
    assert spots_by_action("four-card") == Counter(expected["spots"])


def test_a_straight_can_lose():
    outcomes = {outcome.name: outcome for outcome in tc.odds().bets["ante"].outcomes}
    assert outcomes["Straight: play, lose"].combinations == 270_504


def test_the_envy_bonus_is_reported_apart():
    assert tc.odds().bets["progressive"].envy_mean_cents == Fraction(10_000 + 3 * 2500, 22_100)
