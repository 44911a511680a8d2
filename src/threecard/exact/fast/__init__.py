"""Counters for particular shapes of deal. `tests/exact` sets each beside a plain count."""
