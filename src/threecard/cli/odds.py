"""`threecard odds`."""

from threecard import api
from threecard.cli.options import (
    BetOption,
    JsonOption,
    PaceOption,
    PaysOption,
    RulesOption,
    SetOption,
    StrategyOption,
    load_rules,
    load_stakes,
)
from threecard.cli.output import show
from threecard.core.amounts import read_pace
from threecard.present import shapes
from threecard.present.odds_view import odds_view


def run(
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    bet: BetOption = None,
    strategy: StrategyOption = "optimal",
    pace: PaceOption = "60",
    as_json: JsonOption = False,
) -> None:
    """What a table costs, counted exactly.

    With no --bet, every bet on offer is priced.

    \b
    Examples:
      threecard odds
      threecard odds --bet ante=10 --bet pair-plus=5 --pays pair-plus=1-4-6-30-40
      threecard odds --set exposed=1 --bet ante=10 --json
    """
    table, rate = load_rules(rules, pays, changes), read_pace(pace)
    odds = api.odds(table, cents=load_stakes(table, bet), strategy=strategy)
    show(table, lambda: shapes.odds_json(odds), lambda: odds_view(odds, rate), as_json, check=odds.bets)
