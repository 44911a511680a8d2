"""Rules are made of these small notations: cards, names of hands, conditions and pays."""
