"""Paytables as people type or paste them."""
