"""Outcomes as positions in an array of counts: a row for the seat's grade, a column for all that the dealer decides."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from threecard.lookup.hands import Array
from threecard.rules.games import Fact, Game
from threecard.rules.grades import COLOUR_GRADES, SIX_CARD_GRADES
from threecard.rules.outcome import SHOWDOWNS, Outcome, Tally


def fact_sizes(facts: frozenset[Fact]) -> tuple[int, int]:
    """How many six-card grades and how many colour grades the columns tell apart."""
    return len(SIX_CARD_GRADES) if "six_card" in facts else 1, len(COLOUR_GRADES) if "colour" in facts else 1


@cache
def outcome_grid(game: Game, facts: frozenset[Fact]) -> tuple[tuple[Outcome, ...], ...]:
    """[grade][column]. Columns run through showdown, then six-card grade, then colour, the last the fastest."""
    sixes, colours = fact_sizes(facts)
    columns = list(product(SHOWDOWNS, SIX_CARD_GRADES[:sixes], COLOUR_GRADES[:colours]))
    return tuple(tuple(Outcome(grade, *column) for column in columns) for grade in game.grader.grades)


def as_tally(game: Game, facts: frozenset[Fact], actions: Sequence[str | None], counts: Array) -> Tally:
    """From counts by [action, grade, column]."""
    grid = outcome_grid(game, facts)
    tally: Tally = {}
    for action, grade, column in np.argwhere(counts).tolist():
        key = actions[action], grid[grade][column]
        tally[key] = tally.get(key, 0) + int(counts[action, grade, column])
    return tally
