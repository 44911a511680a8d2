"""Simulation: deal real cards and count outcomes. Nothing here knows a payout or an exact figure."""
