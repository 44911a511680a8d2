"""Opens the SQLite file, brings its schema up to date, and runs transactions. It never replaces a file."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager

import platformdirs

from threecard.core.errors import StoreError
from threecard.core.files import StrPath, user_path
from threecard.store.schema import APPLICATION_ID, MIGRATIONS

FILE_NAME = "threecard.sqlite3"
_WAIT_SECONDS = 15


class Database:
    """One connection, which threads take turns at. Other processes take turns through SQLite's own lock."""

    def __init__(self, folder: StrPath | None = None, migrations: Sequence[str] = MIGRATIONS) -> None:
        self.path = user_path(folder or platformdirs.user_data_dir("threecard", appauthor=False)) / FILE_NAME
        self._turn = threading.Lock()
        with self._errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self.path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        self._connection.row_factory = sqlite3.Row
        try:
            self._open(migrations)
        except BaseException:
            self.close()
            raise

    def _open(self, migrations: Sequence[str]) -> None:
        with self.reading() as sql:
            if lost := _tables_after(migrations[: self._version(len(migrations))]) - _tables(sql):
                raise sqlite3.DatabaseError(f"the table {min(lost)} is missing")
            if (verdict := sql.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        with self._errors():
            self._connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
            )
        with self.writing() as sql:
            for migration in migrations[self._version(len(migrations)) :]:
                for statement in migration.split(";\n"):  # `executescript` would commit half way
                    sql.execute(statement)
            sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")  # a write, so an unwritable file fails here
            sql.execute(f"PRAGMA user_version = {len(migrations)}")

    def _version(self, newest: int) -> int:
        owner, version, tables = (
            int(self._connection.execute(query).fetchone()[0])
            for query in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
        )
        if version > newest and owner == APPLICATION_ID:
            raise self._refusal(
                f"was written by a newer threecard (schema {version}; this one reads {newest})", "Upgrade"
            )
        if owner != APPLICATION_ID and (tables or version or owner):
            raise self._refusal("is not a threecard database", "Move it away")
        return version

    def _refusal(self, cause: str, remedy: str) -> StoreError:
        return StoreError(f"{self.path} {cause}. It was left as it is. {remedy}, or choose another folder with --data.")

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # a bug here, not a fault in the file
        except (OSError, sqlite3.DatabaseError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise self._refusal("is held by another program", "Close that program") from None
            if isinstance(error, OSError) or name.startswith(
                ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")
            ):
                raise self._refusal(f"cannot be written ({error})", "Check its permissions and the disk") from None
            raise self._refusal(f"is damaged ({error})", "Restore a backup, move it away") from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._turn, self._errors():
            self._connection.execute(begin)
            with self._connection:  # commits, or rolls back on any error
                yield self._connection

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("BEGIN IMMEDIATE")

    def close(self) -> None:
        with self._turn:
            self._connection.close()


def _tables(sql: sqlite3.Connection) -> set[str]:
    return {row[0] for row in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _tables_after(migrations: Sequence[str]) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.executescript(";".join(migrations))
        return _tables(sql)
