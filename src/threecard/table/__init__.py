"""A round at a table, with its shuffle and its limits; and in `store`, its ledger."""
