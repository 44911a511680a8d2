"""Opens a table that was saved to a file, in place of the present one."""

import time

from threecard.core.errors import FileError, StoreError
from threecard.store.records import TableState
from threecard.store.table import Table

MOST_FILE_BYTES = 200_000_000


def open_table_file(table: Table, content: bytes) -> TableState:
    """If the present table has any history, a copy of it is left beside the database."""
    database = table.database
    try:
        with database.scratch_copy(content) as opened:
            incoming = Table(opened)
            if incoming.state().open_round:
                incoming.advice()  # a round that cannot be finished here would leave the table stuck
            with database.reading() as sql:
                used = sql.execute("SELECT 1 FROM rounds UNION SELECT 1 FROM saved_rules LIMIT 1").fetchone()
            if used:
                kept = database.path.with_name(f"replaced-{time.strftime('%Y%m%d-%H%M%S')}.sqlite3")
                kept.write_bytes(database.as_bytes())
            database.become(opened)
    except OSError as error:
        raise StoreError(f"The present table could not be set aside ({error.strerror}), so it stays.") from None
    except StoreError as error:
        raise FileError(f"That file cannot be opened, so the table stays as it was. {error}") from None
    return table.state()
