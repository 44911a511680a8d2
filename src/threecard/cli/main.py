"""The `threecard` command."""

import gc
import sys
from contextlib import suppress
from typing import Annotated

import typer

from threecard.cli.audit import audit
from threecard.cli.bank import house
from threecard.cli.coupon import coupon
from threecard.cli.lab import simulate
from threecard.cli.output import guarded_output, show_progress
from threecard.cli.report import report
from threecard.cli.seat import compare, design, hand, odds, settle
from threecard.cli.tables import play, rules, serve
from threecard.cli.trip import luck, risk
from threecard.core.errors import ThreecardError
from threecard.core.names import printable
from threecard.core.progress import listening
from threecard.core.version import VERSION

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    serve,
    play,
    odds,
    compare,
    hand,
    settle,
    risk,
    luck,
    coupon,
    house,
    simulate,
    rules,
    report,
    design,
    audit,
):
    app.command(command.__name__)(command)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Three Card Poker: a table that teaches, exact odds, and a lab that checks them.

    With no command, it opens the web app. Fun credits only, no real money.

    \b
    Examples:
      threecard odds --bet ante=10 --bet pair-plus=5
      threecard hand Q-6-4
      threecard risk --bankroll 300 --hours 3 --bet ante=10
    """
    if version:
        print(f"threecard {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    # All that is loaded by now stays loaded, so the garbage collector need not look at it again.
    gc.freeze()
    try:
        with guarded_output(), listening(show_progress):
            app(prog_name="threecard")
    except ThreecardError as error:
        with suppress(OSError):
            print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
