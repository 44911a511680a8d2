"""Scorers, conditions and strategies as NumPy tables. Nothing here counts deals or pays them.

A comment such as `[hand, card]` names an array's axes, in these words:

hand         some cards, by their number in `hand_tables(size)`
level        a hand's place among all the scores that its scorer gives
relabelling  one of the 24 ways to rename the suits
orbit        the hands that relabellings turn into one another. One of them is its canonical form
view         what a seat knows of the dealer's exposed cards
spot         a seat's information set, which is its hand and a view
grade        a number that hands share when they agree on all that the conditions ask of them
cell         a grade for each part of a deal, and who is ahead. It decides every condition
column       an outcome's place among those that one grade of the seat's hand can have
"""
