"""`threecard design`."""

from typing import Annotated

from typer import Argument, Option

from threecard.analysis.paytable_design import design_paytables
from threecard.cli.options import NO_STAKES, Given, with_shared_options
from threecard.core.names import split_pair
from threecard.present.analyst_view import design_view


@with_shared_options(but=NO_STAKES)
def run(
    given: Given,
    bet: Annotated[str, Argument(metavar="BET", help="A side bet, such as pair-plus.")],
    edge: Annotated[str, Option(metavar="LOW..HIGH", help="The house edge wanted, in percent.")],
    pin: Annotated[
        list[str] | None,
        Option(metavar="LINE=PAY", help="Hold a line to a pay (flush=4) or a range (trips=25..35). Repeatable."),
    ] = None,
    limit: Annotated[str, Option(metavar="N", help="How many paytables to list.")] = "10",
) -> None:
    """Find whole-number paytables with a given house edge.

    \b
    Examples:
      threecard design pair-plus --edge 2..4
      threecard design six-card --edge 8..9 --pin royal-flush=1000 --pin trips=5..7
    """
    table = given.rules
    found = design_paytables(table, bet, edge, [split_pair(text, "flush=4") for text in pin or ()], limit)
    given.show(found.to_dict, lambda: design_view(found))
