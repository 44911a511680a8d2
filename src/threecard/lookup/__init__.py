"""Rankings, conditions and strategies as NumPy tables. Nothing here counts or pays.

A comment such as `[hand, card]` names an array's axes, in these words:

hand            a set of cards, by its number in `hand_tables(size)`
level           a hand's place among all the scores of its ranking
orbit           the hands that differ only in the names of their suits; one of them is its canonical form
relabelling     a renaming of the suits. Each hand has one that gives its canonical form
view            the dealer's exposed cards, as a hand, under that relabelling of the seat's hand
spot            a seat's information set: its hand and a view
grade           a number that hands share when they agree on everything that the conditions ask of them
cell            a grade for each set of cards in a deal, and who is ahead. It decides every line
column          an outcome's place among those that one grade of the seat's hand can have
"""
