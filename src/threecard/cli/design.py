"""`threecard design`."""

from typing import Annotated

from typer import Argument, Option

from threecard.analysis.paytable_design import design_paytables
from threecard.cli.options import (
    JsonOption,
    PaysOption,
    RulesOption,
    SetOption,
    load_rules,
)
from threecard.cli.output import show
from threecard.present import shapes
from threecard.present.analyst_view import design_view
from threecard.rules.model import split_pair


def run(
    bet: Annotated[str, Argument(metavar="BET", help="A side bet, such as pair-plus.")],
    edge: Annotated[str, Option(metavar="LOW..HIGH", help="The house edge wanted, in percent.")],
    pin: Annotated[
        list[str] | None,
        Option(metavar="LINE=PAY", help="Hold a line to a pay (flush=4) or a range (trips=25..35). Repeatable."),
    ] = None,
    limit: Annotated[str, Option(metavar="N", help="How many paytables to list.")] = "10",
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find whole-number paytables with a given house edge.

    \b
    Examples:
      threecard design pair-plus --edge 2..4
      threecard design six-card --edge 8..9 --pin royal-flush=1000 --pin trips=5..7
    """
    table = load_rules(rules, pays, changes)
    found = design_paytables(table, bet, edge, [split_pair(text, "flush=4") for text in pin or ()], limit)
    show(table, lambda: shapes.design_json(found), lambda: design_view(found), as_json)
