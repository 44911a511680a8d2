"""One round at a table: the shuffle, the turns and the round log."""
