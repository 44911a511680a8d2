"""Exact figures: count the deals for each outcome, then price the counts with `settle`."""
