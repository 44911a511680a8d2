"""What a table costs one seat, bet by bet."""
