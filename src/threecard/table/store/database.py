"""Opens the SQLite file, brings its schema up to date, and runs transactions.

The file has a rollback journal and no write-ahead log, so after every transaction it holds the
whole table by itself. A damaged file is reported and left as it is.
"""

import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from fractions import Fraction
from pathlib import Path

import platformdirs

from threecard.core.errors import StoreError
from threecard.core.files import StrPath, user_path
from threecard.table.store.schema import APPLICATION_ID, MIGRATIONS, UNBALANCED_SEAT

FILE_NAME = "threecard.sqlite3"
_WAIT_SECONDS = 15
_CREATION_SECONDS = 1
_SMALLEST_PAGE_BYTES = 512
_MAGIC = b"SQLite format 3\0"
_HELD = ("SQLITE_BUSY", "SQLITE_LOCKED")
_UNWRITABLE = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")


class Database:
    """One connection that threads take turns at. Processes take turns through SQLite's lock.

    Errors name the file by its path, or by `shown_as` if it is only a copy of the user's file.
    """

    def __init__(
        self,
        folder: StrPath | None = None,
        *,
        shown_as: str = "",
    ) -> None:
        folder = folder or platformdirs.user_data_dir("threecard", appauthor=False)
        self.path = user_path(folder) / FILE_NAME
        # The site stores the file again whenever this count has grown.
        self.commits = 0
        self._lock = threading.Lock()
        self._shown_as = shown_as
        with self._explaining_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # A journal means that a write was cut off, and SQLite is about to undo it.
            if self.path.is_file() and not Path(f"{self.path}-journal").exists():
                _require_whole(self.path)
            self._connection = sqlite3.connect(
                self.path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        self._connection.row_factory = sqlite3.Row
        self._connection.create_function("add_fractions", 2, _add_fractions)
        self._connection.create_function("fraction_to_float", 1, lambda text: float(Fraction(text)))
        try:
            self._check_and_migrate()
        except BaseException:
            self.close()
            raise

    def _check_and_migrate(self) -> None:
        with self.reading() as sql:
            _require_structure(sql, MIGRATIONS[: self._version()])
        with self._explaining_errors():
            # This also folds into the file any write-ahead log that an earlier release left.
            # Without fullfsync, macOS reports a write as done while the drive still caches it.
            self._connection.executescript(
                "PRAGMA fullfsync = ON; PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA"
            )
        with self.writing() as sql:
            # The version is read again, since another process may have migrated the file by now.
            for migration in MIGRATIONS[self._version() :]:
                run_script(sql, migration)
            if row := sql.execute(UNBALANCED_SEAT).fetchone():
                raise sqlite3.DatabaseError(f"the stack of seat {row[0]} does not match its totals")
            # These are always written, so that an unwritable file is reported at once.
            sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            sql.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        # Foreign keys are enforced only now, because a migration may make a table again.
        self._connection.execute("PRAGMA foreign_keys = ON")

    def _version(self) -> int:
        """Return the file's schema version, which is 0 for a new file."""
        owner, version, has_tables = self._connection.execute(
            "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not has_tables and self.path.stat().st_size:
            cause = (
                f"holds no table. Its rounds may be in {FILE_NAME}-wal, where it was copied from"
            )
            raise self._refusal(cause, "Put that file beside it")
        if has_tables and (owner != APPLICATION_ID or version < 1):
            raise self._refusal("is not a threecard database", "Move it away")
        if version > len(MIGRATIONS):
            cause = f"was written by a newer threecard (schema {version})"
            raise self._refusal(cause, "Upgrade to open it")
        return int(version)

    def _refusal(self, cause: str, remedy: str) -> StoreError:
        if self._shown_as:
            return StoreError(f"{self._shown_as} {cause}.")
        return StoreError(
            f"{self.path} {cause}. It was left as it is. "
            f"{remedy}, or choose another folder with --data."
        )

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            # These are bugs in the program, and not faults in the file.
            raise
        except (OSError, sqlite3.DatabaseError, UnicodeDecodeError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(_HELD):
                raise self._refusal("is held by another program", "Close that program") from None
            if isinstance(error, OSError) or name.startswith(_UNWRITABLE):
                remedy = "Check its permissions and that its disk has room"
                raise self._refusal(f"cannot be written ({error})", remedy) from None
            raise self._refusal(f"is damaged ({error})", "Restore a backup, move it away") from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explaining_errors(), self._connection as sql:
            sql.execute(begin)
            yield sql

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """Begin a transaction that sees one state of the file."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Begin a transaction that commits when the block ends, or rolls back on any error."""
        with self._transaction("BEGIN IMMEDIATE") as sql:
            yield sql
        self.commits += 1

    def as_bytes(self) -> bytes:
        """Return the whole database as the content of a file."""
        with self._lock, self._explaining_errors(), tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, FILE_NAME)
            self._connection.execute("VACUUM INTO ?", (str(copy),))
            return copy.read_bytes()

    @staticmethod
    @contextmanager
    def scratch_copy(content: bytes) -> Iterator["Database"]:
        """Open a file's content as a temporary database, checked and brought up to date."""
        if not content.startswith(_MAGIC):
            raise StoreError("It is not a threecard database.")
        with tempfile.TemporaryDirectory() as folder:
            # Bytes 18 and 19 may ask for a write-ahead log, which SQLite in a browser cannot open.
            Path(folder, FILE_NAME).write_bytes(content[:18] + b"\1\1" + content[20:])
            with closing(Database(folder, shown_as="It")) as copy:
                yield copy

    def replace_with(self, other: "Database") -> None:
        """Take the other database's whole content, in one transaction."""
        with self._lock, self._explaining_errors():
            other._connection.backup(self._connection, progress=_stop_if_held)
        self.commits += 1

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def run_script(sql: sqlite3.Connection, script: str) -> None:
    """Run several statements inside the open transaction, which `executescript` would commit."""
    for statement in script.split(";\n"):
        sql.execute(statement)


def _add_fractions(first: str | int, second: str | int) -> str:
    return str(Fraction(first) + Fraction(second))


def _require_whole(path: Path) -> None:
    """Refuse what SQLite would not: it takes an empty file for a new one, and pads a short one."""
    if not path.stat().st_size:
        # Another process may be creating it at this moment.
        time.sleep(_CREATION_SECONDS)
    size = path.stat().st_size
    if not size:
        raise sqlite3.DatabaseError("it is empty")
    if size % _SMALLEST_PAGE_BYTES:
        raise sqlite3.DatabaseError("it was cut short, or is no database")


def _require_structure(sql: sqlite3.Connection, migrations: Sequence[str]) -> None:
    """Check that the file defines its tables as these migrations do, and that its pages fit."""
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(";".join(migrations))
        differing = _definitions(model) - _definitions(sql)
    if differing:
        name, _ = min(differing)
        raise sqlite3.DatabaseError(f"the table {name} is missing or altered")
    (verdict,) = sql.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def _definitions(sql: sqlite3.Connection) -> set[tuple[str, str]]:
    """Return each table's name and its SQL without spaces, which ALTER TABLE places its own way."""
    rows = sql.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
    return {(name, "".join(text.split())) for name, text in rows}


def _stop_if_held(status: int, *_: int) -> None:
    """Give up on a locked file. SQLite has already waited, and `backup` would try for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise StoreError("The present table is held by another program. Close that program.")
