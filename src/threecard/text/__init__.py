"""Reads and writes a game as people do: rule files, paytables, conditions, cards and reasons."""
