"""The command that designs paytables."""

from typing import Annotated

from typer import Argument, Option

from threecard.analysis.design.paytables import design_paytables
from threecard.cli.options import Given, with_shared_options
from threecard.core.names import split_pair
from threecard.present.views.design import design_view


@with_shared_options(but=("strategy_text",))
def design(
    given: Given,
    bet: Annotated[
        str, Argument(metavar="BET", help="A side bet, such as pair-plus; or ante-bonus.")
    ],
    edge: Annotated[str, Option(metavar="LOW..HIGH", help="The house edge wanted, in percent.")],
    pin: Annotated[
        list[str] | None,
        Option(
            metavar="LINE=PAY",
            help="Hold a line to a pay (flush=4) or a range (trips=25..35). Repeatable.",
        ),
    ] = None,
    limit: Annotated[str, Option(metavar="N", help="How many paytables to list.")] = "10",
) -> None:
    """Find whole-number paytables with a given house edge.

    --bet gives the stake to price them at, which matters with a maximum win or a fixed prize.

    \b
    Examples:
      threecard design pair-plus --edge 2..4
      threecard design six-card --edge 8..9 --pin royal-flush=1000 --pin trips=5..7
      threecard design ante-bonus --edge 2..3 --bet ante=10
    """
    pins = [split_pair(text, "flush=4") for text in pin or ()]
    found = design_paytables(given.rules, bet, edge, pins, limit, given.cents)
    given.show(found.to_dict, lambda: design_view(found))
