"""Auditing a round log."""

from typing import IO, Any, Protocol

from threecard.api.arguments import RulesLike, as_rules
from threecard.core.files import StrPath
from threecard.logs.findings import Audit


class Frame(Protocol):
    """A pandas DataFrame, as far as it is used."""

    def to_csv(self, *, index: bool) -> str: ...


def audit(rules: RulesLike, path: StrPath | IO[Any] | Frame) -> Audit:
    """Check a round log in CSV, TSV or xlsx: a path, an open file or a pandas DataFrame.

    `rules` settle the rows that do not name their own.
    """
    # Twenty modules load here, and not at the start of every command.
    from threecard.analysis.audit.run import audit_log

    return audit_log(path, as_rules(rules))
