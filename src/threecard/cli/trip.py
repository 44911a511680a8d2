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
from threecard.present.views.risk import luck_view, risk_view


@with_shared_options()
def risk(
    given: Given,
    bankroll: Annotated[str | None, Option(metavar="CREDITS", help="What you bring.")] = None,
    max_bust: Annotated[
        str | None,
        Option(
            metavar="5%",
            help="Find the smallest bankroll with at most this risk; or with --bankroll, the largest stakes.",
        ),
    ] = None,
    rounds: RoundsOption = None,
    hours: HoursOption = None,
    pace: PaceOption = "60",
    goal: Annotated[str | None, Option(metavar="CREDITS", help="A bankroll to stop at.")] = None,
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
    """
    table = given.rules
    if seed is not None and trips is None:
        raise AmountError("The planner is exact and needs no seed. --seed goes with --trips.")
    with plotting(plot, "Trip plan", force=force) as page:
        plan = api.risk(
            table,
            rounds=read_rounds(rounds, hours, pace),
            bankroll_cents=None if bankroll is None else read_cents(bankroll, what="a bankroll"),
            max_bust=max_bust,
            goal_cents=None if goal is None else read_cents(goal, what="a goal"),
            cents=given.cents,
            strategy=given.strategy,
        )
        dealt = None if trips is None else simulate_trips(plan, trips, seed)
        page += [*risk_view(plan), *(trips_view(dealt) if dealt else ())]
    given.show(
        lambda: plan.to_dict() | ({"simulated": dealt.to_dict()} if dealt else {}), lambda: page
    )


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
    cents, count = (
        read_cents(net, what="a net result", signed=True),
        read_rounds(rounds, hours, pace),
    )
    weighed = api.luck(
        given.rules, rounds=count, net_cents=cents, cents=given.cents, strategy=given.strategy
    )
    given.show(weighed.to_dict, lambda: luck_view(weighed))
