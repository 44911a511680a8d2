"""Opens a table that was saved to a file, in place of the present one."""

import itertools
import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection

from threecard.cards.deck import require_count, require_distinct
from threecard.core.errors import FileError, StoppedError, StoreError
from threecard.core.progress import tracked
from threecard.table.store.database import Database
from threecard.table.store.records import read_rounds
from threecard.table.store.saved_rules import saved_rules
from threecard.table.store.table import Table
from threecard.text.seat.choices import check_stakes

MOST_FILE_BYTES = 200_000_000
_ROUNDS_AT_ONCE = 500
_UNBALANCED = """
SELECT seat FROM stacks s JOIN sittings ON id = sitting WHERE balance_cents != start_cents
  + (SELECT total(cents) FROM top_ups t WHERE (t.sitting, t.seat) = (s.sitting, s.seat))
  + (SELECT total(cents) FROM posted p WHERE (p.sitting, p.seat) = (s.sitting, s.seat))
"""
_POSTED = """
WITH posted AS (SELECT sitting, seat, sum(cents) AS cents FROM entries JOIN rounds ON number = round GROUP BY 1, 2)
"""


def open_table_file(table: Table, content: bytes) -> Path | None:
    """If the present table has any history, a copy of it is left beside the database. Returns where."""
    database = table.database
    try:
        with database.scratch_copy(content) as opened:
            _require_readable(opened)
            with database.reading() as sql:
                used = sql.execute(
                    "SELECT 1 FROM rounds UNION SELECT 1 FROM saved_rules LIMIT 1"
                ).fetchone()
            kept = _set_aside(database) if used else None
            database.become(opened)
    except OSError as error:
        raise StoreError(
            f"The present table could not be set aside ({error.strerror}), so it stays."
        ) from None
    except StoreError as error:
        raise FileError(
            f"That file cannot be opened, so the table stays as it was. {error}"
        ) from None
    return kept


def _set_aside(database: Database) -> Path:
    """Under a name that nothing had, and on the disk before anything is replaced."""
    content, stamp = database.as_bytes(), time.strftime("%Y%m%d-%H%M%S")
    for number in itertools.count(1):
        kept = database.path.with_name(f"replaced-{stamp}-{number}.sqlite3")
        with suppress(FileExistsError):
            kept.touch(exist_ok=False)
            break
    try:
        with kept.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        kept.unlink()  # half a copy would pass for one
        raise
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(kept.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return kept


def _require_readable(database: Database) -> None:
    """SQLite checks its own structure, and not what we keep in it. So read all of that."""
    try:
        table = Table(database)
        state = table.state()
        if state.open_round:
            table.advice()  # a round that cannot be finished here would leave the table stuck
        saved_rules(database)
        with database.reading() as sql:
            _require_sound_ledger(sql)
            for first in tracked("Reading the table", range(1, state.next_round, _ROUNDS_AT_ONCE)):
                _require_sound_rounds(
                    sql, first, min(first + _ROUNDS_AT_ONCE, state.next_round) - 1
                )
        if not {*state.rules.table.meters} <= {*state.meters}:
            raise ValueError("a meter is missing.")
    except (StoreError, StoppedError):
        raise
    except Exception as error:  # damage can surface as nearly any error
        raise StoreError(f"It is damaged: {error}") from None


def _require_sound_ledger(sql: Connection) -> None:
    if (
        sql.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok"
        or sql.execute("PRAGMA foreign_key_check").fetchone()
    ):
        raise ValueError("its records do not fit together.")
    if wrong := sql.execute(_POSTED + _UNBALANCED).fetchone():
        raise ValueError(f"the stack of seat {wrong[0]} does not match its ledger.")


def _require_sound_rounds(sql: Connection, first: int, last: int) -> None:
    query = "SELECT round, seat, sum(cents) FROM entries WHERE round BETWEEN ? AND ? GROUP BY 1, 2"
    posted = {(number, seat): cents for number, seat, cents in sql.execute(query, (first, last))}
    records = read_rounds(sql, first, last)
    if len(records) != last - first + 1:
        raise ValueError("a round is missing.")
    for record in records:
        dealt, shape = record.round, record.round.rules.shape
        datetime.fromisoformat(record.dealt_at)
        require_count(
            dealt.dealer + dealt.board, shape.dealer_cards + dealt.rules.board, "The dealer's hand"
        )
        require_distinct(
            [*dealt.dealer, *dealt.board, *(card for seat in dealt.seats for card in seat.cards)]
        )
        for seat in dealt.seats:
            require_count(seat.cards, shape.seat_cards, "A hand")
            settled = record.hands[seat.number].settlement
            known = {*check_stakes(dealt.rules, seat.stakes)} == {*seat.stakes} and {
                *dealt.rules.meters
            } <= {*dealt.meters}
            known &= {seat.action, record.hands[seat.number].best_action} <= {
                None,
                *dealt.rules.actions,
            }
            known &= all(dealt.rules.title(line.bet) for line in (settled.lines if settled else ()))
            if not known or (
                not dealt.to_act
                and (not settled or settled.net_cents != posted[dealt.number, seat.number])
            ):
                raise ValueError(f"round {dealt.number} does not match its rules or the ledger.")
