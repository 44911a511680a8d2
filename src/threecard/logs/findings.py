"""What an audit reports."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from threecard.core.shown import Result, internal
from threecard.text.rule_files.rules import Rules

MISPAYMENT = "mispayment"
IMPOSSIBLE = "impossible"
UNREADABLE = "unreadable"
REVIEW = "review"
# A fair log gets a finding to review at most this often.
LEVEL = 0.01


class Finding(NamedTuple):
    line: int  # As an editor or a spreadsheet numbers it.
    kind: str
    reason: str
    # For a mispayment, the row's net as it should be and as it was logged.
    due_cents: int | None = None
    paid_cents: int | None = None
    sheet: str = ""  # It is empty unless a workbook has several.


class Cause(NamedTuple):
    """One mistake that would explain several mispayments."""

    explanation: str
    rows: int


class SeatResult(NamedTuple):
    seat: str  # The person's name, where the log gives it.
    rounds: int
    net_cents: int
    # Decisions that were flagged for following hidden cards are not among the mistakes.
    mistakes: int
    mistakes_cost_cents: Fraction
    # What those decisions gained over best play, on the cards dealt. None if none was flagged.
    flagged_gain_cents: int | None
    # The chances of such a net under best play at the stakes played. None if out of reach.
    at_least: float | None = None
    at_most: float | None = None


class Totals(NamedTuple):
    """A whole table's result, from the bank's side and before any fee that the bank pays."""

    name: str  # The dealer's, if it is for one dealer's rounds.
    rounds: int
    staked_cents: int  # At the deal.
    won_cents: int
    expected_cents: Fraction  # Against best play, with envy as it fell.
    mistakes_cost_cents: Fraction  # The bank can expect this on top of that.
    flagged_gain_cents: int | None  # What flagged play cost the bank.
    # The chances of such a win, given the mistakes. None if out of reach, or with flagged play.
    at_least: float | None = None
    at_most: float | None = None
    error: float | None = None  # It is 0 where the chances are exact.


class SignificanceTest(NamedTuple):
    name: str
    p_value: float | None  # Corrected for the number of tests. None if the log is too short.
    blind_spot: str  # What a log of this size could not have shown.


@dataclass(frozen=True, repr=False, kw_only=True)
class Audit(Result):
    rounds: int  # It counts rows, each of which is one seat in one round.
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()
    # What the seats were paid beyond what they were due. It is negative if they were paid less.
    overpaid_cents: int = 0
    causes: tuple[Cause, ...] = ()
    seats: tuple[SeatResult, ...] = ()
    pairings: tuple[SeatResult, ...] = ()  # Each person with each dealer.
    totals: Totals | None = None
    dealers: tuple[Totals, ...] = ()
    tests: tuple[SignificanceTest, ...] = ()
    rules: Rules = internal()  # For the rows that name none.
