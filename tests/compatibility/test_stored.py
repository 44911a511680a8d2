"""What a release stored must open, whole. The samples are never made again."""

import csv
import shutil
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

import threecard as tc
from tests.helpers import assert_ledger_balances, cli_json
from threecard.cards.deck import write_cards
from threecard.table.shuffle import shuffled
from threecard.table.store.database import FILE_NAME, Database
from threecard.table.store.history import round_log
from threecard.table.store.saved_rules import saved_rules
from threecard.table.store.table import Table

SAMPLES, FORMAT_2_SAMPLES, FORMAT_3_SAMPLES = (
    Path(__file__).parent / name for name in ("1.0.0", "1.1.0", "1.2.0")
)


@pytest.mark.parametrize(
    ("seed", "deal", "cards"),
    [
        (
            1,
            1,
            "Js 7d 8c 4h 2s Th 7h 5h Ah 6c 6h 9h 9s Kc 3d Kh 4d Kd Ac 4c 3h 3c Qc Ks 8h 2d Jh 9c 4s Td",
        ),
        (1, 2, "7d 8s 9h 3c Tc 6c 9d 4d Jh Kh 6d Jd"),
        (0, 1, "7h 2d Ad 7s Ks 9c Jd 6s Ah 7c Jc 9h"),
        (18446744073709551616, 1000, "Jd 3d Qs 5c Ks 7c Jc Qd Tc Qh 5s 4d"),
    ],
)
def test_the_seeded_shuffle(seed, deal, cards):
    assert write_cards(shuffled(seed, deal)).startswith(cards)


def test_the_seeded_table(tmp_path):
    (dealt,) = cli_json("play --seed 1 --seats 2 --data", tmp_path, stdin="5\n5\nf\nf\n")["rounds"]
    assert (
        " ".join([*dealt["hands"][0]["cards"], *dealt["hands"][1]["cards"], *dealt["dealer"]])
        == "Js 7d 8c 4h 2s Th 7h 5h Ah"
    )


def test_the_rule_file():
    changes = {"ties": "player", "fold-forfeits": "prime", "meter": "12,345.67"}
    rules = tc.Rules.load(SAMPLES / "rules.toml")
    assert rules == tc.Rules.load(
        pays={"pair-plus": "pair 3 to 2; flush 4; royal 200", "mini-royal": "none"}, set=changes
    )
    assert rules.name == "Café Royal"


def test_the_round_log():
    audit = tc.audit("standard", SAMPLES / "rounds.csv")
    assert (audit.rounds, audit.findings) == (11, ())


def test_the_database(tmp_path):
    shutil.copy(SAMPLES / FILE_NAME, tmp_path)
    with closing(Database(tmp_path)) as database:
        table = Table(database)
        state = table.state()
        assert [(stack.name, stack.balance_cents) for stack in state.stacks] == [
            ("Seat 1", 100700),
            ("Zoë", 94700),
        ]
        assert state.meters == {"progressive": 1234607}
        assert saved_rules(database) == [tc.Rules.load(SAMPLES / "rules.toml")]
        logged = csv.DictReader((SAMPLES / "rounds.csv").read_text(encoding="utf-8").splitlines())
        for then, now in zip(
            logged, csv.DictReader("".join(round_log(database)).splitlines()), strict=True
        ):
            assert then.items() <= now.items()
        assert write_cards(state.open_round.to_act.cards) == "Ks 9h 4c"
        assert (
            table.decide(state.open_round.number, 2, "play").last.hands[2].settlement.net_cents
            == 1000
        )
        assert_ledger_balances(database)


def test_a_format_2_rule_file():
    rules = tc.Rules.load(FORMAT_2_SAMPLES / "rules.toml")
    assert tc.odds(rules, cents={"ante": 500, "sevens": 100}).round.mean_cents == Fraction(
        "-61284929/508963"
    )


def test_a_log_and_a_database_with_written_bets(tmp_path):
    audit = tc.audit("standard", FORMAT_2_SAMPLES / "rounds.csv")
    assert (audit.rounds, audit.findings) == (12, ())
    shutil.copy(FORMAT_2_SAMPLES / FILE_NAME, tmp_path)
    with closing(Database(tmp_path)) as database:
        table = Table(database)
        assert (
            saved_rules(database)
            == [table.state().rules]
            == [tc.Rules.load(FORMAT_2_SAMPLES / "rules.toml")]
        )
        assert [stack.balance_cents for stack in table.state().stacks] == [102250, 95650]
        assert table.decide(7, 1, "play").open_round.to_act.number == 2
        table.decide(7, 2, "fold")
        assert_ledger_balances(database)


def test_a_rule_file_a_log_and_a_database_with_a_board_meters_and_a_new_stack(tmp_path):
    rules = tc.Rules.load(FORMAT_3_SAMPLES / "rules.toml")
    audit = tc.audit("standard", FORMAT_3_SAMPLES / "rounds.csv")
    assert (audit.rounds, audit.findings) == (12, ())
    shutil.copy(FORMAT_3_SAMPLES / FILE_NAME, tmp_path)
    with closing(Database(tmp_path)) as database:
        table = Table(database)
        state = table.state()
        assert saved_rules(database) == [state.rules] == [rules]
        assert [stack.balance_cents for stack in state.stacks] == [100500, 190500]
        assert [state.meters[name] for name in ("mega", "major", "minor")] == [
            150000600,
            8000300,
            654561,
        ]
        table.decide(7, 1, "play")
        table.decide(7, 2, "fold")
        assert_ledger_balances(database)
