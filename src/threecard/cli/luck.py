"""`threecard luck`."""

from typing import Annotated

from typer import Option

from threecard import api
from threecard.cli.options import Given, HoursOption, PaceOption, RoundsOption, with_shared_options
from threecard.core.amounts import read_cents, read_rounds
from threecard.present.risk_view import luck_view


@with_shared_options()
def run(
    given: Given,
    net: Annotated[str, Option(metavar="CREDITS", help="What you won, or with a minus sign, lost.")],
    rounds: RoundsOption = None,
    hours: HoursOption = None,
    pace: PaceOption = "60",
) -> None:
    """How unusual a result was.

    \b
    Example:
      threecard luck --rounds 180 --net -400 --bet ante=10 --bet pair-plus=5
    """
    table = given.rules
    cents = read_cents(net, what="a net result", signed=True)
    luck = api.luck(
        table,
        rounds=read_rounds(rounds, hours, pace),
        net_cents=cents,
        cents=given.cents,
        strategy=given.strategy,
    )
    given.show(luck.to_dict, lambda: luck_view(luck))
