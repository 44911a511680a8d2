"""The analyst's commands."""

from typing import Annotated

from typer import Argument, Exit, Option

from threecard import api
from threecard.analysis.experiment import choose_seed
from threecard.analysis.paytable_design import design_paytables
from threecard.analysis.simulation import Run, rounds_for_precision
from threecard.cli.options import (
    NO_STAKES,
    Given,
    PlotOption,
    RoundsOption,
    SeedOption,
    ThreadsOption,
    with_shared_options,
)
from threecard.cli.output import plotting
from threecard.core.amounts import read_count, read_percent
from threecard.core.errors import AmountError, ClusterError, quoted
from threecard.core.names import counted, split_pair
from threecard.present.blocks import Text
from threecard.present.views.analyst import audit_view, design_view
from threecard.present.views.lab import simulation_view
from threecard.present.views.reading import reading_json
from threecard.text.choices import check_stakes
from threecard.text.strategy import read_strategy


@with_shared_options()
def simulate(
    given: Given,
    rounds: RoundsOption = None,
    precision: Annotated[
        str | None, Option(metavar="POINTS", help="In place of --rounds: deal enough to pin the edge to +/- this.")
    ] = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    compare: Annotated[
        list[str] | None, Option(metavar="S", help="Another strategy to play the same deals. Repeatable.")
    ] = None,
    log: Annotated[
        str | None, Option(metavar="FILE", help="Write every round here as CSV, replacing the file.")
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Deal on a Dask cluster.")] = None,
    plot: PlotOption = None,
) -> None:
    """Deal real cards, and check the result against the exact odds.

    It deals a million rounds unless told otherwise. Ctrl-C reports what has been dealt so far.

    \b
    Examples:
      threecard simulate --rounds 1B --bet ante=10 --bet pair-plus=5 --seed 1
      threecard simulate --precision 0.01 --compare mimic --plot run.html
    """
    table = given.rules
    stakes = check_stakes(table, given.cents)
    strategies = [read_strategy(table, name) for name in (given.strategy, *(compare or ()))]
    if rounds is not None and precision is not None:
        raise AmountError("Give either --rounds or --precision, but not both.")
    if precision is not None:
        rounds = str(rounds_for_precision(table, stakes, strategies[0], read_percent(precision, what="a precision")))
    failure = None
    with plotting(plot, "Simulation") as page:
        dealing = Run(table, stakes, strategies, "1M" if rounds is None else rounds, seed, threads)
        try:
            result = dealing.finish(log=log, scheduler=scheduler)
        except ClusterError as error:
            if not dealing.rounds:
                raise
            result, failure = dealing.result(), error  # the rounds counted so far may be hours of work
        page += simulation_view(result)
    if log is not None:
        page.append(Text(f"Wrote {counted(result.rounds, 'round')} to {quoted(log)}."))
    given.show(result.to_dict, lambda: page)
    if failure:
        raise failure


@with_shared_options()
def report(
    given: Given,
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="A name that ends in .html or .xlsx.")],
    confidence: Annotated[
        str, Option(metavar="PERCENT", help="For the volatility index and the return bands.")
    ] = "95%",
    rounds: Annotated[str, Option(metavar="N", help="Rounds in the simulated cross-check.")] = "10M",
    seed: Annotated[str, Option(metavar="S", help="The cross-check's seed.")] = "1",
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
    )
    shape = {"file": output, "fingerprint": table.fingerprint}
    given.show(lambda: shape | reading_json(table), lambda: [Text(f"Wrote {output}.")])


@with_shared_options(but=("strategy_text",))
def design(
    given: Given,
    bet: Annotated[str, Argument(metavar="BET", help="A side bet, such as pair-plus; or ante-bonus.")],
    edge: Annotated[str, Option(metavar="LOW..HIGH", help="The house edge wanted, in percent.")],
    pin: Annotated[
        list[str] | None,
        Option(metavar="LINE=PAY", help="Hold a line to a pay (flush=4) or a range (trips=25..35). Repeatable."),
    ] = None,
    limit: Annotated[str, Option(metavar="N", help="How many paytables to list.")] = "10",
) -> None:
    """Find whole-number paytables with a given house edge.

    --bet gives the stake to price them at, which matters under a maximum win or with a fixed prize.

    \b
    Examples:
      threecard design pair-plus --edge 2..4
      threecard design six-card --edge 8..9 --pin royal-flush=1000 --pin trips=5..7
      threecard design ante-bonus --edge 2..3 --bet ante=10
    """
    table = given.rules
    found = design_paytables(table, bet, edge, [split_pair(text, "flush=4") for text in pin or ()], limit, given.cents)
    given.show(found.to_dict, lambda: design_view(found))


@with_shared_options(but=NO_STAKES)
def audit(
    given: Given,
    file: Annotated[str, Argument(metavar="FILE", help="A round log: CSV, TSV or xlsx.")],
) -> None:
    """Check a log of rounds for mispayments and patterns to review.

    The options give the rules for rows that do not name their own. The exit status is 1 if anything is found.

    \b
    Example:
      threecard audit rounds.csv --pays pair-plus=1-4-6-30-40
    """
    found = api.audit(given.rules, file)
    given.show(found.to_dict, lambda: audit_view(found))
    raise Exit(1 if found.findings else 0)
