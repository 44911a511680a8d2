"""The rankings and strategies of the lower layers as NumPy tables. Nothing here counts or pays."""
