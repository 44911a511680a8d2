"""Opens a table that was saved to a file, in place of the present one.

SQLite checks its own structure, but not what is kept in it. So before a file replaces anything,
every round in it is settled again from its cards, and its ledger and totals are posted afresh and
compared with the stored ones.
"""

import os
import tempfile
import time
from pathlib import Path
from sqlite3 import Connection

from threecard.core.errors import FileError, StoppedError, StoreError
from threecard.core.progress import tracked
from threecard.game.model import FOLD
from threecard.table.store import ledger
from threecard.table.store.database import Database, run_script
from threecard.table.store.records import RoundRecord, read_round, stored_rules
from threecard.table.store.table import Table, check_name
from threecard.text.seat.choices import check_stakes
from threecard.text.wording.settlement import Settlement

MOST_FILE_BYTES = 200_000_000

# This query names the first fault that it finds among the values that are not worked out afresh.
_FAULTS = """
SELECT 'its indexes do not fit its records' FROM pragma_integrity_check
  WHERE integrity_check != 'ok'
UNION ALL SELECT 'a record refers to one that is missing' FROM pragma_foreign_key_check
UNION ALL SELECT 'its seating is impossible' FROM table_state
  WHERE seat_count NOT IN (SELECT number FROM seats) OR banker NOT IN (SELECT number FROM seats)
    OR banker > seat_count OR bank_rotates NOT IN (0, 1)
    OR sitting != (SELECT max(id) FROM sittings)
    OR (SELECT count(*) FROM stacks) != 7 * (SELECT count(*) FROM sittings)
UNION ALL SELECT 'round ' || number || ' has an impossible time or banker' FROM rounds
  WHERE number < 1 OR dealt_at IS NOT strftime('%Y-%m-%dT%H:%M:%SZ', dealt_at)
    OR (banker IS NULL) != (banker_name IS NULL)
UNION ALL SELECT 'round ' || round || ' was never settled' FROM hands
  WHERE lines IS NULL AND round < (SELECT max(number) FROM rounds)
UNION ALL SELECT 'a new stack is of the wrong size' FROM top_ups JOIN sittings ON id = sitting
  WHERE cents != start_cents
"""
_NAMES = """
SELECT name FROM seats UNION SELECT name FROM hands UNION SELECT name FROM top_ups
UNION SELECT name FROM saved_rules UNION SELECT banker_name FROM rounds WHERE banker
"""
_POSTED_TABLES = ("entries", "stacks", "stack_points")
_CLEAR_THE_LEDGER = """
DELETE FROM entries;
DELETE FROM stack_points;
UPDATE stacks SET balance_cents = (SELECT start_cents FROM sittings WHERE id = sitting),
  rounds = 0, net_cents = 0, expected_cents = '0', mistakes_cents = '0', bank_fees_cents = 0
"""


def open_table_file(table: Table, content: bytes) -> Path | None:
    """Replace the table with the one in a file's content.

    If the present table has any rounds or saved rules, it is first copied beside the database, and
    the path of that copy is returned.
    """
    try:
        with Database.scratch_copy(content) as opened:
            _require_sound(opened)
            kept = _set_aside(table.database)
            table.database.replace_with(opened)
    except OSError as error:
        raise StoreError(
            f"The present table could not be set aside ({error.strerror}), so it stays."
        ) from None
    except StoreError as error:
        raise FileError(
            f"That file cannot be opened, so the table stays as it was. {error}"
        ) from None
    return kept


def _set_aside(database: Database) -> Path | None:
    """Copy a database that has been used to a new file, and wait until that is on the disk."""
    with database.reading() as sql:
        if not sql.execute("SELECT 1 FROM rounds UNION ALL SELECT 1 FROM saved_rules").fetchone():
            return None
    content = database.as_bytes()
    prefix = time.strftime("replaced-%Y%m%d-%H%M%S-")
    descriptor, name = tempfile.mkstemp(".sqlite3", prefix, database.path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
    except OSError:
        # Half a copy would pass for a whole one.
        Path(name).unlink()
        raise
    return Path(name)


def _require_sound(database: Database) -> None:
    try:
        table = Table(database)
        state = table.state()
        with database.writing() as sql:
            if fault := sql.execute(_FAULTS).fetchone():
                raise ValueError(fault[0])
            for (name,) in sql.execute(_NAMES):
                check_name(name)
            for (toml,) in sql.execute("SELECT toml FROM rule_sets"):
                stored_rules(toml)
            for name, toml in sql.execute("SELECT name, toml FROM saved_rules"):
                if stored_rules(toml).name != name:
                    raise ValueError("a saved rule set is under another's name")
            _replay(sql, state.next_round)
        # A round that cannot be finished here would leave the table stuck.
        if state.open_round:
            table.advice()
    except (StoreError, StoppedError):
        raise
    # Damage can surface as nearly any error.
    except Exception as error:
        raise StoreError(f"It is damaged ({error}).") from None


def _replay(sql: Connection, next_round: int) -> None:
    """Post every new stack and round afresh, and check that this gives what was stored."""
    for name in _POSTED_TABLES:
        sql.execute(f"CREATE TEMP TABLE stored_{name} AS SELECT * FROM {name}")
    run_script(sql, _CLEAR_THE_LEDGER)
    for number in tracked("Reading the table", range(1, next_round + 1)):
        query = "SELECT sitting, seat, cents FROM top_ups WHERE before_round = ?"
        for top_up in sql.execute(query, (number,)):
            ledger.add_to_stack(sql, *top_up)
        if number < next_round:
            record = read_round(sql, number)
            _require_as_dealt(record)
            ledger.post_round(sql, record)
    for name in _POSTED_TABLES:
        differences = sql.execute(
            f"SELECT * FROM (SELECT * FROM {name} EXCEPT SELECT * FROM stored_{name}) UNION ALL"
            f" SELECT * FROM (SELECT * FROM stored_{name} EXCEPT SELECT * FROM {name})"
        )
        if differences.fetchone():
            raise ValueError("its stacks and totals do not match its rounds")


def _require_as_dealt(record: RoundRecord) -> None:
    """Check that a round's cards, stakes and actions are possible, and give its stored result."""
    dealt = record.round
    rules = dealt.rules
    # Settling checks the cards, so an open round is settled as if its other seats had folded.
    while dealt.to_act:
        dealt = dealt.decide(dealt.to_act.number, FOLD)
    for seat, settlement in zip(dealt.seats, dealt.settled().seats, strict=True):
        hand = record.hands[seat.number]
        possible = (
            check_stakes(rules, seat.stakes) == seat.stakes
            and hand.best_action in (None, *rules.actions)
            and bool(hand.settlement) != bool(record.round.to_act)
        )
        if not possible or (
            hand.settlement and _fixed_pays(hand.settlement) != _fixed_pays(settlement)
        ):
            raise ValueError(f"round {dealt.number} does not match its rules and cards")


def _fixed_pays(settlement: Settlement) -> set[tuple[str, int, int]]:
    """Return each line's title, stake and net, but none of a progressive's.

    Stored rounds may have paid a whole meter to each of several winners, who now would share it.
    """
    rules = settlement.rules
    progressives = [bet for bet, wager in rules.wagers.items() if wager.meters]
    return {
        (rules.title(line.bet), line.stake_cents, line.net_cents)
        for line in settlement.lines
        if line.bet not in progressives
    }
