"""The command that audits a round log."""

from typing import Annotated

from typer import Argument, Exit

from threecard import api
from threecard.cli.options import (
    NO_STAKES,
    Given,
    with_shared_options,
)
from threecard.present.views.audit import audit_view


@with_shared_options(but=NO_STAKES)
def audit(
    given: Given,
    file: Annotated[str, Argument(metavar="FILE", help="A round log: CSV, TSV or xlsx.")],
) -> None:
    """Check a log of rounds for mispayments and patterns to review.

    The options give the rules for rows that do not name their own.
    The exit status is 1 if anything is found.

    \b
    Example:
      threecard audit rounds.csv --pays pair-plus=1-4-6-30-40
    """
    found = api.audit(given.rules, file)
    given.show(found.to_dict, lambda: audit_view(found))
    raise Exit(1 if found.findings else 0)
