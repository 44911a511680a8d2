"""What a release stored must open, whole. The samples are never made again."""

import csv
import shutil
import sqlite3
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

import threecard as tc
from tests.helpers import assert_ledger_balances, cli_json
from threecard.cards.deck import write_cards
from threecard.present.views.table import rules_json
from threecard.table.shuffle import shuffled
from threecard.table.store.database import FILE_NAME, Database
from threecard.table.store.history import round_log
from threecard.table.store.saved_rules import saved_rules
from threecard.table.store.schema import MIGRATIONS
from threecard.table.store.table import Table
from threecard.table.store.table_file import open_table_file
from threecard.web.inputs import find_rules

SAMPLES = Path(__file__).parent
RELEASES = ["1.0.0", "1.1.0", "1.2.0", "2.0.0"]
# The 1.2.0 table has a board under a table's cap, which takes seconds to count.
COUNTED_RELEASES = [
    pytest.param(release, marks=[pytest.mark.slow] if release == "1.2.0" else [])
    for release in RELEASES
]


@pytest.fixture
def table(release, tmp_path):
    shutil.copy(SAMPLES / release / FILE_NAME, tmp_path)
    with closing(Database(tmp_path)) as database:
        yield Table(database)


def rule_file(release):
    return tc.Rules.load(SAMPLES / release / "rules.toml")


@pytest.mark.parametrize(
    ("seed", "deal", "cards"),
    [
        (1, 1, "Js 7d 8c 4h 2s Th 7h 5h Ah 6c 6h 9h 9s Kc 3d Kh 4d Kd Ac 4c 3h 3c Qc Ks 8h 2d Jh"),
        (1, 2, "7d 8s 9h 3c Tc 6c 9d 4d Jh Kh 6d Jd"),
        (0, 1, "7h 2d Ad 7s Ks 9c Jd 6s Ah 7c Jc 9h"),
        (2**64, 1000, "Jd 3d Qs 5c Ks 7c Jc Qd Tc Qh 5s 4d"),
    ],
)
def test_the_seeded_shuffle(seed, deal, cards):
    assert write_cards(shuffled(seed, deal)).startswith(cards)


def test_the_seeded_table(tmp_path):
    (dealt,) = cli_json("play --seed 1 --seats 2 --data", tmp_path, stdin="5\n5\nf\nf\n")["rounds"]
    first, second = dealt["hands"]
    cards = first["cards"] + second["cards"] + dealt["dealer"]
    assert " ".join(cards) == "Js 7d 8c 4h 2s Th 7h 5h Ah"


def test_a_format_1_rule_file():
    pays = {"pair-plus": "pair 3 to 2; flush 4; royal 200", "mini-royal": "none"}
    changes = {
        "ties": "player",
        "fold-forfeits": "prime",
        "meter": "12,345.67",
        "meter-reset": "10,000",
    }
    assert rule_file("1.0.0") == tc.Rules.load(pays=pays, set=changes)
    assert rule_file("1.0.0").name == "Café Royal"


def test_a_format_2_rule_file():
    odds = tc.odds(rule_file("1.1.0"), cents={"ante": 500, "sevens": 100})
    assert odds.round.mean_cents == Fraction("-61284929/508963")


@pytest.mark.parametrize("release", COUNTED_RELEASES)
def test_a_round_log_audits_clean_and_so_does_its_tables_export(table, release, tmp_path):
    exported = tmp_path / "exported.csv"
    exported.write_text("".join(round_log(table.database)), encoding="utf-8")
    for log in (SAMPLES / release / "rounds.csv", exported):
        audit = tc.audit("standard", log)
        assert audit.rounds == len(log.read_text(encoding="utf-8").splitlines()) - 1
        assert audit.findings == ()


@pytest.mark.parametrize(
    ("release", "stacks", "meters"),
    [
        ("1.0.0", [100700, 94700], {"progressive": 1234607}),
        ("1.1.0", [102250, 95650], {}),
        ("1.2.0", [100500, 190500], {"mega": 150000600, "major": 8000300, "minor": 654561}),
        ("2.0.0", [91900, 202700], {"nil": 1600}),
    ],
)
def test_a_database_keeps_its_stacks_meters_and_saved_rules(table, release, stacks, meters):
    state = table.state()
    assert [stack.balance_cents for stack in state.stacks] == stacks
    assert state.meters.items() >= meters.items()
    assert saved_rules(table.database) == [rule_file(release)]


@pytest.mark.parametrize("release", RELEASES)
def test_a_database_keeps_its_history(table, release):
    logged = (SAMPLES / release / "rounds.csv").read_text(encoding="utf-8")
    exported = "".join(round_log(table.database))
    rows = [csv.DictReader(log.splitlines()) for log in (logged, exported)]
    for then, now in zip(*rows, strict=True):
        # The same rules may be spelled otherwise, so auditing the export checks that column.
        del then["rules"]
        assert then.items() <= now.items()


@pytest.mark.parametrize("release", COUNTED_RELEASES)
def test_a_database_opens_as_a_saved_table_and_is_played_on(table, release, database):
    opened = Table(database)
    open_table_file(opened, (SAMPLES / release / FILE_NAME).read_bytes())
    assert opened.state() == table.state()
    while dealt := table.state().open_round:
        table.decide(*dealt.turn, "play")
    before = table.state()
    table.configure(rules=tc.Rules.load("teen-patti"))
    assert table.configure(rules=before.rules).meters == before.meters
    assert_ledger_balances(table.database)


@pytest.mark.parametrize("release", ["1.0.0"])
def test_an_open_round_keeps_its_cards_and_its_seats_name(table):
    state = table.state()
    assert state.stacks[1].name == "Zoë"
    assert write_cards(state.open_round.to_act.cards) == "Ks 9h 4c"
    assert table.decide(state.open_round.number, 2, "play").last.settlements[2].net_cents == 1000


def test_a_format_4_rule_file():
    rules = rule_file("2.0.0")
    assert rules.deck.size == 96
    assert tc.odds(rules, cents={"ante": 100}).round.mean_cents == Fraction("1030334925/115881038")


@pytest.mark.parametrize("name", ["21-plus-3", "rummy"])
def test_a_set_that_was_saved_under_a_name_bundled_later_still_opens(name, tmp_path):
    file = shutil.copy(SAMPLES / "1.0.0" / FILE_NAME, tmp_path)
    with closing(sqlite3.connect(file)) as sql, sql:
        sql.execute(
            "UPDATE saved_rules SET name = :name, toml = replace(toml, 'Café Royal', :name)",
            {"name": name},
        )
    with closing(Database(tmp_path)) as database:
        rules = find_rules(Table(database), name)
    assert rules == rule_file("1.0.0")
    assert rules_json(rules)["title"] == name


def test_a_schema_2_database_gains_the_fees_that_its_bankers_paid(database, tmp_path):
    table = Table(database)
    table.configure(rules=tc.Rules.load("home | bank-fee=1.50"))
    for number, seat in enumerate((2, 1, 2), 1):
        table.deal(number, {seat: {"ante": 500}})
        table.decide(number, seat, "play")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        sql.executescript(";".join(MIGRATIONS[:2]))
        sql.execute("ATTACH ? AS new", (str(database.path),))
        tables = sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (name,) in tables:
            old, new = (
                [column[1] for column in sql.execute(f"PRAGMA {schema}.table_info({name})")]
                for schema in ("main", "new")
            )
            shared = ", ".join(column for column in old if column in new)
            sql.execute(f"INSERT INTO main.{name} ({shared}) SELECT {shared} FROM new.{name}")
        sql.executescript("PRAGMA application_id = 0x33435044; PRAGMA user_version = 2")
    with closing(Database(tmp_path)) as migrated:
        state = Table(migrated).state()
    assert [stack.bank_fees_cents for stack in state.stacks] == [300, 150]
    assert state == table.state()
