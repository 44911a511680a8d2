"""What a game is and what it pays: conditions, wagers, meters and settlement. Nothing here reads or writes text."""
