"""`threecard report`."""

from typing import Annotated

from typer import Option

from threecard import api
from threecard.analysis.rig import choose_seed
from threecard.cli.options import (
    BetOption,
    JsonOption,
    PaysOption,
    RulesOption,
    SetOption,
    StrategyOption,
    load_rules,
    load_stakes,
)
from threecard.cli.output import show
from threecard.core.amounts import read_count
from threecard.present.blocks import Text


def run(
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="A name that ends in .html or .xlsx.")],
    confidence: Annotated[
        str, Option(metavar="PERCENT", help="For the volatility index and the return bands.")
    ] = "95%",
    rounds: Annotated[str, Option(metavar="N", help="Rounds in the simulated cross-check.")] = "10M",
    seed: Annotated[str, Option(metavar="S", help="The cross-check's seed.")] = "1",
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    bet: BetOption = None,
    strategy: StrategyOption = "optimal",
    as_json: JsonOption = False,
) -> None:
    """Write the math report that a test lab asks for.

    Every bet on offer is covered. --bet sets the mix of stakes, which is otherwise one unit on each.

    \b
    Examples:
      threecard report -o report.html
      threecard report -o report.xlsx --rules mine.toml --confidence 90%
    """
    table = load_rules(rules, pays, changes)
    count, stakes = read_count(rounds, what="the number of rounds"), load_stakes(table, bet)
    api.report(
        table, output, cents=stakes, strategy=strategy, confidence=confidence, rounds=count, seed=choose_seed(seed)
    )
    show(table, lambda: {"file": output, "fingerprint": table.fingerprint}, lambda: [Text(f"Wrote {output}.")], as_json)
