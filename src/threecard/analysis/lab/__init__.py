"""Simulations, set beside the exact figures that they check."""
