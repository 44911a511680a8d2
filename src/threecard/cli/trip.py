"""Commands about a trip of many rounds."""

from typing import Annotated

from typer import Option

from threecard import api
from threecard.analysis.lab.trips import simulate_trips
from threecard.cli.options import (
    ForceOption,
    Given,
    HoursOption,
    PaceOption,
    PlotOption,
    RoundsOption,
    SeedOption,
    with_shared_options,
)
from threecard.cli.output import plotting
from threecard.core.amounts import read_cents, read_rounds
from threecard.core.errors import AmountError
from threecard.present.views.lab import trips_view
from threecard.present.views.risk import luck_view, risk_reading, risk_view


@with_shared_options()
def risk(
    given: Given,
    bankroll: Annotated[str | None, Option(metavar="CREDITS", help="What you bring.")] = None,
    max_bust: Annotated[
        str | None,
        Option(
            metavar="5%",
            help="Find the smallest bankroll with at most this risk; or with --bankroll, the "
            "largest stakes.",
        ),
    ] = None,
    rounds: RoundsOption = None,
    hours: HoursOption = None,
    pace: PaceOption = "60",
    goal: Annotated[str | None, Option(metavar="CREDITS", help="A bankroll to stop at.")] = None,
    rebate: Annotated[
        str | None, Option(metavar="20%", help="The share of a losing trip's loss that comes back.")
    ] = None,
    comps: Annotated[
        str | None, Option(metavar="25%", help="The share of the expected loss that comes back.")
    ] = None,
    trips: Annotated[
        str | None, Option(metavar="N", help="Check the answer on this many simulated trips.")
    ] = None,
    seed: SeedOption = None,
    plot: PlotOption = None,
    force: ForceOption = False,
) -> None:
    """Plan a trip: the exact chances of going bust and of finishing ahead.

    \b
    Examples:
      threecard risk --bankroll 300 --hours 3 --bet ante=10 --goal 500
      threecard risk --max-bust 5% --rounds 180 --bet ante=10
      threecard risk --bankroll 500 --max-bust 5% --rounds 180 --bet ante=1
      threecard risk --bankroll 500 --hours 4 --bet ante=25 --rebate 20% --comps 25%
    """
    if seed is not None and trips is None:
        raise AmountError("The planner is exact and needs no seed. --seed goes with --trips.")
    with plotting(plot, "Trip plan", force=force) as page:
        plan = api.risk(
            given.rules,
            rounds=read_rounds(rounds, hours, pace),
            bankroll_cents=None if bankroll is None else read_cents(bankroll, what="a bankroll"),
            max_bust=max_bust,
            goal_cents=None if goal is None else read_cents(goal, what="a goal"),
            cents=given.cents,
            strategy=given.strategy,
            rebate=rebate,
            comps=comps,
        )
        page += [*risk_view(plan), *risk_reading(max_bust or "")]
        found = plan.to_dict()
        if trips is not None:
            dealt = simulate_trips(plan, trips, seed)
            page += trips_view(dealt)
            found["simulated"] = dealt.to_dict()
    given.show(lambda: found, lambda: page)


@with_shared_options()
def luck(
    given: Given,
    net: Annotated[
        str, Option(metavar="CREDITS", help="What you won, or with a minus sign, lost.")
    ],
    rounds: RoundsOption = None,
    hours: HoursOption = None,
    pace: PaceOption = "60",
) -> None:
    """How unusual a result was.

    \b
    Example:
      threecard luck --rounds 180 --net -400 --bet ante=10 --bet pair-plus=5
    """
    weighed = api.luck(
        given.rules,
        rounds=read_rounds(rounds, hours, pace),
        net_cents=read_cents(net, what="a net result", signed=True),
        cents=given.cents,
        strategy=given.strategy,
    )
    given.show(weighed.to_dict, lambda: luck_view(weighed))
