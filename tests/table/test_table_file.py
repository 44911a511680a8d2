"""Opening a saved table in place of the present one."""

import sqlite3
from contextlib import closing
from unittest import mock

import pytest

import threecard as tc
from tests.helpers import DATA, Stacked
from threecard.table.store.database import Database
from threecard.table.store.saved_rules import save_rules
from threecard.table.store.table import Table
from threecard.table.store.table_file import open_table_file


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Return the content of a table that has a row of every kind, and round 3 still open."""
    with closing(Database(tmp_path_factory.mktemp("saved"))) as database:
        table = Table(database, Stacked("Ks 9h 4c Ah 7c 3d"))
        table.deal(1, {1: {"ante": 500, "prime": 100, "progressive": 100}})
        table.decide(1, 1, "fold")
        table.configure(rules=save_rules(database, "Ours", tc.Rules.load("home | bank-fee=1")))
        table.top_up(2, 2)
        table.deal(2, {2: {"ante": 500}})
        table.decide(2, 2, "play")
        table.start_again(3)
        table.deal(3, {1: {"ante": 500}})
        return database.as_bytes()


def changed(content, script, folder):
    """Return a database's content after some SQL."""
    file = folder / "changed"
    file.write_bytes(content)
    with closing(sqlite3.connect(file)) as sql:
        sql.executescript(script)
    return file.read_bytes()


def assert_refused(database, content):
    table = Table(database)
    before = database.path.read_bytes()
    with pytest.raises(tc.ThreecardError, match=r"stays as it was.*damaged"):
        open_table_file(table, content)
    assert database.path.read_bytes() == before


def test_the_table_that_is_replaced_is_kept(database, saved):
    table = Table(database)
    with pytest.raises(tc.ThreecardError, match="not a threecard database"):
        open_table_file(table, b"round,player")
    assert open_table_file(table, saved) is None
    before = table.decide(3, 1, "play")
    kept = open_table_file(table, saved)
    assert table.state().open_round.number == 3
    assert open_table_file(table, kept.read_bytes()) != kept
    assert table.state() == before


def test_a_copy_is_never_left_half_written(database, saved):
    table = Table(database)
    before = table.deal(1, {1: {"prime": 100}})
    full_disk = mock.patch("os.fsync", side_effect=OSError(28, "No space left"))
    with full_disk, pytest.raises(tc.ThreecardError, match="No space"):
        open_table_file(table, saved)
    assert table.state() == before
    assert list(database.path.parent.iterdir()) == [database.path]


@pytest.mark.parametrize("file", sorted((DATA / "damaged").iterdir()), ids=lambda file: file.stem)
def test_a_damaged_table_replaces_nothing(database, file):
    assert_refused(database, file.read_bytes())


# A change to each column that a table's own checks would let pass.
DAMAGE = """
UPDATE rule_sets SET toml = 'ties =' WHERE id = 1
UPDATE rule_sets SET toml = replace(toml, 'bank-fee = 1', 'bank-fee = 3')
UPDATE saved_rules SET name = 'Ourz'
UPDATE saved_rules SET toml = replace(toml, 'ties', 'tiez')
UPDATE seats SET name = char(7) WHERE number = 5
UPDATE sittings SET start_cents = 100001 WHERE id = 1
UPDATE table_state SET sitting = 1
UPDATE table_state SET rules = 9
UPDATE table_state SET seat_count = 8
UPDATE table_state SET banker = 3
UPDATE table_state SET bank_rotates = 2
UPDATE table_state SET meters = '{'
UPDATE stacks SET balance_cents = balance_cents + 64, net_cents = net_cents + 64 WHERE seat = 1
UPDATE stacks SET rounds = 3 WHERE seat = 1
UPDATE stacks SET expected_cents = '1' WHERE seat = 4
UPDATE stacks SET mistakes_cents = '0'
UPDATE stacks SET bank_fees_cents = 0
DELETE FROM stacks WHERE seat = 7
UPDATE rounds SET sitting = 2 WHERE number = 1
UPDATE rounds SET dealt_at = '2026-1r' WHERE number = 1
UPDATE rounds SET meters = '{"progressive": "0"}' WHERE number = 1
UPDATE rounds SET dealer = 'Ks 7c 3d' WHERE number = 1
UPDATE rounds SET banker = 3 WHERE number = 2
UPDATE rounds SET banker_name = NULL WHERE number = 2
UPDATE hands SET name = '' WHERE round = 1
UPDATE hands SET cards = 'Ks 9s 4c' WHERE round = 1
UPDATE hands SET stakes = replace(stakes, '500', '600') WHERE round = 2
UPDATE hands SET expected_cents = '1' WHERE round = 2
UPDATE hands SET action = 'fold' WHERE round = 2
UPDATE hands SET best_action = 'plaz' WHERE round = 1
UPDATE hands SET cost_cents = '0' WHERE round = 1
UPDATE hands SET lines = replace(lines, 'prime', 'prima') WHERE round = 1
UPDATE hands SET lines = NULL WHERE round = 1
UPDATE entries SET cents = cents + 1 WHERE round = 1 AND kind = 'stakes'
UPDATE stack_points SET balance_cents = 5 WHERE nth = 1
UPDATE stack_points SET expected_cents = 'x' WHERE nth = 1
UPDATE top_ups SET before_round = 1000
UPDATE top_ups SET name = x'ff'
""".strip().splitlines()


@pytest.mark.parametrize("damage", DAMAGE)
def test_every_stored_value_is_checked(database, saved, tmp_path, damage):
    assert_refused(database, changed(saved, damage, tmp_path))


def test_a_file_with_another_page_size_opens(database, saved, tmp_path):
    table = Table(database)
    open_table_file(table, changed(saved, "PRAGMA page_size = 1024; VACUUM", tmp_path))
    assert table.state().next_round == 4


def test_a_table_that_another_program_holds_is_not_waited_for_without_end(
    saved, tmp_path, monkeypatch
):
    monkeypatch.setattr("threecard.table.store.database._WAIT_SECONDS", 0.05)
    with closing(Database(tmp_path)) as database, closing(sqlite3.connect(database.path)) as holder:
        table = Table(database)
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(tc.ThreecardError, match="held by another program"):
            open_table_file(table, saved)
