"""Numbers and stakes in words. Rounding happens here and nowhere earlier."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction

from threecard.core.amounts import credits
from threecard.core.names import listed, sentence
from threecard.game.model import Game
from threecard.game.wager import ANTE

Number = Fraction | float | int
USUAL_PACE = 60  # rounds an hour


def fixed(number: Number, decimals: int, *, sign: bool = False) -> str:
    """Round a number to so many decimals. Zero never gets a sign.

    >>> fixed(-0.001, 2), fixed(1234.5, 1, sign=True)
    ('0.00', '+1,234.5')
    """
    rounded = round(float(number), decimals) + 0.0
    plus = "+" if sign and rounded > 0 else ""
    return f"{plus}{rounded:,.{decimals}f}"


def percent(share: Number, decimals: int = 2, *, sign: bool = False) -> str:
    return fixed(share * 100, decimals, sign=sign) + "%"


def chance(share: Number) -> str:
    """Write a computed chance. It is good to 1e-8, so it is never shown as quite 0 or 1."""
    if share < 1e-8:
        return "under 1 in 100 million"
    if share < 0.0005:
        two_digits = float(f"{1 / float(share):.2g}")
        return f"1 in {two_digits:,.0f}"
    if share > 0.9995:
        return "over 99.9%"
    return percent(share, 1 if share >= 0.01 else 2)


def one_in(share: Number) -> str:
    return fixed(1 / share, 1 if share > 0.001 else 0)


def significant(number: Number, *, sign: bool = False, most_decimals: int = 10) -> str:
    """Write a number with two decimals, or with as many more as it takes to show two digits.

    >>> significant(3.14159), significant(0.000337)
    ('3.14', '0.00034')
    """
    needed = 1 - math.floor(math.log10(abs(float(number)))) if number else 2
    return fixed(number, min(max(needed, 2), most_decimals), sign=sign)


def money(cents: Number, *, sign: bool = False) -> str:
    """Write an average in credits, with enough decimals to show a small one."""
    return significant(cents / 100, sign=sign, most_decimals=6)


def plain(number: Number, digits: int = 10) -> str:
    """Write a number so that a spreadsheet can read it."""
    return f"{float(number):.{digits}g}"


def bet_name(rules: Game, bet: str) -> str:
    """Return a bet's title as it stands in a sentence: `the Ante`, but `Pair Plus`."""
    if bet == ANTE or not rules.wagers[bet].takes_a_stake:
        return f"the {rules.title(bet)}"
    return rules.title(bet)


def stakes_words(rules: Game, stakes: Mapping[str, int]) -> str:
    """List the stakes, and the bets that must be made with the Ante."""
    tied = dict.fromkeys(rules.tied_bets, stakes[ANTE]) if ANTE in stakes else {}
    every = {**stakes, **tied}
    return listed(
        f"{credits(every[bet])} on {bet_name(rules, bet)}" for bet in rules.wagers if bet in every
    )


def action_title(action: str) -> str:
    return sentence(action.replace("-", " "))


def strategy_title(name: str) -> str:
    titles = {
        "optimal": "best play",
        "always": "always play",
        "mimic": "mimic the dealer",
        "simple": "the simple strategy",
        "chart": "the strategy card",
    }
    if re.fullmatch(r"\w(-\w){2,3}", name):
        return f"play {name} or better"
    if re.fullmatch(r"[\w-]+ or (lower|less|more)", name):
        return f"play {name}"
    shortened = name if len(name) <= 120 else name[:117] + "..."
    return titles.get(name, f'the strategy "{shortened}"')


def doing(action: str) -> str:
    verb, _, size = action.partition("-")
    return f"{verb}ing {size}".strip()


def mistake_sentence(action: str, best_action: str, cost_cents: Fraction) -> str:
    return (
        f"{sentence(doing(action))} gave up {money(cost_cents)} credits on average. Best was to "
        f"{best_action.replace('-', ' ')}."
    )


def net_sentence(net_cents: int) -> str:
    if not net_cents:
        return "Broke even"
    return f"{'Won' if net_cents > 0 else 'Lost'} {credits(abs(net_cents))}"
