"""The deck, and what makes one hand better than another."""
