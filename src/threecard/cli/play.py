"""`threecard play`."""

import itertools
from contextlib import closing
from typing import Annotated

from typer import Option

from threecard.analysis.experiment import choose_seed
from threecard.cli.options import DataOption, Given, SeedOption, with_shared_options
from threecard.cli.output import make_console, print_json
from threecard.core.amounts import read_count
from threecard.table.round import MOST_SEATS
from threecard.table.shuffle import shuffled


@with_shared_options(but=("strategy_text", "as_json"))
def run(
    given: Given,
    seats: Annotated[str | None, Option(metavar="N", help="One to seven seats, from one deck.")] = None,
    seed: SeedOption = None,
    data: DataOption = None,
    as_json: Annotated[
        bool, Option("--json", help="Play on standard error, and print the rounds as JSON at the end.")
    ] = False,
) -> None:
    """Play at a table in the terminal.

    It shares its stacks and history with the web app. The table keeps its rules and seats until you change them.

    \b
    Examples:
      threecard play
      threecard play --rules home --seats 3
    """
    from threecard.cli.terminal_table import TerminalTable
    from threecard.store.database import Database
    from threecard.store.table import Table

    chosen = None if seed is None else choose_seed(seed)
    wanted = given.rules if given.names_rules else None
    count = None if seats is None else read_count(seats, what="the number of seats", most=MOST_SEATS)
    deals = itertools.count(1)
    with closing(Database(data)) as database:
        table = Table(database, lambda: shuffled(chosen, next(deals)))
        stakes = given.stakes_under(wanted or table.state().rules)
        played = TerminalTable(table, make_console(stderr=as_json), stakes).run(wanted, count, given.typed_paytables)
    if as_json:
        print_json(played)
