"""What a seat chooses: its stakes, its action and its strategy."""
