"""`threecard rules`."""

import sys
from typing import Annotated

from typer import Argument

from threecard.cli.options import (
    JsonOption,
    PaysOption,
    RulesOption,
    SetOption,
    load_rules,
)
from threecard.cli.output import make_console, print_json
from threecard.core.errors import RulesError
from threecard.present.rules_view import reading_json, rule_sets_view, warnings_view
from threecard.present.terminal import draw
from threecard.rules.one_line import write_one_line
from threecard.rules.rule_file import BUNDLED, bundled_rules, write_rules


def run(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="A rule set or file to print.")] = None,
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the rule sets, or print one as a TOML file to edit.

    \b
    Examples:
      threecard rules
      threecard rules standard --pays pair-plus=1-4-6-30-40 > mine.toml
    """
    if name is not None and rules is not None:
        raise RulesError("Name the rule set once: either as NAME or with --rules.")
    if name is None and rules is None and not pays and not changes:
        if as_json:
            print_json({"rule_sets": [{"name": one, "description": bundled_rules(one).description} for one in BUNDLED]})
        else:
            draw(make_console(), rule_sets_view())
        return
    table = load_rules(rules if name is None else name, pays, changes)
    reading, toml = reading_json(table), write_rules(table)
    if as_json:
        names = {"name": table.name, "rules": write_one_line(table), "fingerprint": table.fingerprint}
        print_json(names | {"toml": toml} | reading)
    else:
        draw(make_console(stderr=True), warnings_view(reading["warnings"]))
        sys.stdout.buffer.write(toml.encode())  # TOML is UTF-8, whatever the terminal is
