"""Tables side by side, at the same stakes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from threecard.core.errors import RulesError, located
from threecard.core.shown import Result, published
from threecard.exact.pricing import round_mean
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import rules_title
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy

MOST_TABLES = 12


class ComparedTable(NamedTuple):
    rules: Rules
    cents: Stakes
    mean_cents: Fraction  # of the whole round
    house_edge: Fraction  # the loss over the Ante, or with no Ante over all the stakes


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    tables: tuple[ComparedTable, ...]  # in the order given

    @published
    def best(self) -> int:
        """The place of the table that costs least; of equals, the first."""
        return max(range(len(self.tables)), key=lambda at: self.tables[at].mean_cents)


def compare_tables(
    tables: Sequence[Rules], cents: Mapping[str, int] | None, strategy: object
) -> Comparison:
    """Price each table at the same stakes. Every table must offer every bet that is staked."""
    if not 2 <= len(tables) <= MOST_TABLES:
        raise RulesError(
            f"A comparison takes 2 to {MOST_TABLES} tables, and this has {len(tables)}."
        )
    if cents is None:
        cents = check_stakes(tables[0], None)
    compared = []
    for number, rules in enumerate(tables, 1):
        with located(f"Table {number} ({rules_title(rules)})"):
            stakes = check_stakes(rules, cents)
            mean = round_mean(rules, stakes, read_strategy(rules, strategy))
        staked = stakes.get(ANTE) or sum(stakes.values())
        compared.append(ComparedTable(rules, stakes, mean, -mean / staked))
    return Comparison(tuple(compared))
