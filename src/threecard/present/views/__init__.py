"""Each answer as a list of blocks."""
