"""`threecard luck`."""

from typing import Annotated

from typer import Option

from threecard import api
from threecard.cli.options import (
    BetOption,
    HoursOption,
    JsonOption,
    PaceOption,
    PaysOption,
    RoundsOption,
    RulesOption,
    SetOption,
    StrategyOption,
    load_rules,
    load_stakes,
)
from threecard.cli.output import show
from threecard.core.amounts import read_cents, read_rounds
from threecard.present import shapes
from threecard.present.risk_view import luck_view


def run(
    net: Annotated[str, Option(metavar="CREDITS", help="What you won, or with a minus sign, lost.")],
    rounds: RoundsOption = None,
    hours: HoursOption = None,
    pace: PaceOption = "60",
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    bet: BetOption = None,
    strategy: StrategyOption = "optimal",
    as_json: JsonOption = False,
) -> None:
    """How unusual a result was.

    \b
    Example:
      threecard luck --rounds 180 --net -400 --bet ante=10 --bet pair-plus=5
    """
    table = load_rules(rules, pays, changes)
    cents = read_cents(net, what="a net result", signed=True)
    luck = api.luck(
        table,
        rounds=read_rounds(rounds, hours, pace),
        net_cents=cents,
        cents=load_stakes(table, bet),
        strategy=strategy,
    )
    show(table, lambda: shapes.luck_json(luck), lambda: luck_view(luck), as_json)
