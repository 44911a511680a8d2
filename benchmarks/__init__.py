"""`make bench`: every speed target, measured beside baseline.c in one run."""
