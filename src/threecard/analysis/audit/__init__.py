"""What a log of rounds says: mispayments, impossible rows, the cost of decisions, and patterns to review."""
