"""What a log says: mispayments, impossible rows, the cost of decisions and patterns to review."""
