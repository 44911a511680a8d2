"""Commands that open a table, or list the rule sets."""

import itertools
import sys
from contextlib import closing
from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from threecard.analysis.lab.experiment import choose_seed
from threecard.cli.options import NO_STAKES, DataOption, Given, SeedOption, with_shared_options
from threecard.cli.output import make_console, print_json
from threecard.core.amounts import read_count
from threecard.core.errors import RulesError
from threecard.game.model import MOST_SEATS
from threecard.present.render.terminal import draw
from threecard.present.views.reading import warnings_view
from threecard.present.views.rules import rule_sets_view
from threecard.table.shuffle import shuffled
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import bundled_rules


def serve(
    port: Annotated[str, Option(metavar="P", help="If it is taken, another is used.")] = "8333",
    data: DataOption = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the web app, on this machine only.

    \b
    Example:
      threecard serve --port 9000 --no-browser
    """
    from threecard.web import server

    number = read_count(port, what="a port", least=0, most=65535)
    server.serve(number, data, open_browser=not no_browser)


@with_shared_options(but=("strategy_text", "as_json"))
def play(
    given: Given,
    seats: Annotated[
        str | None, Option(metavar="N", help="One to seven seats, from one deck or shoe.")
    ] = None,
    seed: SeedOption = None,
    data: DataOption = None,
    as_json: Annotated[
        bool,
        Option("--json", help="Play on standard error, and print the rounds as JSON at the end."),
    ] = False,
) -> None:
    """Play at a table in the terminal.

    It shares its stacks and history with the web app. The table keeps its rules and seats until
    you change them.

    \b
    Examples:
      threecard play
      threecard play --rules home --seats 3
    """
    from threecard.cli.terminal_table import TerminalTable
    from threecard.table.store.database import Database
    from threecard.table.store.table import Table

    chosen_seed = None if seed is None else choose_seed(seed)
    wanted = given.rules if given.names_rules else None
    count = None
    if seats is not None:
        count = read_count(seats, what="the number of seats", most=MOST_SEATS)
    deals = itertools.count(1)
    with closing(Database(data)) as database:
        table = Table(database, lambda deck: shuffled(chosen_seed, next(deals), deck))
        stakes = given.stakes_under(wanted or table.state().rules)
        terminal = TerminalTable(table, make_console(stderr=as_json), stakes)
        played = terminal.run(wanted, count, given.typed_paytables)
    if as_json:
        print_json(played)


@with_shared_options(but=(*NO_STAKES, "detail"))
def rules(
    given: Given,
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="A rule set or file to print.")
    ] = None,
) -> None:
    """List the rule sets, or print one as a TOML file to edit.

    \b
    Examples:
      threecard rules
      threecard rules standard --pays pair-plus=1-4-6-30-40 > mine.toml
    """
    if name is not None:
        if given.source is not None:
            raise RulesError("Name the rule set once: either as NAME or with --rules.")
        given = replace(given, source=name)
    if given.names_rules:
        _print_rule_file(given)
    elif given.as_json:
        sets = [{"name": one, "description": bundled_rules(one).description} for one in BUNDLED]
        print_json({"rule_sets": sets})
    else:
        draw(make_console(), rule_sets_view())


def _print_rule_file(given: Given) -> None:
    described = given.rules.to_dict()
    if given.as_json:
        print_json(described)
        return
    draw(make_console(stderr=True), warnings_view(described["warnings"]))
    # TOML is UTF-8, whatever the terminal's encoding is.
    sys.stdout.buffer.write(described["toml"].encode())
