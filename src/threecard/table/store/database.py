"""Opens the SQLite file, brings its schema up to date, and runs transactions. It never discards a damaged file."""

import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

import platformdirs

from threecard.core.errors import StoreError
from threecard.core.files import StrPath, user_path
from threecard.table.store.schema import APPLICATION_ID, MIGRATIONS

FILE_NAME = "threecard.sqlite3"
_WAIT_SECONDS = 15
_CREATION_SECONDS = 1
_SMALLEST_PAGE = 512
_UNWRITABLE = "Check its permissions, and that its disk has room and is not a network folder"
_MAGIC = b"SQLite format 3\0"


class Database:
    """One connection, which threads take turns at. Other processes take turns through SQLite's own lock."""

    def __init__(
        self,
        folder: StrPath | None = None,
        migrations: Sequence[str] = MIGRATIONS,
        *,
        shown_as: str = "",
        one_file: bool = False,
    ) -> None:
        """With `one_file` there is no write-ahead log, so after each change the file alone holds everything."""
        self.path = (
            user_path(folder or platformdirs.user_data_dir("threecard", appauthor=False))
            / FILE_NAME
        )
        self.commits = 0  # so far, through this object
        self._turn, self._shown_as = threading.Lock(), shown_as or str(self.path)
        with self._errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._require_whole()
            self._connection = sqlite3.connect(
                self.path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        self._connection.row_factory = sqlite3.Row
        try:
            self._open(migrations, "DELETE" if one_file else "WAL")
        except BaseException:
            self.close()
            raise

    def _require_whole(self) -> None:
        """SQLite takes an empty file for a new one, and reads a page that was cut short as if it ended in zeros."""
        if not self.path.is_file():
            return
        status = self.path.stat()
        if status.st_size % _SMALLEST_PAGE:
            with self.path.open("rb") as file:
                if file.read(len(_MAGIC)) == _MAGIC:
                    raise sqlite3.DatabaseError("it was cut short")
        if not status.st_size:
            time.sleep(_CREATION_SECONDS)  # another process may be creating it at this moment
            if not self.path.stat().st_size:
                raise sqlite3.DatabaseError("it is empty")

    def _open(self, migrations: Sequence[str], journal: str) -> None:
        with self.reading() as sql:
            if lost := _tables_after(migrations[: self._version(len(migrations))]) - _tables(sql):
                raise sqlite3.DatabaseError(f"the table {min(lost)} is missing")
            if (verdict := sql.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        with self._errors():
            self._connection.executescript(
                f"PRAGMA journal_mode = {journal}; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
            )
        with self.writing() as sql:
            for migration in migrations[self._version(len(migrations)) :]:
                for statement in migration.split(";\n"):  # `executescript` would commit half way
                    sql.execute(statement)
            sql.execute(
                f"PRAGMA application_id = {APPLICATION_ID}"
            )  # a write, so an unwritable file fails here
            sql.execute(f"PRAGMA user_version = {len(migrations)}")

    def _version(self, newest: int) -> int:
        owner, version, tables = (
            int(self._connection.execute(query).fetchone()[0])
            for query in (
                "PRAGMA application_id",
                "PRAGMA user_version",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if version > newest and owner == APPLICATION_ID:
            raise StoreError(
                f"{self._shown_as} was written by a newer threecard (schema {version}; this one reads {newest}), and "
                "was left as it is. Upgrade to open it."
            )
        if owner != APPLICATION_ID and (tables or version or owner):
            raise self._refusal("is not a threecard database", "Move it away")
        return version

    def _refusal(self, cause: str, remedy: str) -> StoreError:
        if self._shown_as != str(self.path):
            return StoreError(f"{self._shown_as} {cause}.")
        return StoreError(
            f"{self.path} {cause}. It was left as it is. {remedy}, or choose another folder with --data."
        )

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
                raise self._refusal(f"cannot be written ({error})", _UNWRITABLE) from None
            raise self._refusal(f"is damaged ({error})", "Restore a backup, move it away") from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._turn, self._errors():
            self._connection.execute(begin)
            with self._connection:  # commits, or rolls back on any error
                yield self._connection

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN IMMEDIATE") as sql:
            yield sql
        self.commits += 1

    def as_bytes(self) -> bytes:
        """The whole database, as a file that stands alone."""
        with (
            self._turn,
            self._errors(),
            tempfile.TemporaryDirectory() as folder,
        ):  # not every SQLite has `serialize`
            with closing(sqlite3.connect(Path(folder) / FILE_NAME)) as copy:
                copy.execute("PRAGMA synchronous = OFF")
                self._connection.backup(copy, progress=_unless_held)
            return _without_wal((Path(folder) / FILE_NAME).read_bytes())

    @staticmethod
    @contextmanager
    def scratch_copy(content: bytes) -> Iterator["Database"]:
        """A file's content, checked and brought up to date."""
        if not content.startswith(_MAGIC):
            raise StoreError("It is not a threecard database.")
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / FILE_NAME).write_bytes(_without_wal(content))
            with closing(Database(folder, shown_as="It")) as copy:
                yield copy

    def become(self, other: "Database") -> None:
        """Take the other's whole content, in one transaction."""
        with self._turn, self._errors():
            size = self._connection.execute("PRAGMA page_size").fetchone()[
                0
            ]  # which a write-ahead log fixes
            other._connection.executescript(
                f"PRAGMA journal_mode = DELETE; PRAGMA page_size = {size:d}; VACUUM"
            )
            other._connection.backup(self._connection, progress=_unless_held)
        self.commits += 1

    def close(self) -> None:
        with self._turn:
            self._connection.close()


def _unless_held(status: int, *_: int) -> None:
    """SQLite has waited its time by now, and `backup` would go on trying for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        error = sqlite3.OperationalError("the database is locked")
        error.sqlite_errorname = "SQLITE_BUSY"
        raise error


def _without_wal(content: bytes) -> bytes:
    """Two bytes of the header say that a write-ahead log goes with the file, and SQLite in a browser has none."""
    return content[:18] + b"\1\1" + content[20:]


def _tables(sql: sqlite3.Connection) -> set[str]:
    return {row[0] for row in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _tables_after(migrations: Sequence[str]) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.executescript(";".join(migrations))
        return _tables(sql)
