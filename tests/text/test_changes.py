"""Changes to rules mean the same whatever came before them, in the rules or in the process."""

import json
import random
import subprocess
import sys
from contextlib import suppress

import pytest

import threecard as tc
from threecard.text.rule_files.writing import write_rules

SETS = {
    "ranking": ["poker", "brag", "teen-patti"],
    "ties": ["push", "player", "dealer"],
    "qualifier": ["none", "Q-3-2", "K-5-2"],
    "max-win": ["none", "30"],
    "table-max-win": ["none", "20"],
    "meter": ["5000", "20000"],
    "envy": ["none", "flush:5"],
}
PAYS = {
    "pair-plus": [
        "1-4-6-30-40",
        "mini royal 100",
        "pair of aces 2",
        "pair 1; straight 5; three aces 99",
        "none",
    ],
    "ante-bonus": ["1-4-5", "mini royal 50", "three of a kind 9", "none"],
    "blind": ["mini royal 100", "1-2-10-20-100", "straight 3"],
    "progressive": ["60-70-500", "straight 6"],
}
FRESH = """import json, sys, threecard as tc
bets = tc.odds(sys.argv[1]).bets
print(json.dumps({bet: str(one.house_edge) for bet, one in bets.items()}))"""


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 8))]
)
def test_a_chain_of_changes_gives_what_a_fresh_process_gives_for_its_file(seed, tmp_path):
    dice = random.Random(seed)
    rules = tc.Rules.load(["ultimate", "standard"][seed % 2])
    made = 0
    while made < 8:
        kind, choices = dice.choice([("set", SETS), ("pays", PAYS)])
        key = dice.choice(list(choices))
        with suppress(tc.ThreecardError):
            rules = rules.change(**{kind: {key: dice.choice(choices[key])}})
            made += 1
        warm = {bet: str(one.house_edge) for bet, one in tc.odds(rules).bets.items()}
    (tmp_path / "rules.toml").write_text(write_rules(rules))
    assert (
        json.loads(subprocess.check_output([sys.executable, "-c", FRESH, tmp_path / "rules.toml"]))
        == warm
    )


def test_three_jackpots_share_one_meter():
    rules = tc.Rules.load(pays={"progressive": "90-100-100%"}, set={"envy": "none"})
    seats = [
        {"player": f"A{suit} K{suit} Q{suit}", "cents": {"progressive": 100}} for suit in "shd"
    ]
    assert [
        seat.net_cents for seat in tc.settle_table(rules, dealer="2c 3c 9c", seats=seats).seats
    ] == [180_566] * 3


def test_a_rewritten_progressive_keeps_the_tables_envy_until_it_has_its_own():
    line = {"when": "player == 'flush'", "pays": "10 for 1"}
    kept = tc.Rules.load(set={"bets.progressive": {"lines": [line]}})
    assert kept.wagers["progressive"].envy == tc.Rules.load().wagers["progressive"].envy
    own = kept.change(set={"bets.progressive": {"lines": [line | {"envy": 3}]}})
    assert [line.envy_cents for line in own.wagers["progressive"].envy] == [300]


def test_a_line_for_a_hand_or_better_takes_the_place_of_the_lines_that_it_covers():
    rules = tc.Rules.load("ultimate", pays={"blind": "straight or better 2"})
    assert [line.when.text for line in rules.wagers["blind"].lines] == [
        "won and player >= 'straight'",
        "won and player == 'flush'",
        "won or tied",
    ]


def test_a_line_on_folding_in_a_bet_that_a_fold_loses_is_told_why():
    bet = {
        "stake": "ante",
        "lines": [{"when": "won", "pays": "1 to 1"}, {"when": "folded", "pays": "push"}],
    }
    (warning,) = tc.Rules.load(set={"bets.extra": bet}).to_dict()["warnings"]
    assert "a fold loses" in warning.lower()
