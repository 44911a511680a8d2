"""Draws blocks for a terminal, a page or a workbook."""
