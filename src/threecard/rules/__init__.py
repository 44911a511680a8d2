"""Games as data, and the one place where a payout is decided."""
