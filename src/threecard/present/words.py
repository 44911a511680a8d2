"""Numbers and stakes in words. Rounding happens here and nowhere earlier."""

import math
from collections.abc import Mapping
from fractions import Fraction

from threecard.core.amounts import credits
from threecard.core.names import listed, sentence
from threecard.rules.games import ANTE, BET_TITLES

Number = Fraction | float | int
USUAL_PACE = 60  # rounds an hour


def fixed(number: Number, decimals: int, *, sign: bool = False) -> str:
    """Never `-0.00`."""
    rounded = round(float(number), decimals) + 0.0
    return f"{rounded:{'+' if sign and rounded else ''},.{decimals}f}"


def percent(share: Number, decimals: int = 2, *, sign: bool = False) -> str:
    return fixed(share * 100, decimals, sign=sign) + "%"


def chance(share: Number) -> str:
    """A computed chance, which is good to 1e-8 and so is never shown as quite 0 or 1."""
    if share < 1e-8:
        return "under 1 in 100 million"
    if share < 0.0005:
        return f"1 in {float(f'{1 / share:.2g}'):,.0f}"
    return "over 99.9%" if share > 0.9995 else percent(share, 1 if share >= 0.01 else 2)


def one_in(share: Number) -> str:
    return fixed(1 / share, 1 if share > 0.001 else 0)


def money(cents: Number, *, sign: bool = False) -> str:
    """An average in credits, with enough decimals to show a small one."""
    size = abs(float(cents)) / 100
    return fixed(cents / 100, 2 if size >= 0.1 or not size else min(1 - math.floor(math.log10(size)), 6), sign=sign)


def plain(number: Number, digits: int = 10) -> str:
    """For a chart's table, which is also read by spreadsheets."""
    return f"{float(number):.{digits}g}"


def bet_name(bet: str) -> str:
    return ("the " if bet == ANTE else "") + BET_TITLES[bet]


def stakes_words(stakes: Mapping[str, int]) -> str:
    return listed(f"{credits(cents)} on {bet_name(bet)}" for bet, cents in stakes.items())


def action_title(action: str) -> str:
    return sentence(action.replace("-", " "))


def strategy_title(name: str) -> str:
    titles = {
        "optimal": "best play",
        "always": "always play",
        "mimic": "mimic the dealer",
        "simple": "the simple strategy",
    }
    return titles.get(name, f"play {name} or better")
