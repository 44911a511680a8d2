import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import DATA, Stacked, cli
from threecard.core.errors import StoreError
from threecard.table.store import ledger
from threecard.table.store.database import FILE_NAME, Database
from threecard.table.store.schema import MIGRATIONS
from threecard.table.store.table import Table

WITH_COLOURS = "ALTER TABLE seats ADD COLUMN colour TEXT"


@pytest.fixture
def file(tmp_path):
    with closing(Database(tmp_path)) as database:
        Table(database).deal(1, {1: {"ante": 500}})
    return tmp_path / FILE_NAME


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as sql, sql:
        return sql.execute(statement).fetchall()


def state_of_a_copy(folder, *files):
    """Return the state of the table that those files hold, once copied to a new folder."""
    folder.mkdir()
    for file in files:
        shutil.copy(file, folder)
    with closing(Database(folder)) as copy:
        return Table(copy).state()


def test_after_every_move_the_one_file_holds_the_whole_table(database, tmp_path):
    table = Table(database, Stacked())
    moves = [
        lambda: table.configure(seats=2),
        lambda: table.deal(1, {1: {"ante": 500, "progressive": 100}}),
        lambda: table.decide(1, 1, "play"),
        lambda: table.top_up(2, 2),
        lambda: table.start_again(2),
    ]
    for number, move in enumerate(moves):
        assert move() == state_of_a_copy(tmp_path / str(number), database.path)
        assert list(database.path.parent.iterdir()) == [database.path]


def test_a_write_that_was_cut_off_in_mid_page_is_undone(file, tmp_path):
    before = state_of_a_copy(tmp_path / "before", file)
    with closing(sqlite3.connect(file)) as killed:
        killed.execute("PRAGMA cache_size = 1")
        killed.execute("INSERT INTO saved_rules VALUES ('large', hex(zeroblob(100000)))")
        torn = tmp_path / "torn" / FILE_NAME
        torn.parent.mkdir()
        torn.write_bytes(file.read_bytes()[:-100])
        assert state_of_a_copy(tmp_path / "after", torn, f"{file}-journal") == before


def test_writes_wait_for_the_drive_itself(database):
    with database.reading() as sql:
        assert sql.execute("PRAGMA fullfsync").fetchone()[0] == 1
        assert sql.execute("PRAGMA synchronous").fetchone()[0] == 3


def test_a_released_table_whose_rounds_are_all_in_its_log(tmp_path):
    path = tmp_path / FILE_NAME
    sample = shutil.copy(DATA.parent / "compatibility/1.2.0" / FILE_NAME, tmp_path / "sample")
    with closing(sqlite3.connect(path)) as killed, closing(sqlite3.connect(sample)) as source:
        killed.execute("PRAGMA journal_mode = WAL")
        source.backup(killed)
        assert path.stat().st_size == 4096
        whole = state_of_a_copy(tmp_path / "both", path, f"{path}-wal")
        with pytest.raises(StoreError, match=r"holds no table.*threecard.sqlite3-wal"):
            state_of_a_copy(tmp_path / "alone", path)
    assert whole.open_round.number == 7
    assert whole == state_of_a_copy(tmp_path / "folded", tmp_path / "both" / FILE_NAME)


def overwrite_a_page(file):
    content = file.read_bytes()
    file.write_bytes(content[:-8192] + b"\xff" * 4096 + content[-4096:])


HARMS = {
    "newer threecard": lambda file: run_sql(file, "PRAGMA user_version = 99"),
    "not a threecard database": lambda file: run_sql(file, "PRAGMA application_id = 7"),
    "seats is missing": lambda file: run_sql(file, "DROP TABLE seats"),
    "no database": lambda file: file.write_bytes(b"my notes, not a database " * 99),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-1]),
    "empty": lambda file: file.write_bytes(b""),
    "is damaged": overwrite_a_page,
}


@pytest.mark.parametrize("cause", HARMS)
def test_a_bad_database_is_explained_and_left_alone(file, cause, monkeypatch):
    monkeypatch.setattr("threecard.table.store.database._CREATION_SECONDS", 0)
    HARMS[cause](file)
    before = file.read_bytes()
    for command in ("play", "serve --no-browser --port 0"):
        ran = cli(command, "--data", file.parent)
        assert ran.status == 2
        assert cause in " ".join(ran.err.split())
    assert file.read_bytes() == before


@pytest.mark.parametrize("name", ["damaged-column", "damaged-text", "wrong-total"])
def test_a_damaged_table_as_the_database_is_explained_and_left_alone(tmp_path, name):
    content = (DATA / "damaged" / f"{name}.sqlite3").read_bytes()
    (tmp_path / FILE_NAME).write_bytes(content)
    ran = cli("play --data", tmp_path, stdin="seats 1\n")
    assert ran.status == 2
    assert "is damaged" in " ".join(ran.err.split())
    assert (tmp_path / FILE_NAME).read_bytes() == content


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE hands SET cards = 'Ar 2c 3c'",
        "UPDATE hands SET cost_cents = '1/0'",
        "UPDATE table_state SET meters = '{}'",
        "UPDATE rule_sets SET toml = 'ties ='",
    ],
)
def test_a_stored_value_that_cannot_be_read_is_called_damage(file, damage):
    run_sql(file, damage)
    ran = cli("play --data", file.parent)
    assert ran.status == 2
    assert "is damaged" in " ".join(ran.err.split())


def test_an_unwritable_database(file, monkeypatch):
    assert "cannot be written" in cli("play --data", file / "inside").err
    connect = sqlite3.connect

    # Permissions do not bind root, so the file is opened as SQLite opens a read-only one.
    def read_only(path, **options):
        return connect(f"file:{path}?mode=ro" if path == file else path, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert "cannot be written" in cli("play --data", file.parent).err


def test_a_migration_keeps_the_data_and_a_failed_one_changes_nothing(file, monkeypatch):
    before = file.read_bytes()
    name = "threecard.table.store.database.MIGRATIONS"
    monkeypatch.setattr(name, (*MIGRATIONS, f"{WITH_COLOURS};\nnonsense"))
    with pytest.raises(StoreError):
        Database(file.parent)
    assert file.read_bytes() == before
    monkeypatch.setattr(name, (*MIGRATIONS, WITH_COLOURS))
    with closing(Database(file.parent)) as database:
        assert Table(database).state().open_round.number == 1
    assert run_sql(file, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


@pytest.mark.parametrize("words", ["DROP COLUMN", "RETURNING", "STRICT", "JSON_", "TOTAL("])
def test_the_store_needs_nothing_that_sqlite_3_34_may_lack_and_sums_no_floats(words, tmp_path):
    statements = list(MIGRATIONS)
    with closing(Database(tmp_path)) as database:
        with database.reading() as sql:
            sql.set_trace_callback(statements.append)
        Table(database).deal(1, {1: {"prime": 100}})
    assert any("top_ups" in statement for statement in statements[len(MIGRATIONS) :])
    assert words not in " ".join(statements).upper()


def test_a_failure_in_mid_settlement_undoes_the_decision_too(file, monkeypatch):
    with closing(Database(file.parent)) as database:
        table = Table(database)
        before = table.state()
        monkeypatch.setattr(ledger, "_add_to_totals", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            table.decide(1, 1, "play")
        assert table.state() == before
