"""The small notations that rules are made of: cards, names of hands, conditions and pays."""
