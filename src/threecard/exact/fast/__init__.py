"""Counters for particular rules. Each says what it saves, and is tested against a plain count."""
