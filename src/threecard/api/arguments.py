"""The arguments that the public functions share."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

from threecard.core.amounts import read_chance
from threecard.core.errors import RulesError, quoted
from threecard.core.files import StrPath
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import StrategyFunction

Cents = Mapping[str, int] | None  # by bet; None is 1 credit on the Ante


RulesLike = Rules | StrPath  # rules, or what `Rules.load` takes


StrategyLike = str | StrategyFunction  # a name, the weakest hand to play, conditions, or a function


def as_rules(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str | Path):
        return Rules.load(rules)
    raise RulesError(
        f"{quoted(rules)} is not a set of rules. Give a Rules, a bundled set's name or a file's path."
    )


def risk_accepted(max_bust: float | Fraction | str) -> Fraction:
    return read_chance(
        float(max_bust) if isinstance(max_bust, Fraction) else max_bust, what="a risk of going bust"
    )
