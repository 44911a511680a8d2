"""Amounts, names, files, errors and progress, on the standard library alone."""
