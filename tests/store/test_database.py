import sqlite3
from contextlib import closing

import pytest

from tests.helpers import cli
from threecard.core.errors import StoreError, ThreecardError
from threecard.store import ledger
from threecard.store.database import FILE_NAME, Database
from threecard.store.schema import MIGRATIONS
from threecard.store.table import Table
from threecard.store.table_file import open_table_file


@pytest.fixture
def file(tmp_path):
    with closing(Database(tmp_path)) as database:
        Table(database).deal(1, {1: {"ante": 500}})
    return tmp_path / FILE_NAME


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as sql:
        return sql.execute(statement).fetchall()


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda file: run_sql(file, "PRAGMA user_version = 99"), "newer threecard"),
        (lambda file: run_sql(file, "PRAGMA application_id = 7"), "not a threecard database"),
        (lambda file: run_sql(file, "DROP TABLE seats"), "damaged"),
        (lambda file: file.write_bytes(b"my notes, not a database " * 99), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
        (lambda file: file.write_bytes((data := file.read_bytes())[:-8192] + b"\xff" * 4096 + data[-4096:]), "damaged"),
    ],
)
@pytest.mark.parametrize("command", ["play", "serve --no-browser --port 0"])
def test_a_bad_database_is_explained_and_left_alone(file, harm, cause, command):
    harm(file)
    before = file.read_bytes()
    ran = cli(command, "--data", file.parent)
    assert ran.status == 2
    assert cause in ran.err
    assert file.read_bytes() == before


def test_an_unwritable_database(file, monkeypatch):
    assert "cannot be written" in cli("play --data", file / "inside").err
    connect = sqlite3.connect  # permissions do not bind root, so open it as SQLite opens a read-only file
    monkeypatch.setattr(
        sqlite3,
        "connect",
        lambda path, *more, **options: connect(f"file:{path}?mode=ro", *more, uri=True, **options),
    )
    assert "cannot be written" in cli("play --data", file.parent).err


def test_a_migration_keeps_the_data_and_a_failed_one_changes_nothing(file):
    with pytest.raises(StoreError):
        Database(file.parent, (*MIGRATIONS, "ALTER TABLE seats ADD COLUMN colour TEXT;\nnonsense"))
    assert run_sql(file, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    with closing(Database(file.parent, (*MIGRATIONS, "ALTER TABLE seats ADD COLUMN colour TEXT"))) as database:
        assert Table(database).state().open_round.number == 1
    assert run_sql(file, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


def test_a_failure_in_mid_settlement_undoes_the_decision_too(file, monkeypatch):
    with closing(Database(file.parent)) as database:
        table = Table(database)
        before = table.state()
        monkeypatch.setattr(ledger, "_add_to_totals", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            table.decide(1, 1, "play")
        assert table.state() == before


@pytest.mark.parametrize(("kept", "cause"), [(slice(-1), "cut short"), (slice(0), "empty")])
def test_a_file_that_was_cut_is_reported_and_left_alone(tmp_path, kept, cause):
    with closing(Database(tmp_path)) as database:
        Table(database).deal(1, {1: {"ante": 500}})
    database.path.write_bytes(content := database.path.read_bytes()[kept])
    with pytest.raises(ThreecardError, match=cause):
        Database(tmp_path)
    assert database.path.read_bytes() == content


def test_opening_a_saved_table_keeps_the_one_that_it_replaces(database):
    table = Table(database)
    fresh = database.as_bytes()
    table.deal(1, {1: {"prime": 100}})
    with pytest.raises(ThreecardError, match="not a threecard database"):
        open_table_file(table, b"round,player")
    assert open_table_file(table, fresh).next_round == 1
    (kept,) = database.path.parent.glob("replaced-*")
    assert open_table_file(table, kept.read_bytes()).next_round == 2
