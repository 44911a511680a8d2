"""What an audit reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from threecard.core.shown import Result
from threecard.rules.model import Rules

MISPAYMENT, IMPOSSIBLE, UNREADABLE, REVIEW = "mispayment", "impossible", "unreadable", "review"


@dataclass(frozen=True, slots=True)
class Finding:
    line: int  # as an editor or a spreadsheet numbers it
    kind: str
    reason: str
    due_cents: int | None = None  # for a mispayment, the row's net as it should be and as logged
    paid_cents: int | None = None
    sheet: str = ""  # where a workbook has several

    def __iter__(self) -> Iterator[object]:
        """It unpacks as its first five fields."""
        return iter((self.line, self.kind, self.reason, self.due_cents, self.paid_cents))


class Cause(NamedTuple):
    """One mistake that would explain several mispayments."""

    explanation: str
    rows: int


class SeatResult(NamedTuple):
    seat: str
    rounds: int
    net_cents: int
    mistakes: int
    mistakes_cost_cents: Fraction
    at_least: float | None  # the chances of such a net under best play at the stakes played; None if out of reach
    at_most: float | None


class Test(NamedTuple):
    name: str
    p_value: float | None  # corrected for the number of tests; None if the log is too short
    blind_spot: str  # what a log of this size could not have shown
    lines: tuple[int, ...] = ()  # the first few rounds to review


@dataclass(frozen=True, repr=False)
class Audit(Result):
    rounds: int  # rows: one seat in one round
    findings: tuple[Finding, ...]
    causes: tuple[Cause, ...]
    seats: tuple[SeatResult, ...]
    tests: tuple[Test, ...]
    notes: tuple[str, ...]
    rules: Rules  # for the rows that name none
