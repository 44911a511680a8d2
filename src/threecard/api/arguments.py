"""The arguments that the public functions share."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from pathlib import Path

from threecard.cards.ranking import Hand
from threecard.core.amounts import read_chance
from threecard.core.errors import RulesError, quoted
from threecard.core.files import StrPath
from threecard.text.rule_files.rules import Rules

# Stakes by bet. None is 1 credit on the Ante.
Cents = Mapping[str, int] | None
# Rules, or what `Rules.load` takes.
RulesLike = Rules | StrPath
# A name, the weakest hand to play, conditions, or a function.
StrategyLike = str | Callable[[Hand, tuple[str, ...]], str]


def as_rules(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str | Path):
        return Rules.load(rules)
    raise RulesError(
        f"{quoted(rules)} is not a set of rules. "
        "Give a Rules, a bundled set's name or a file's path."
    )


def risk_accepted(max_bust: float | Fraction | str) -> Fraction:
    share = float(max_bust) if isinstance(max_bust, Fraction) else max_bust
    return read_chance(share, what="a risk of going bust")
