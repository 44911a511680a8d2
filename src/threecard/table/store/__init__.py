"""The table's ledger in SQLite."""
