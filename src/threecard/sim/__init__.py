"""Simulation: deal real cards and count outcomes. Nothing here knows a pay or an exact figure."""
