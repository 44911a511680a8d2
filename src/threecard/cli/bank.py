"""The command about a whole table."""

from typing import Annotated

from typer import Option

from threecard import api
from threecard.analysis.bank.house import read_deals
from threecard.analysis.lab.experiment import choose_seed, choose_threads
from threecard.cli.options import (
    ForceOption,
    Given,
    HoursOption,
    PaceOption,
    PlotOption,
    RoundsOption,
    ThreadsOption,
    with_shared_options,
)
from threecard.cli.output import plotting
from threecard.core.amounts import read_cents, read_count, read_pace, read_rounds
from threecard.core.errors import BetError
from threecard.game.model import MOST_SEATS
from threecard.present.views.house import house_view
from threecard.present.views.risk import risk_reading
from threecard.text.seat.choices import read_seat


@with_shared_options()
def house(
    given: Given,
    seats: Annotated[
        str | None, Option(metavar="N", help="How many seats, each staking what --bet says.")
    ] = None,
    seat: Annotated[
        list[str] | None,
        Option(metavar="STAKES", help='One seat\'s own stakes: "ante=25 pair-plus=5". Repeatable.'),
    ] = None,
    rounds: RoundsOption = None,
    hours: HoursOption = None,
    pace: PaceOption = "60",
    bank: Annotated[
        str | None, Option(metavar="CREDITS", help="What the bank starts with.")
    ] = None,
    max_bust: Annotated[
        str, Option(metavar="PERCENT", help="The risk that the bank to bring is found for.")
    ] = "5%",
    win: Annotated[
        str | None, Option(metavar="CREDITS", help="What the bank won, or with a minus sign, lost.")
    ] = None,
    deals: Annotated[
        str, Option(metavar="N", help="Whole tables to deal, for what cannot be counted.")
    ] = "1M",
    seed: Annotated[str, Option(metavar="S", help="The seed of those deals.")] = "1",
    threads: ThreadsOption = None,
    plot: PlotOption = None,
    force: ForceOption = False,
) -> None:
    """The bank's side: what a whole table wins, and what it risks.

    A positive figure is the bank's win. The period is 8 hours unless you give one.

    \b
    Examples:
      threecard house --seats 6 --bet ante=15 --bet pair-plus=5 --hours 8
      threecard house --rules home --seat ante=25 --seat ante=5 --rounds 100 --bank 500
      threecard house --seats 6 --bet ante=15 --rounds 10000 --win 13500
    """
    if (seats is None) == (seat is None) or (seat and given.bets):
        raise BetError(
            'Say who is playing: either --seats 6 with --bet, or --seat "ante=25" once for each '
            "seat."
        )
    if rounds is None and hours is None:
        hours = "8"
    own_stakes = [read_seat(given.rules, text) for text in seat or ()]
    with plotting(plot, "The bank's side", force=force) as page:
        found = api.house(
            given.rules,
            seats=own_stakes or read_count(seats, what="the number of seats", most=MOST_SEATS),
            cents=given.cents,
            strategy=given.strategy,
            rounds=read_rounds(rounds, hours, pace),
            bank_cents=None if bank is None else read_cents(bank, what="a bank"),
            max_bust=max_bust,
            win_cents=None if win is None else read_cents(win, what="the bank's win", signed=True),
            deals=read_deals(deals),
            seed=choose_seed(seed),
            threads=choose_threads(threads),
        )
        page += house_view(found, read_pace(pace), charts=plot is not None)
    given.show(found.to_dict, lambda: [*page, *risk_reading(max_bust)])
