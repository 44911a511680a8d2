"""`threecard play`."""

import itertools
from contextlib import closing
from typing import Annotated

from typer import Option

from threecard.analysis.rig import choose_seed
from threecard.cli.options import (
    DataOption,
    PaysOption,
    RulesOption,
    SeedOption,
    SetOption,
    load_rules,
    load_stakes,
)
from threecard.cli.output import make_console, print_json
from threecard.core.amounts import read_count
from threecard.table.round import MOST_SEATS
from threecard.table.shuffle import shuffled


def run(
    seats: Annotated[str | None, Option(metavar="N", help="One to seven seats, from one deck.")] = None,
    seed: SeedOption = None,
    data: DataOption = None,
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    bet: Annotated[list[str] | None, Option(metavar="BET=CREDITS", help="A stake to start with. Repeatable.")] = None,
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
    wanted = load_rules(rules, pays, changes) if rules is not None or pays or changes else None
    count = None if seats is None else read_count(seats, what="the number of seats", most=MOST_SEATS)
    deals = itertools.count(1)
    with closing(Database(data)) as database:
        table = Table(database, lambda: shuffled(chosen, next(deals)))
        stakes = load_stakes(wanted or table.state().rules, bet)
        played = TerminalTable(table, make_console(stderr=as_json), stakes).run(wanted, count)
    if as_json:
        print_json(played)
