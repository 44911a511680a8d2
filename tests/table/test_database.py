import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from tests.helpers import DATA, Stacked, assert_ledger_balances, cli
from threecard.core.errors import StoreError, ThreecardError
from threecard.table.store import ledger
from threecard.table.store.database import FILE_NAME, Database
from threecard.table.store.history import top_ups
from threecard.table.store.schema import MIGRATIONS
from threecard.table.store.table import Table
from threecard.table.store.table_file import open_table_file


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
        (
            lambda file: file.write_bytes(
                (data := file.read_bytes())[:-8192] + b"\xff" * 4096 + data[-4096:]
            ),
            "damaged",
        ),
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
    connect = (
        sqlite3.connect
    )  # permissions do not bind root, so open it as SQLite opens a read-only file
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
    with closing(
        Database(file.parent, (*MIGRATIONS, "ALTER TABLE seats ADD COLUMN colour TEXT"))
    ) as database:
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
    kept = open_table_file(table, fresh)
    assert table.state().next_round == 1
    assert open_table_file(table, kept.read_bytes()) is None
    assert table.state().next_round == 2


def played(folder, rounds):
    with closing(Database(folder)) as database:
        table = Table(database, Stacked())
        for number in range(1, rounds + 1):
            table.deal(number, {1: {"prime": 100}})
        return database.as_bytes()


def test_a_copy_is_never_written_over_or_left_half_written(database, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "threecard.table.store.table_file.time", mock.Mock(strftime=lambda _: "same-second")
    )
    table, other = Table(database), played(tmp_path / "other", 3)
    table.deal(1, {1: {"prime": 100}})
    own, theirs = open_table_file(table, other), open_table_file(table, other)
    with Database.scratch_copy(own.read_bytes()) as copy:
        assert (Table(copy).state().next_round, own == theirs) == (2, False)
    with (
        mock.patch("os.fsync", side_effect=OSError(28, "No space left")),
        pytest.raises(ThreecardError, match="No space"),
    ):
        open_table_file(table, own.read_bytes())
    assert (table.state().next_round, len(list(database.path.parent.glob("replaced-*")))) == (4, 2)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE hands SET cards = 'Ar 2c 3c' WHERE round = 1",
        "UPDATE hands SET lines = replace(lines, 'prime', 'prima') WHERE round = 2",
        "UPDATE stacks SET balance_cents = balance_cents + 64",
        "UPDATE rounds SET dealt_at = '2026-1r' WHERE number = 1",
        "UPDATE table_state SET meters = '{}'",
        None,
    ],
)
def test_a_file_is_read_whole_before_it_replaces_anything(database, tmp_path, damage):
    table, file = Table(database), DATA / "cases" / "one-bit-flipped.sqlite3"
    if damage:
        (file := tmp_path / "damaged").write_bytes(played(tmp_path / "other", 3))
        with closing(sqlite3.connect(file)) as sql, sql:
            sql.execute(damage)
    with pytest.raises(ThreecardError, match=r"stays as it was.*damaged"):
        open_table_file(table, file.read_bytes())
    assert table.state().next_round == 1


def test_a_file_with_another_page_size_opens(database, tmp_path):
    (file := tmp_path / "small").write_bytes(played(tmp_path / "other", 2))
    with closing(sqlite3.connect(file)) as sql:
        sql.executescript("PRAGMA page_size = 1024; VACUUM")
    open_table_file(table := Table(database), file.read_bytes())
    assert table.state().next_round == 3


def test_a_table_that_another_program_holds_is_not_waited_for_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr("threecard.table.store.database._WAIT_SECONDS", 0.05)
    other = played(tmp_path / "other", 1)
    with (
        closing(Database(tmp_path / "own")) as database,
        closing(sqlite3.connect(database.path)) as holder,
    ):
        table = Table(database)
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(ThreecardError, match="held by another program"):
            open_table_file(table, other)


def test_one_seat_takes_a_new_stack_once_and_the_ledger_shows_it(database):
    table = Table(database, Stacked())
    table.configure(seats=2)
    before = table.deal(1, {1: {"prime": 100}, 2: {"prime": 100}}).stacks
    for _ in range(2):
        after = table.top_up(2, 2).stacks
    assert after == (
        before[0],
        before[1]._replace(
            balance_cents=before[1].balance_cents + 100_000, topped_up_cents=100_000
        ),
    )
    assert_ledger_balances(database)
    open_table_file(table, database.as_bytes())
    assert top_ups(database, 1, 2) == [(2, 1, "Seat 2", 100_000)]


def test_starting_again_reaches_a_seat_that_has_left(database):
    table = Table(database, Stacked())
    table.configure(seats=3)
    table.top_up(1, 3)
    table.configure(seats=2)
    table.start_again(1)
    assert [stack.balance_cents for stack in table.configure(seats=3).stacks] == [100_000] * 3
