"""Paytable design."""

from collections.abc import Mapping

from threecard.analysis.design.paytables import Design, design_paytables
from threecard.api.arguments import Cents, RulesLike, as_rules
from threecard.core.errors import RulesError, quoted


def design(
    rules: RulesLike,
    bet: str,
    *,
    edge: str | tuple[float, float],
    pin: Mapping[str, int | str | tuple[int, int]] | None = None,
    limit: int = 10,
    cents: Cents = None,
) -> Design:
    """Find the nearest whole-number paytables whose house edge lies in `edge`.

    `edge` is in percent, as "2..4" or (2, 4). `pin` holds lines to one pay or to a range of pays.
    `cents` gives the stake to price the tables at.
    """
    if not isinstance(pin, Mapping | None):
        raise RulesError(
            f"{quoted(pin)} is not a mapping. Give pin as lines and pays, as in {{'flush': 4}}."
        )
    return design_paytables(as_rules(rules), bet, edge, (pin or {}).items(), limit, cents)
