"""Finds paytables with a given house edge."""
