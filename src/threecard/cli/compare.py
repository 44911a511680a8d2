"""`threecard compare`."""

from typing import Annotated

from typer import Argument

from threecard import api
from threecard.cli.options import Given, PaceOption, with_shared_options
from threecard.cli.output import make_console, print_json
from threecard.core.amounts import read_pace
from threecard.present.compare_view import comparison_view
from threecard.present.reading_view import reading_json, warnings_view
from threecard.present.terminal import draw
from threecard.rules.model import Rules


@with_shared_options(but=("source", "pays", "changes"))
def run(
    given: Given,
    tables: Annotated[list[str], Argument(metavar="RULES RULES...", help="Each a name, a file, or rules on one line.")],
    pace: PaceOption = "60",
) -> None:
    """Set tables side by side, and say which costs less.

    \b
    Examples:
      threecard compare standard original --bet ante=10 --bet pair-plus=5
      threecard compare face-up ultimate 'standard | ante-bonus=1-3-4' mine.toml
    """
    compared, rate = [Rules.load(text) for text in tables], read_pace(pace)
    comparison = api.compare(compared, cents=given.stakes_under(compared[0]), strategy=given.strategy)
    if given.as_json:
        print_json(comparison.to_dict())
    else:
        warnings = dict.fromkeys(text for rules in compared for text in reading_json(rules)["warnings"])
        draw(make_console(), [*warnings_view(warnings), *comparison_view(comparison, rate)])
