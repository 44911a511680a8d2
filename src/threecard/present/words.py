"""Numbers and stakes in words. Rounding happens here and nowhere earlier."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction

from threecard.core.amounts import credits
from threecard.core.names import listed, sentence
from threecard.game.wager import ANTE
from threecard.text.rule_files.rules import Rules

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
    return fixed(
        cents / 100,
        2 if size >= 0.1 or not size else min(1 - math.floor(math.log10(size)), 6),
        sign=sign,
    )


def plain(number: Number, digits: int = 10) -> str:
    """For a chart's table, which is also read by spreadsheets."""
    return f"{float(number):.{digits}g}"


def significant(number: Number, *, sign: bool = False) -> str:
    """With two decimals, or as many more as it takes to show two digits."""
    size = abs(float(number))
    return fixed(
        number, min(max(2, 1 - math.floor(math.log10(size))), 10) if size else 2, sign=sign
    )


def bet_name(rules: Rules, bet: str) -> str:
    return ("the " if bet == ANTE or not rules.wagers[bet].takes_a_stake else "") + rules.title(bet)


def stakes_words(rules: Rules, stakes: Mapping[str, int]) -> str:
    """With the bets that come with the Ante."""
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
    if re.fullmatch(r"\w-\w-\w or lower", name):
        return f"play {name}"
    return titles.get(name, f'the strategy "{name if len(name) <= 120 else name[:117] + "..."}"')


def doing(action: str) -> str:
    verb, _, size = action.partition("-")
    return f"{verb}ing {size}".strip()


def mistake_sentence(action: str, best_action: str, cost_cents: Fraction) -> str:
    return (
        f"{sentence(doing(action))} gave up {money(cost_cents)} credits on average. Best was to "
        f"{best_action.replace('-', ' ')}."
    )


def net_sentence(net_cents: int) -> str:
    return (
        f"{'Won' if net_cents > 0 else 'Lost'} {credits(abs(net_cents))}"
        if net_cents
        else "Broke even"
    )
