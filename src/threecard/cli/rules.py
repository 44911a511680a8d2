"""`threecard rules`."""

import sys
from dataclasses import replace
from typing import Annotated

from typer import Argument

from threecard.cli.options import NO_STAKES, Given, with_shared_options
from threecard.cli.output import make_console, print_json
from threecard.core.errors import RulesError
from threecard.present.reading_view import warnings_view
from threecard.present.rules_view import rule_sets_view
from threecard.present.terminal import draw
from threecard.rules.games import BUNDLED
from threecard.rules.model import bundled_rules


@with_shared_options(but=NO_STAKES)
def run(
    given: Given,
    name: Annotated[str | None, Argument(metavar="[NAME]", help="A rule set or file to print.")] = None,
) -> None:
    """List the rule sets, or print one as a TOML file to edit.

    \b
    Examples:
      threecard rules
      threecard rules standard --pays pair-plus=1-4-6-30-40 > mine.toml
    """
    if name is not None and given.source is not None:
        raise RulesError("Name the rule set once: either as NAME or with --rules.")
    if name is not None or given.names_rules:
        shape = (given if name is None else replace(given, source=name)).rules.to_dict()
        if given.as_json:
            print_json(shape)
        else:
            draw(make_console(stderr=True), warnings_view(shape["warnings"]))
            sys.stdout.buffer.write(shape["toml"].encode())  # TOML is UTF-8, whatever the terminal is
    elif given.as_json:
        print_json({"rule_sets": [{"name": one, "description": bundled_rules(one).description} for one in BUNDLED]})
    else:
        draw(make_console(), rule_sets_view())
