"""The command that writes the math report."""

from typing import Annotated

from typer import Option

from threecard import api
from threecard.analysis.lab.experiment import choose_seed
from threecard.cli.options import ForceOption, Given, with_shared_options
from threecard.core.amounts import read_count
from threecard.present.blocks import Text
from threecard.present.views.reading import reading_json


@with_shared_options()
def report(
    given: Given,
    output: Annotated[
        str, Option("--output", "-o", metavar="FILE", help="A name that ends in .html or .xlsx.")
    ],
    confidence: Annotated[
        str, Option(metavar="PERCENT", help="For the volatility index and the return bands.")
    ] = "95%",
    rounds: Annotated[
        str, Option(metavar="N", help="Rounds in the simulated cross-check.")
    ] = "10M",
    seed: Annotated[str, Option(metavar="S", help="The cross-check's seed.")] = "1",
    force: ForceOption = False,
) -> None:
    """Write the math report that a test lab asks for.

    Every bet on offer is covered. --bet sets the mix of stakes, which is otherwise one unit on each.

    \b
    Examples:
      threecard report -o report.html
      threecard report -o report.xlsx --rules mine.toml --confidence 90%
    """
    table = given.rules
    count, stakes = read_count(rounds, what="the number of rounds"), given.cents
    api.report(
        table,
        output,
        cents=stakes,
        strategy=given.strategy,
        confidence=confidence,
        rounds=count,
        seed=choose_seed(seed),
        force=force,
    )
    shape = {"file": output, "fingerprint": table.fingerprint}
    given.show(lambda: shape | reading_json(table), lambda: [Text(f"Wrote {output}.")])
