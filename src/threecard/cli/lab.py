"""The command that simulates."""

from typing import Annotated

from typer import Option

from threecard.analysis.lab.simulation import Run, rounds_for_precision
from threecard.cli.options import (
    ForceOption,
    Given,
    PlotOption,
    RoundsOption,
    SeedOption,
    ThreadsOption,
    with_shared_options,
)
from threecard.cli.output import plotting
from threecard.core.amounts import read_percent
from threecard.core.errors import AmountError, ClusterError, quoted
from threecard.core.names import counted
from threecard.present.blocks import Text
from threecard.present.views.lab import simulation_view
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy


@with_shared_options()
def simulate(
    given: Given,
    rounds: RoundsOption = None,
    precision: Annotated[
        str | None,
        Option(
            metavar="POINTS", help="In place of --rounds: deal enough to pin the edge to +/- this."
        ),
    ] = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    compare: Annotated[
        list[str] | None,
        Option(metavar="S", help="Another strategy to play the same deals. Repeatable."),
    ] = None,
    log: Annotated[
        str | None,
        Option(metavar="FILE", help="Write every round here as CSV."),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Deal on a Dask cluster.")
    ] = None,
    plot: PlotOption = None,
    force: ForceOption = False,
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
        share = read_percent(precision, what="a precision")
        rounds = str(rounds_for_precision(table, stakes, strategies[0], share))
    failure = None
    with plotting(plot, "Simulation", force=force) as page:
        dealing = Run(table, stakes, strategies, "1M" if rounds is None else rounds, seed, threads)
        try:
            result = dealing.finish(log=log, scheduler=scheduler, force=force)
        except ClusterError as error:
            if not dealing.rounds:
                raise
            # The rounds counted so far may be hours of work.
            result = dealing.result()
            failure = error
        page += simulation_view(result)
    if log is not None:
        page.append(Text(f"Wrote {counted(result.rounds, 'round')} to {quoted(log)}."))
    given.show(result.to_dict, lambda: page)
    if failure:
        raise failure
