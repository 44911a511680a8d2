"""What an audit reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from threecard.core.shown import Result
from threecard.text.rule_files.rules import Rules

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
    seat: str  # or the person's name, where the log gives it
    rounds: int
    net_cents: int
    mistakes: int
    mistakes_cost_cents: Fraction
    at_least: (
        float | None
    )  # the chances of such a net under best play at the stakes played; None if out of reach
    at_most: float | None


class Totals(NamedTuple):
    """Of a whole table, from the bank's side and before any fee that the bank pays."""

    name: str  # of the dealer, if it is for one dealer's rounds
    rounds: int
    staked_cents: int  # at the deal
    won_cents: int
    expected_cents: Fraction  # against best play, with envy as it fell
    mistakes_cost_cents: Fraction  # which the bank can expect on top of that
    at_least: float | None  # the chances of such a win, given those mistakes; None if out of reach
    at_most: float | None
    error: float | None  # of those chances; 0 where they are exact


class Trial(NamedTuple):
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
    tests: tuple[Trial, ...]
    notes: tuple[str, ...]
    rules: Rules  # for the rows that name none
    totals: Totals | None = None
    dealers: tuple[Totals, ...] = ()
    pairings: tuple[SeatResult, ...] = ()  # each person with each dealer
