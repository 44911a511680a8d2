"""Rule sets: reading them from files and options, and writing them back."""
