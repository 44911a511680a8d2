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
    rack_card: Annotated[
        bool, Option("--rack-card", help="Write only the one-page card of rules and pays.")
    ] = False,
    force: ForceOption = False,
) -> None:
    """Write the math report that a test lab or a regulator asks for.

    It covers the bets that --bet names, or else every bet on offer with one unit on each.

    \b
    Examples:
      threecard report -o report.html
      threecard report -o report.xlsx --rules mine.toml --confidence 90%
      threecard report -o card.html --bet pair-plus=5 --rack-card
    """
    api.report(
        given.rules,
        output,
        cents=given.cents,
        strategy=given.strategy,
        confidence=confidence,
        rounds=read_count(rounds, what="the number of rounds"),
        seed=choose_seed(seed),
        rack_card=rack_card,
        force=force,
    )
    written = {"file": output, "fingerprint": given.rules.fingerprint}
    given.show(lambda: written | reading_json(given.rules), lambda: [Text(f"Wrote {output}.")])
