"""Counters for particular kinds of rules. Each says what it saves, and is tested by a plain count."""
