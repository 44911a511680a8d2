"""Cards, ranking, money and distributions, on the standard library alone."""
