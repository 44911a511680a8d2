"""Simulation."""

from collections.abc import Sequence

from threecard.analysis.lab.simulation import Run, Simulation
from threecard.api.arguments import Cents, RulesLike, StrategyLike, as_rules
from threecard.core.files import StrPath
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy


def simulate(
    rules: RulesLike = "standard",
    *,
    rounds: int,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
    compare: Sequence[StrategyLike] = (),
    seed: int | None = None,
    threads: int | None = None,
    log: StrPath | None = None,
    scheduler: str | None = None,
    force: bool = False,
) -> Simulation:
    """Deal real cards, and set the result beside the exact one.

    The strategies in `compare` play the same deals. `log` is a round log to write, which replaces
    a file only with `force`. `scheduler` is a Dask address. Ctrl-C returns the rounds dealt so far.
    """
    table = as_rules(rules)
    if isinstance(compare, str) or callable(compare):
        compare = [compare]
    strategies = [read_strategy(table, name) for name in (strategy, *compare)]
    run = Run(table, check_stakes(table, cents), strategies, rounds, seed, threads)
    return run.finish(log=log, scheduler=scheduler, force=force)
