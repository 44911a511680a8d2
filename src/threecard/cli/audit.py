"""`threecard audit`."""

from typing import Annotated

from typer import Argument, Exit

from threecard import api
from threecard.cli.options import (
    JsonOption,
    PaysOption,
    RulesOption,
    SetOption,
    load_rules,
)
from threecard.cli.output import show
from threecard.present import shapes
from threecard.present.analyst_view import audit_view


def run(
    file: Annotated[str, Argument(metavar="FILE", help="A round log: CSV, TSV or xlsx.")],
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a log of rounds for mispayments and patterns to review.

    The options give the rules for rows that do not name their own. The exit status is 1 if anything is found.

    \b
    Example:
      threecard audit rounds.csv --pays pair-plus=1-4-6-30-40
    """
    table = load_rules(rules, pays, changes)
    audit = api.audit(table, file)
    show(table, lambda: shapes.audit_json(audit), lambda: audit_view(audit), as_json)
    raise Exit(1 if audit.findings else 0)
